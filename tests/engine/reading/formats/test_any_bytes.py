"""However a file is damaged, the answer is a result or a refusal that names it."""

import numpy as np
import pytest
from made import damaged, text_file
from rocfold.engine import InputError, Settings, analyse

SCORES = "label,score\n1,0.9\n1,0.4\n0,0.6\n0,0.07\n1,0.75\n0,0.25\n"
WEKA = [(1, "1:a", "1:a", "", "*0.9,0.1"), (2, "2:b c", "1:a", "+", "*0.6,0.4"), (1, "2:b c", "2:b c", "", "0,*1")]
ARFF = "@relation r\n@attribute label {a,b}\n@attribute p_b numeric\n@data\na,0.1\nb,0.8\nb,0.4\n"
STARTS = {
    "CSV": SCORES,
    "CSV of classes": "actual,predicted,a,b,c,fold\na,a,0.5,0.3,0.2,1\nb,c,0.1,0.3,0.6,2\nc,c,0.1,0.1,0.8,1\n",
    "lists in cells": 'label,logits\n0,"[0.5, -1.5]"\n1,"[0.1, 2.5]"\n1,[0.3 0.2]\n0,"[1.5, 0.1]"\n',
    "dicts in cells": "label,p\n"
    + "".join(f"{c},\"{{'a': 0.{n}, 'b': 0.{10 - n}}}\"\n" for n, c in enumerate("aab", 1)),
    "one-hot": "true_a,true_b,p_a,p_b\n1,0,0.9,0.1\n0,1,0.3,0.7\n1,0,0.4,0.6\n",
    "long": "id,model,label,score\n1,a,1,0.9\n2,a,0,0.2\n2,b,0,0.4\n1,b,1,0.3\n",
    "spaces": SCORES.replace(",", "  "),
    "identities": "1 1 a/1 0.9\n1 2 b/1 0.2\n2 1 a/1 0.4\n2 2 b/1 0.3\n",
    "JSON": '[{"label": 1, "probs": [0.1, 0.9]}, {"label": 0, "probs": [0.6, 0.4]}]',
    "JSON columns": '{"run": {"label": [1, 0, 1], "score": [0.9, 0.2, 0.4]}}',
    "JSON Lines": "".join(
        f'{{"gold": "{c}", "out": [{{"label": "a", "score": 0.6}}, {{"label": "b", "score": 0.4}}]}}\n' for c in "ab"
    ),
    "ARFF": ARFF,
    "sparse ARFF": ARFF.replace("\nb,", "\n'b',") + "{1 0.3}\n",
    "Weka text": "inst#  actual  predicted error distribution\n" + "".join("{} {} {} {} {}\n".format(*r) for r in WEKA),
    "Weka CSV": "inst#,actual,predicted,error,distribution,\n" + "".join("{},{},{},{},{}\n".format(*r) for r in WEKA),
}
# A file of truth, and the predictions that it is joined to.
TRUTHS = {
    "LIBSVM": ("+1 1:0.5 3:1\n-1 2:1\n-1\n", "labels 1 -1\n1 0.9 0.1\n-1 0.2 0.8\n1 0.6 0.4\n"),
    "ids": ("id,label\nc,0\na,1\nb,0\n", "id,score\na,0.9\nb,0.2\nc,0.6\n"),
}
PIECES = [
    *(bytes([byte]) for byte in b",;\n\r\"'\t1-.\xe9 #[]{}:*?|%\0\\"),
    *b"inf NA p_1 fold null 1e999 true [] {} 99999999999999999999999 \\ud800 @data".split(),
]
TRIALS = 150


def outcomes(start, read):
    random, found = np.random.default_rng(0), set()
    for trial in range(TRIALS):
        path = text_file(damaged(start.encode(), random, PIECES) if trial else start, "damaged")
        try:
            found.add(0 <= read(path).outcome.confusion().accuracy <= 1)
        except InputError as error:
            found.add("refused" if "damaged" in str(error) or "p.csv" in str(error) else str(error))
    return found


@pytest.mark.parametrize("kind", STARTS)
def test_predictions(kind):
    assert outcomes(STARTS[kind], analyse) == {True, "refused"}


@pytest.mark.parametrize("kind", TRUTHS)
def test_truth_files(kind):
    truth, predictions = TRUTHS[kind][0], text_file(TRUTHS[kind][1])
    assert outcomes(truth, lambda path: analyse(predictions, Settings(truth_file=path))) == {True, "refused"}
