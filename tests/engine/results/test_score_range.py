"""A threshold is applied only to scores on its own scale."""

from pathlib import Path

import numpy as np
import pytest
from made import table, two_classes
from scipy.special import logit

LABELS, SCORES = two_classes(200)
SCALES = {"unit": SCORES, "percent": 100 * SCORES, "logit": logit(SCORES), "log": np.log(SCORES)}
APPLY = "report", "p.csv", "--apply", "new.csv", "--decisions", "d.csv"


@pytest.mark.parametrize(
    ("name", "evaluated", "new"),
    [
        ("probability", "unit", "percent"),
        ("probability", "unit", "logit"),
        ("score", "unit", "log"),
        ("probability", "percent", "unit"),
        ("logit", "logit", "unit"),
        ("similarity", "unit", "percent"),
    ],
)
def test_another_scale_is_refused(refusal, name, evaluated, new):
    table(label=LABELS, **{name: SCALES[evaluated]})
    table("new.csv", **{name: SCALES[new]})
    assert "new.csv: the scores run from" in refusal(*APPLY)
    assert not Path("d.csv").exists()


def test_a_matrix_of_logits_is_refused_for_one_of_probabilities(refusal):
    table(label=LABELS, p_0=1 - SCORES, p_1=SCORES)
    table("new.csv", p_0=-logit(SCORES), p_1=logit(SCORES))
    assert "another scale" in refusal(*APPLY)


@pytest.mark.parametrize(
    ("name", "evaluated", "new", "is_doubted"),
    [
        ("probability", SCORES, [0, 1.00001, ""], False),
        ("probability", SCORES, [*SCORES, -1], True),
        ("probability", 100 * SCORES, [0.4, 0.9], False),
        ("similarity", SCORES, SCORES - 0.6, False),
        ("score", 40 * SCORES, 400 + SCORES, True),
        ("score", 40 * SCORES, [np.inf, 900], False),
    ],
)
def test_scores_that_may_be_on_the_scale_get_decisions(run, name, evaluated, new, is_doubted):
    table(label=LABELS, **{name: evaluated})
    table("new.csv", id=range(len(new)), **{name: new})
    status, *output = run(*APPLY)
    assert (status, "on that scale" in " ".join("".join(output).split())) == (0, is_doubted)
