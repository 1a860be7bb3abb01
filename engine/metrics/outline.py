"""What to draw of a curve: a bounded number of real points and bins, chosen for the visible range."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .axis import NOTHING, Direction, exact_threshold
from .roc import RocCurve

Range = tuple[float, float]

_FARTHEST_DRAWN = 1e150  # keeps differences and squares of axis values finite
_OUTLIER_SHARE = 0.001


@dataclass(frozen=True)
class Outline:
    """Points of the curve from (0, 0) to (1, 1), each with the cut that gives it."""

    cuts: Floats
    fpr: Floats
    tpr: Floats

    def nearest(self, fpr: float, tpr: float, units_per_pixel: Range) -> int:
        """The point that looks closest on screen."""
        across, up = (self.fpr - fpr) / units_per_pixel[0], (self.tpr - tpr) / units_per_pixel[1]
        return int(np.argmin(across * across + up * up))


def outline(curve: RocCurve, fpr_range: Range, tpr_range: Range, *, detail: int) -> Outline:
    """Within the ranges, the line strays from the full curve by about 1 / `detail` of their size at most."""
    keys = np.concatenate(
        [
            _evenly_ranked(curve.negatives, fpr_range, detail),
            _evenly_ranked(curve.positives, tpr_range, detail),
        ]
    )
    # Both ends of each step, so that a large tie shows as its true diagonal.
    ends = np.array([-math.inf, NOTHING], keys.dtype)
    cuts = np.sort(np.concatenate([keys, curve.cuts_above(keys), ends]))[::-1]
    counts = curve.counts_at_cuts(cuts)
    is_new = np.diff(counts.tp + counts.fp, prepend=-1) > 0
    return Outline(cuts[is_new], (counts.fp / counts.negatives)[is_new], (counts.tp / counts.positives)[is_new])


def _evenly_ranked(keys: Floats, rates: Range, detail: int) -> Floats:
    last = len(keys) - 1
    first_rank, last_rank = np.clip([rates[0] * len(keys) - 1, rates[1] * len(keys) + 1], 0, last).astype(int)
    ranks = np.linspace(first_rank, last_rank, min(detail, last_rank - first_rank + 1))
    sampled: Floats = keys[last - np.rint(ranks).astype(np.intp)]
    return sampled


def score_range(curve: RocCurve) -> Range:
    """The range of shown scores worth drawing: all finite ones, unless a few outliers would squash the rest."""
    whole, bulk = _range_without(curve, 0), _range_without(curve, _OUTLIER_SHARE)
    low, high = bulk if 0 < 3 * (bulk[1] - bulk[0]) < whole[1] - whole[0] else whole
    margin = 0.0 if high > low else max(abs(low) / 10, 0.5)
    return low - margin, high + margin


def _range_without(curve: RocCurve, share: float) -> Range:
    ends: list[float] = []
    for side in curve.positives, curve.negatives:
        far = side.dtype.type(min(_FARTHEST_DRAWN, float(np.finfo(side.dtype).max)))
        finite = side[side.searchsorted(-far) : side.searchsorted(far)]
        if len(finite):
            skip = int(share * len(finite))
            ends += [float(curve.axis.shown(key)) for key in (finite[skip], finite[-1 - skip])]
    return min(ends, default=0.0), max(ends, default=0.0)


def histograms(curve: RocCurve, edges: Floats) -> tuple[Ints, Ints]:
    """Positives and negatives between ascending `edges` of shown score; a bin holds its lower edge."""
    counts = curve.counts_at_cuts(np.array([curve.axis.cut(exact_threshold(edge)) for edge in edges.tolist()]))
    sign = -1 if curve.axis.direction is Direction.HIGHER else 1
    return sign * np.diff(counts.tp), sign * np.diff(counts.fp)
