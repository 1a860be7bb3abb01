"""How columns relate, row by row. A spot check refutes most relations, so few need every row."""

import math
from collections.abc import Sequence

import numpy as np

from ...base.arrays import Floats
from .class_columns import numbers_or_nan
from .codings import one_to_one
from .labels import Labels
from .profiles import Profile

_HANDFUL = 15  # rows, in which any relation may be chance
_ONE_CHANCE_IN = 1000
_UNRELATED = 0.2  # how far from a half a score's AUC for the model's own answers may be


def is_telling(labels: Profile) -> bool:
    """Whether it has enough rows, outside its commonest label too, for a relation to be evidence."""
    counts = labels.spot_check.every_label.counts().values()
    rows = sum(counts)
    if rows >= _HANDFUL and math.comb(rows, min(rows - max(counts), 10)) >= _ONE_CHANCE_IN:
        return True
    return labels.spot_check is not labels and len(labels.every_label.names) > 1


def answers_of(labels: Profile, scores: Sequence[Profile], *, in_every_row: bool = False) -> dict[str, int] | None:
    """If the labels are what these scores answer, each label's place.

    That is its column among several, or else 1 above a cut and 0 below it.
    """
    if len(scores) == 1 and len(labels.labels) != 2:
        return None
    found = _places(labels.spot_check.every_label, np.array([score.numbers for score in scores]))
    if found is not None and labels.spot_check is not labels and (in_every_row or len(found) < 2):
        found = _places(labels.every_label, np.array([numbers_or_nan(score.column) for score in scores]))
    return found if found and len(found) > 1 else None


def _places(labels: Labels, scores: Floats) -> dict[str, int] | None:
    """`None` if some row refutes it."""
    is_known = (labels.codes >= 0) & ~np.isnan(scores).any(axis=0)
    codes = labels.codes[is_known]
    scores = scores[:, is_known]
    present = np.flatnonzero(np.bincount(codes)).tolist()
    if len(present) < 2:
        return {}
    if len(scores) == 1:
        sides = [scores[0, codes == code] for code in present[:2]]
        on_top = [side for side in range(2) if sides[side].min() >= sides[1 - side].max()]
        if len(present) > 2 or len(on_top) != 1:
            return None
        return {labels.names[code]: int(side in on_top) for side, code in enumerate(present)}
    is_top = scores == scores.max(axis=0)
    places = {}
    for code in present:
        # In a tie, any of the best columns may have been the answer.
        always = np.flatnonzero(is_top[:, codes == code].all(axis=1))
        if not len(always):
            return None
        places[labels.names[code]] = int(always[0])
    return places if len(set(places.values())) == len(places) else None


def is_unrelated(prediction: Profile, measure: Profile) -> bool:
    """Whether a measure plainly has no bearing on which of two labels is predicted."""
    codes = prediction.spot_check.every_label.codes
    first, second = (measure.numbers[codes == code] for code in range(2))
    if len(prediction.labels) != 2 or min(len(first), len(second)) < _HANDFUL / 2:
        return False
    above = np.sort(first).searchsorted(second).mean() / len(first)
    return bool(abs(above - 0.5) < _UNRELATED)


def are_twins(first: Profile, second: Profile) -> bool:
    """Whether they are one column twice, perhaps in two codings. Ids would all be, so the values must repeat."""
    return (first.repeats or first.is_plain) and one_to_one(first.column, second.column) is not None


def never_agree(first: Profile, second: Profile) -> bool:
    """As a model's best answer and its second best."""
    one, two = first.spot_check.every_label, second.spot_check.every_label
    has_same_labels = len(set(one.names) & set(two.names)) > 1
    return (
        has_same_labels and is_telling(first) and not ((one.codes == two.codes_in(one.names)) & (one.codes >= 0)).any()
    )


def rank_alike(first: Profile, second: Profile) -> bool:
    """As a logit and its probability do, or a similarity and its distance."""

    def rises_with_first(numbers: Floats) -> bool:
        in_order = numbers[np.lexsort((numbers, first.numbers))]
        return not (in_order[1:] < in_order[:-1]).any()

    return rises_with_first(second.numbers) or (len(first.numbers) >= _HANDFUL and rises_with_first(-second.numbers))


def rise_together(first: Profile, second: Profile) -> bool:
    """As two models' probabilities of one class do, and those of two classes do not."""
    is_known = np.isfinite(first.numbers) & np.isfinite(second.numbers)
    if not (first.is_share and second.is_share) or is_known.sum() < _HANDFUL:
        return False
    one, two = (each.numbers[is_known] > np.median(each.numbers[is_known]) for each in (first, second))
    return bool((one == two).mean() > 0.5 + 1 / math.sqrt(len(one)))


def has_same_top(first: Sequence[Profile], second: Sequence[Profile]) -> bool:
    """Whether two sets of class scores agree on each row's best class. `second` may have ties that `first` lacks."""
    one, two = (np.array([member.numbers for member in members]) for members in (first, second))
    return not (np.take_along_axis(two, one.argmax(axis=0)[None], axis=0) < two).any()
