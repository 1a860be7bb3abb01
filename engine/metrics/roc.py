"""The ROC curve: each class's scores sorted once, after which every figure is a search."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, in_parallel
from ..errors import InputError
from .axis import NOTHING, Direction, ScoreAxis, exact_threshold
from .rates import Counts

Result = TypeVar("Result")

_BLOCK = 1 << 15  # positives handled at a time, so that the searches stay in cache


@dataclass(frozen=True)
class Corners:
    """Some of the points at which the curve has just risen: one per distinct positive key, ascending.

    The best point under any sensible rule is a corner, or the point that accepts nothing.
    """

    cuts: Floats
    tp: Ints
    fp: Ints
    tied_positives: Ints


@dataclass(frozen=True, eq=False)
class RocCurve:
    """Immutable, and safe to share between threads. Ties move together and count half in the area."""

    positives: Floats  # ascending keys; see ScoreAxis
    negatives: Floats
    axis: ScoreAxis

    @classmethod
    def from_scores(
        cls, is_positive: ArrayLike, scores: ArrayLike, *, direction: Direction | str = Direction.HIGHER
    ) -> "RocCurve":
        """Build the curve from two sequences of one length: True/False, 1/0 or 1/-1, and scores.

        `"higher"` accepts `score >= t` and `"lower"` accepts `score < t`. Rows whose score is NaN are
        left out. 32-bit scores are compared with thresholds in 32 bits, as NumPy does.
        """
        truth, values = np.asarray(is_positive), np.asarray(scores)
        if truth.ndim != 1 or truth.shape != values.shape:
            raise InputError(f"Truth and scores need one length; got {truth.shape} and {values.shape}.")
        if truth.dtype != bool:
            ones = truth == 1
            if not ((ones | (truth == 0)).all() or (ones | (truth == -1)).all()):
                raise InputError("is_positive must hold True and False, 1 and 0, or 1 and -1.")
            truth = ones
        axis = ScoreAxis(Direction(direction), precision=np.float32 if values.dtype == "f4" else np.float64)
        return cls.from_keys(truth, axis.keys(values.astype(axis.precision, copy=False)), axis)

    @classmethod
    def from_keys(cls, is_positive: Bools, keys: Floats, axis: ScoreAxis) -> "RocCurve":
        def sorted_side(rows: Bools) -> Floats:
            side: Floats = keys.compress(rows)  # four times faster than indexing with the mask
            side.sort()
            return side[: side.searchsorted(axis.precision(math.nan))]

        positives, negatives = in_parallel(sorted_side, [is_positive, ~is_positive], rows=len(keys))
        return cls(positives, negatives, axis)

    def mirrored(self) -> "RocCurve":
        """The curve of the other class, from the same ranking read backwards."""
        return RocCurve(-self.negatives[::-1], -self.positives[::-1], ScoreAxis())

    @property
    def has_both_classes(self) -> bool:
        return bool(len(self.positives) and len(self.negatives))

    @property
    def auc(self) -> float | None:
        """The area under the curve; `None` with one class only."""
        pairs = len(self.positives) * len(self.negatives)
        return self._sums[0] / (2 * pairs) if pairs else None

    @property
    def average_precision(self) -> float | None:
        """The mean precision at the positives' scores, with no interpolation; `None` without positives."""
        return self._sums[1] / len(self.positives) if len(self.positives) else None

    def counts_at(self, threshold: float | Decimal) -> Counts[int]:
        """TP, FP, TN and FN at a threshold. The two infinities stand for the ends of the curve."""
        return self.counts_at_cut(self.axis.cut(exact_threshold(threshold)))

    def counts_at_cut(self, cut: np.floating[Any]) -> Counts[int]:
        return self.counts_at_cuts(np.array([cut])).at(0)

    def counts_at_cuts(self, cuts: Floats) -> Counts[Ints]:
        fn, tn = self.positives.searchsorted(cuts), self.negatives.searchsorted(cuts)
        return Counts(len(self.positives) - fn, len(self.negatives) - tn, tn, fn)

    def gap_at(self, cut: float | np.floating[Any]) -> tuple[float | None, float | None]:
        """The highest key that `cut` rejects and the lowest that it accepts."""
        rejected, accepted = [], []
        for side in self.positives, self.negatives:
            index = int(side.searchsorted(self.axis.precision(cut)))
            rejected += side[max(index - 1, 0) : index].tolist()
            accepted += side[index : index + 1].tolist()
        return max(rejected, default=None), min(accepted, default=None)

    def cuts_above(self, keys: Floats) -> Floats:
        """For each key, the lowest cut that rejects it."""
        with np.errstate(over="ignore"):
            above = np.nextafter(keys, self.axis.precision(math.inf))
        return np.where(keys == math.inf, self.axis.precision(NOTHING), above)

    def next_cut(self, cut: float | np.floating[Any], *, accept_more: bool) -> float:
        """The cut of the neighbouring point; at an end of the curve, that end."""
        rejected, accepted = self.gap_at(cut)
        if accept_more:
            return float(cut) if rejected is None else rejected
        if accepted is None:
            return NOTHING
        return float(self.cuts_above(np.array([accepted], self.axis.precision))[0])

    def over_corners(self, work: Callable[[Corners], Result]) -> list[Result]:
        """The results of `work` on all corners, block by block from the lowest key."""
        # Moving each edge to the start of its run of equal keys keeps ties within one block.
        edges = [*dict.fromkeys(self.positives.searchsorted(self.positives[::_BLOCK])), len(self.positives)]
        return in_parallel(
            lambda block: work(self._corners(edges[block], edges[block + 1])),
            range(len(edges) - 1),
            rows=len(self.positives),
        )

    def _corners(self, start: int, stop: int) -> Corners:
        block = self.positives[start:stop]
        is_edge = np.ones(len(block) + 1, bool)
        np.not_equal(block[1:], block[:-1], out=is_edge[1:-1])
        run_edges = np.flatnonzero(is_edge)
        cuts = block[run_edges[:-1]]
        tp = len(self.positives) - start - run_edges[:-1]
        fp = len(self.negatives) - _search_nearby(self.negatives, cuts)
        return Corners(cuts, tp, fp, run_edges[1:] - run_edges[:-1])

    @cached_property
    def _sums(self) -> tuple[int, float]:
        """Twice the number of rightly ordered pairs, and the sum of the positives' precisions."""
        negatives = self.negatives

        def block_sums(corners: Corners) -> tuple[int, float]:
            below = len(negatives) - corners.fp
            doubled = 2 * int((corners.tied_positives * below).sum())
            if len(negatives):
                tied = np.flatnonzero(negatives.take(below, mode="clip") == corners.cuts)
                equal = negatives.searchsorted(corners.cuts[tied], "right") - below[tied]
                doubled += int((corners.tied_positives[tied] * equal).sum())
            return doubled, float((corners.tied_positives * corners.tp / (corners.tp + corners.fp)).sum())

        blocks = self.over_corners(block_sums)
        return sum(block[0] for block in blocks), math.fsum(block[1] for block in blocks)


def _search_nearby(values: Floats, ascending: Floats) -> Ints:
    """`values.searchsorted(ascending)`, looking only at the stretch that can hold the answers."""
    low, high = values.searchsorted(ascending[0]), values.searchsorted(ascending[-1])
    found: Ints = values[low:high].searchsorted(ascending) + low
    return found
