"""What is known of column names and label spellings. A new tool's layout is a word or two here."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TRUTH = _set("actual actuals true truth obs observed gt groundtruth gold reference same issame ytrue")
# These mean the truth unless a stronger word, or a word for the prediction, says otherwise.
LABEL = _set("label labels target targets class y outcome category diagnosis is match genuine")
PREDICTED = _set("pred preds predict predicted prediction predictions ypred yhat hat output decision")
DISTANCE = _set("distance distances dist")
LOGIT = _set("logit logits")
SIMILARITY = _set("similarity sim cosine")
CONFIDENCE = _set("confidence conf")
PROBABILITY = _set("prob probs proba probability probabilities")
SCORE = _set("score scores") | DISTANCE | LOGIT | SIMILARITY | CONFIDENCE | PROBABILITY
FOLD = _set("fold folds kfold resample cv")
PART = _set("split part partition set subset dataset phase stage usage")
GROUP = _set("patient subject case user customer identity group")
ID = _set("id uid filename file path image img sample")
COUNTER = _set("unnamed index idx row inst column")
WEIGHT = _set("weight weights")
MODEL = _set("model classifier algorithm learner")
# Words that add nothing to the one beside them, as in `patient_id` and `decision_function`.
FILLER = _set("id no nr num number name code key index idx value function ground of test oof data")

# What may surround a class name in the name of its score column, as in `P(y=cat)` and `.pred_cat`.
AROUND_CLASS = SCORE | PREDICTED | _set("p pr class label y is of")
_KNOWN = TRUTH | LABEL | PREDICTED | SCORE | FOLD | PART | GROUP | ID | WEIGHT | MODEL | _set("p")

TRAIN, VALIDATION, TEST = range(3)
PARTS = {
    **dict.fromkeys(_set("train training"), TRAIN),
    **dict.fromkeys(_set("val valid validation dev"), VALIDATION),
    **dict.fromkeys(_set("test testing holdout eval"), TEST),
}

# Columns of yes and no, by their words: the part when yes, and when no.
PART_FLAGS: dict[tuple[str, ...], tuple[int, int]] = {
    ("train",): (TRAIN, TEST),
    ("is", "train"): (TRAIN, TEST),
    ("is", "training"): (TRAIN, TEST),
    ("is", "test"): (TEST, TRAIN),
}
YES, NO = _set("1 true yes"), _set("0 false no")

# Positive, then negative, as `label_key` writes them.
CONVENTIONAL_PAIRS = (
    ("1", "0"),
    ("1", "-1"),
    ("true", "false"),
    ("yes", "no"),
    ("y", "n"),
    ("positive", "negative"),
    ("pos", "neg"),
    ("genuine", "impostor"),
    ("genuine", "imposter"),
    ("target", "nontarget"),
    ("same", "different"),
    ("match", "nonmatch"),
)
UNLABELLED_MARKERS = _set("-100 -999 -9999")

_REPEAT_MARK = re.compile(r" \(\d+\)$")  # on the second column of one name
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")


@lru_cache(maxsize=1 << 14)
def words(name: str) -> tuple[str, ...]:
    """`predProb_1` has the words pred, prob and 1."""
    return tuple(word.casefold() for word in WORD.findall(name))


def mentions(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def means(name: str, vocabulary: frozenset[str]) -> bool:
    """Whether the name is of this kind and says nothing else: `patient_id` is a group, `patient_age` is not."""
    return mentions(name, vocabulary) and (vocabulary | FILLER).issuperset(words(name))


def is_known_name(name: str) -> bool:
    return means(_REPEAT_MARK.sub("", name), _KNOWN)


def is_score_name(name: str) -> bool:
    return (mentions(name, SCORE) or words(name) == ("p",)) and not mentions(name, WEIGHT)


def label_key(label: str) -> str:
    """Equal for `Non-target` and `nontarget`. Numbers keep their sign."""
    return label if label.removeprefix("-").isdecimal() else "".join(words(label)) or label


def conventional_pair(labels: Collection[str]) -> tuple[str, str] | None:
    """The positive and the negative label, when one or two `labels` belong to a conventional pair."""
    by_key = {label_key(label): label for label in labels}
    if 0 < len(by_key) == len(labels) <= 2:
        for positive, negative in CONVENTIONAL_PAIRS:
            if by_key.keys() <= {positive, negative}:
                return by_key.get(positive, positive), by_key.get(negative, negative)
    return None


def conventional_positive(classes: Sequence[str]) -> int | None:
    pair = conventional_pair(classes)
    return classes.index(pair[0]) if pair and len(classes) == 2 else None


def starting_class(classes: Sequence[str]) -> int:
    """Where nothing is at stake: the conventional positive class, else the last."""
    conventional = conventional_positive(classes)
    return len(classes) - 1 if conventional is None else conventional
