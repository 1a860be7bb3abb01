"""Intervals in closed form, for independent rows; and the normal and t quantiles that all intervals use."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from ...metrics.roc import RocCurve

Interval = tuple[float, float]
UNKNOWN: Interval = math.nan, math.nan

# Wilson's interval is too short on the side of a count this near to 0 or to all (Brown, Cai and DasGupta, 2001).
_NEAR_AN_END = 3
# With this many misranked rows, DeLong's variance and Newcombe's formula weigh the same.
_MISRANKED_TO_TRUST = 2


def normal_reach(confidence: float) -> float:
    """How many standard errors an interval reaches to either side."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def _wallace(freedom: float) -> float:
    """Wallace's link between t and the normal (1959). It errs wide, and spares a report the import of SciPy."""
    return (8 * freedom + 1) / (8 * freedom + 3)


def t_reach(confidence: float, freedom: float) -> float:
    if math.isinf(freedom):
        return normal_reach(confidence)
    return math.sqrt(freedom * math.expm1((normal_reach(confidence) / _wallace(freedom)) ** 2 / freedom))


def t_as_normal(t: float, freedom: float) -> float:
    """The normal deviate with the same tail."""
    if math.isinf(freedom):
        return t
    return math.copysign(_wallace(freedom) * math.sqrt(freedom * math.log1p(t**2 / freedom)), t)


@dataclass(frozen=True)
class Lean:
    """Standard errors by which each end of an interval reaches further, since the estimate may flatter."""

    low: float = 0
    high: float = 0


def wilson(count: int, total: int, confidence: float, lean: Lean = Lean()) -> Interval:
    """Undefined for fewer than two rows."""
    if total < 2:
        return UNKNOWN
    reach = normal_reach(confidence)
    return _wilson_low(count, total, reach + lean.low), 1 - _wilson_low(total - count, total, reach + lean.high)


def _wilson_low(count: int, total: int, reach: float) -> float:
    if not count:
        return 0.0
    square = reach**2
    low = (count + square / 2 - reach * math.sqrt(count * (total - count) / total + square / 4)) / (total + square)
    if count > _NEAR_AN_END:
        return low
    # Wilson and Hilferty's form of the Poisson bound, one-sided at the whole of the interval's error.
    one_sided = NormalDist().inv_cdf(max(2 * NormalDist().cdf(reach) - 1, 0.5) - 1e-16)
    return min(low, count * max(1 - 1 / (9 * count) - one_sided / (3 * math.sqrt(count)), 0) ** 3 / total)


def delong_interval(curve: RocCurve, confidence: float) -> Interval:
    """As pROC prints it. Undefined with zero variance, or a class of one row."""
    auc, variance = curve.auc, curve.auc_variance
    if auc is None or not variance:
        return UNKNOWN
    reach = normal_reach(confidence) * math.sqrt(variance)
    return max(auc - reach, 0.0), min(auc + reach, 1.0)


def auc_score_interval(curve: RocCurve, confidence: float) -> Interval:
    """The AUCs that lie within reach by their own variance, which is Newcombe's (2006).

    DeLong's variance is too small when few rows are misranked, so it sets the scale only as those grow many.
    """
    auc, observed = curve.auc, curve.auc_variance
    if auc is None or observed is None:
        return UNKNOWN
    positives, negatives = len(curve.positives), len(curve.negatives)

    def variance(area: float) -> float:
        of_rows = ((positives + negatives) / 2 - 1) * ((1 - area) / (2 - area) + area / (1 + area))
        return area * (1 - area) * (1 + of_rows) / (positives * negatives)

    scale = 1.0
    if observed:
        misranked = min(positives, negatives) * min(auc, 1 - auc)
        ratio = observed / variance(auc)
        scale = max(ratio, ratio ** (misranked / (misranked + _MISRANKED_TO_TRUST)))
    square = scale * normal_reach(confidence) ** 2

    def end(outside: float) -> float:
        inside = auc
        for _ in range(50):
            middle = (inside + outside) / 2
            if (middle - auc) ** 2 <= square * variance(middle):
                inside = middle
            else:
                outside = middle
        return inside

    return end(0), end(1)
