"""Whether one model is better than another on the same rows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...base.arrays import Floats
from ...base.progress import Progress, silent
from ...base.translation import tr
from ...metrics.rates import ratio
from ..evaluation import Evaluation
from ..outcome import Outcome
from .curve_intervals import Replicates
from .resampling import Resampler


@dataclass(frozen=True)
class Comparison:
    """`a` minus `b`. `z` and `p` are NaN when the difference has no variance."""

    a: str
    b: str
    figure: str  # AUC or accuracy
    test: str
    difference: float
    z: float
    p: float


def compares_areas(evaluation: Evaluation) -> bool:
    return evaluation.ranking is not None and evaluation.has_positive


def compare(
    pairs: Sequence[tuple[Outcome, Outcome]], resampler: Resampler, progress: Progress = silent
) -> list[Comparison]:
    """By AUC where both have a curve, else by the rows that each gets right."""
    placements, replicates = cache(_placements), cache(lambda each: _auc_replicates(each, resampler))
    is_right: Callable[[Outcome], np.ndarray] = cache(Outcome.is_right)
    found: list[Comparison] = []
    for first, second in pairs:
        progress(tr("Comparing the models"), len(found) / len(pairs))
        one, two = first.evaluation, second.evaluation
        figure, test, p = "AUC", f"bootstrap over {resampler.units}", None  # not for users
        if compares_areas(one) and compares_areas(two):
            difference = float(one.areas.pooled[one.positive, 0] - two.areas.pooled[two.positive, 0])
            if resampler.is_by_row:
                test, error = "paired DeLong", _delong_error(one, placements(one), placements(two))
            else:
                error = _spread(replicates(one) - replicates(two))
        else:
            cells = (2 * is_right(first) + is_right(second)).astype(np.int8)
            only_second, only_first = (int((cells == cell).sum()) for cell in (1, 2))
            figure, difference = "accuracy", (only_first - only_second) / len(cells)
            if resampler.is_by_row:
                test, error = "McNemar", math.sqrt(only_first + only_second) / len(cells)
                p = _sign_test(only_first, only_second)
            else:
                drawn = resampler.of_rows(cells, 4)
                error = _spread(ratio(drawn[:, 2] - drawn[:, 1], drawn.sum(axis=1)))
        z = difference / error if error > 1e-15 else math.nan
        p = math.erfc(abs(z) / math.sqrt(2)) if p is None else p
        found.append(Comparison(one.model.name, two.model.name, figure, test, difference, z, p))
    return found


def _placements(evaluation: Evaluation) -> Floats:
    """For each row, the share of the other side's rows with which it is rightly ordered."""
    assert evaluation.ranking is not None
    curve, keys, is_positive = evaluation.ranking.curve, evaluation.ranking.score.keys(), evaluation.is_positive()
    shares = np.empty(len(keys))
    for side, own, other in (True, curve.positives, curve.negatives), (False, curve.negatives, curve.positives):
        rows = np.flatnonzero(is_positive == side)
        below = ratio(other.searchsorted(own) + other.searchsorted(own, "right"), 2 * len(other))
        shares[rows[np.argsort(keys[rows])]] = below if side else 1 - below
    return shares


def _delong_error(evaluation: Evaluation, first: Floats, second: Floats) -> float:
    is_positive, differences = evaluation.is_positive(), first - second
    sides = differences.compress(is_positive), differences.compress(~is_positive)
    return math.sqrt(sum(side.var(ddof=1) / len(side) for side in sides)) if min(map(len, sides)) > 1 else math.nan


def _auc_replicates(evaluation: Evaluation, resampler: Resampler) -> Floats:
    replicates = Replicates.of(evaluation, resampler)
    return np.array([math.nan]) if replicates is None else replicates.aucs()[1:]


def _spread(replicates: Floats) -> float:
    known = replicates[~np.isnan(replicates)]
    return float(known.std(ddof=1)) if len(known) > len(replicates) / 2 else math.nan


def _sign_test(first: int, second: int) -> float:
    """McNemar's exact test, two-sided."""
    from scipy.special import betainc

    fewer, more = sorted([first, second])
    return min(2 * float(betainc(more, fewer + 1, 0.5)), 1.0) if more else math.nan
