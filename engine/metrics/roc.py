"""The ROC curve: each class's scores sorted once, after which every figure is a search."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import Bools, Floats, Ints, in_parallel
from ..base.errors import InputError
from ..base.score_axis import NOTHING, Direction, ScoreAxis
from ..base.translation import tr
from .sorted_scores import SortedScores

_BLOCK = 1 << 15  # positives handled at a time, so that the searches stay in cache


@dataclass(frozen=True, eq=False)
class RocCurve(SortedScores):
    """Immutable, and safe to share between threads. Ties move together and count half in the area."""

    positives: Floats
    negatives: Floats

    @classmethod
    def from_scores(
        cls, is_positive: ArrayLike, scores: ArrayLike, *, direction: Direction | str = Direction.HIGHER
    ) -> RocCurve:
        """Build the curve from two sequences of one length: True/False, 1/0 or 1/-1, and scores.

        `"higher"` accepts `score >= t` and `"lower"` accepts `score < t`. Rows whose score is NaN are
        left out. 32-bit scores are compared with thresholds in 32 bits, as NumPy does.
        """
        truth = np.asarray(is_positive)
        values = np.asarray(scores)
        if truth.ndim != 1 or truth.shape != values.shape:
            raise InputError(
                tr(
                    "Truth and scores need one length; got {truth} and {scores}.",
                    truth=truth.shape,
                    scores=values.shape,
                )
            )
        if truth.dtype != bool:
            ones = truth == 1
            if not ((ones | (truth == 0)).all() or (ones | (truth == -1)).all()):
                raise InputError(tr("is_positive must hold True and False, 1 and 0, or 1 and -1."))
            truth = ones
        axis = ScoreAxis(Direction(direction), precision=np.float32 if values.dtype == "f4" else np.float64)
        return cls.from_keys(truth, axis.keys(values.astype(axis.precision, copy=False)), axis)

    @classmethod
    def from_keys(cls, is_positive: Bools, keys: Floats, axis: ScoreAxis) -> RocCurve:
        def sorted_side(rows: Bools) -> Floats:
            side: Floats = keys.compress(rows)  # four times faster than indexing with the mask
            side.sort()
            return side[: side.searchsorted(axis.precision(math.nan))]

        positives, negatives = in_parallel(sorted_side, [is_positive, ~is_positive], rows=len(keys))
        return cls(positives, negatives, axis)

    @cached_property
    def mirrored(self) -> RocCurve:
        """For the figures of the other class, from the same ranking read backwards."""
        return RocCurve(-self.negatives[::-1], -self.positives[::-1], ScoreAxis())

    @property
    def auc(self) -> float | None:
        """The area under the curve; `None` with one class only."""
        pairs = len(self.positives) * len(self.negatives)
        return self._sums[0] / (2 * pairs) if pairs else None

    @property
    def average_precision(self) -> float | None:
        """The mean precision at the positives' scores, with no interpolation; `None` without positives."""
        return self._sums[1] / len(self.positives) if len(self.positives) else None

    @property
    def auc_variance(self) -> float | None:
        """DeLong's; `None` unless each class has two rows."""
        if min(len(self.positives), len(self.negatives)) < 2:
            return None
        return self._share_variance / len(self.positives) + self.mirrored._share_variance / len(self.negatives)

    @property
    def _share_variance(self) -> float:
        """Of each positive's share of negatives that rank below it."""
        count = len(self.positives)
        doubled, _, squares = self._sums
        spread = squares - doubled**2 / count
        return spread / (count - 1) / (2 * len(self.negatives)) ** 2 if spread > 1e-14 * squares else 0.0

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

    @cached_property
    def _sums(self) -> tuple[int, float, float]:
        """Over the positives: twice the negatives below, the precision, and the square of the former."""
        # Moving each edge to the start of its run of equal keys keeps ties within one block.
        edges = [*dict.fromkeys(self.positives.searchsorted(self.positives[::_BLOCK]).tolist()), len(self.positives)]
        blocks = in_parallel(lambda ends: self._block_sums(*ends), pairwise(edges), rows=len(self.positives))
        doubled, precisions, squares = zip((0, 0.0, 0.0), *blocks, strict=True)
        return sum(doubled), math.fsum(precisions), math.fsum(squares)

    def _block_sums(self, start: int, stop: int) -> tuple[int, float, float]:
        keys = self.positives[start:stop]
        negatives = self.negatives
        above = len(self.positives) - start
        is_new = keys[1:] != keys[:-1]
        if is_new.all():
            tp = np.arange(above, above - len(keys), -1)
            repeats = None
        else:
            # Each run of equal keys is searched for once.
            firsts = np.flatnonzero(np.concatenate([[True], is_new, [True]]))
            keys = keys[firsts[:-1]]
            tp = above - firsts[:-1]
            repeats = firsts[1:] - firsts[:-1]
        below = _search_nearby(negatives, keys)
        doubled = 2 * below
        precisions = tp / (tp + len(negatives) - below)
        if len(negatives):
            tied = np.flatnonzero(negatives.take(below, mode="clip") == keys)
            if len(tied):
                doubled[tied] = below[tied] + negatives.searchsorted(keys[tied], "right")
        weighted = doubled
        if repeats is not None:
            weighted = repeats * doubled
            precisions = repeats * precisions
        return int(weighted.sum()), float(precisions.sum()), float(np.multiply(weighted, doubled, dtype=float).sum())


def _search_nearby(values: Floats, ascending: Floats) -> Ints:
    """`values.searchsorted(ascending)`, looking only at the stretch that can hold the answers."""
    low, high = values.searchsorted(ascending[0]), values.searchsorted(ascending[-1])
    found: Ints = values[low:high].searchsorted(ascending) + low
    return found
