"""Each class's keys in ascending order, which is all that a threshold rule needs."""

from bisect import bisect_right
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.score_axis import ScoreAxis, exact_threshold
from .rates import Counts


@dataclass(frozen=True, eq=False)
class Remainder:
    """The ascending keys of `whole` without those of `part`. It acts like their array, with nothing copied."""

    whole: Floats
    part: Floats

    def __len__(self) -> int:
        return len(self.whole) - len(self.part)

    def searchsorted(self, keys: Any, side: Literal["left", "right"] = "left") -> Any:
        return self.whole.searchsorted(keys, side) - self.part.searchsorted(keys, side)

    def __getitem__(self, rank: int) -> Any:
        last = rank + len(self.part)
        return self.whole[bisect_right(self.whole, rank, rank, last, key=lambda key: self.searchsorted(key, "right"))]


@dataclass(frozen=True, eq=False)
class SortedScores:
    positives: Floats | Remainder  # ascending keys; see ScoreAxis
    negatives: Floats | Remainder
    axis: ScoreAxis

    @property
    def has_both_classes(self) -> bool:
        return bool(len(self.positives) and len(self.negatives))

    @property
    def candidates(self) -> tuple[Floats, Floats]:
        """Arrays that hold at least the positives' keys and the negatives'."""
        one, two = (side.whole if isinstance(side, Remainder) else side for side in (self.positives, self.negatives))
        return one, two

    def counts_at(self, threshold: float | Decimal) -> Counts[int]:
        """TP, FP, TN and FN at a threshold. The two infinities stand for the ends of the curve."""
        return self.counts_at_cut(self.axis.cut(exact_threshold(threshold)))

    def counts_at_cut(self, cut: float | np.floating[Any]) -> Counts[int]:
        return self.counts_at_cuts(np.array([cut], self.axis.precision)).at(0)

    def counts_at_cuts(self, cuts: Floats) -> Counts[Ints]:
        fn: Ints = self.positives.searchsorted(cuts)
        tn: Ints = self.negatives.searchsorted(cuts)
        return Counts(len(self.positives) - fn, len(self.negatives) - tn, tn, fn)

    def gap_at(self, cut: float | np.floating[Any]) -> tuple[float | None, float | None]:
        """The highest key that `cut` rejects and the lowest that it accepts."""
        rejected, accepted = [], []
        for side in self.positives, self.negatives:
            index = int(side.searchsorted(self.axis.precision(cut)))
            if index:
                rejected.append(float(side[index - 1]))
            if index < len(side):
                accepted.append(float(side[index]))
        return max(rejected, default=None), min(accepted, default=None)
