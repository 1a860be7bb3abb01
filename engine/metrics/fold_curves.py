"""Each fold's sorted scores, so that the counts of all folds at a threshold are one search."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..base.arrays import Bools, Floats, Ints, code_type, in_parallel, rows_by_code
from ..base.score_axis import ScoreAxis
from .rates import Counts
from .roc import RocCurve

MOST_AVERAGED = 200


@dataclass(frozen=True, eq=False)
class FoldCurves:
    """`keys` holds two ascending runs for each fold, its negatives and then its positives."""

    keys: Floats
    bounds: Ints
    axis: ScoreAxis

    @classmethod
    def build(cls, fold: Ints, folds: int, is_positive: Bools, keys: Floats, axis: ScoreAxis) -> FoldCurves:
        """Rows whose `fold` equals `folds` are in no fold."""
        runs = 2 * folds
        order, bounds = rows_by_code(2 * fold.astype(code_type(runs + 2)) + is_positive, runs)
        grouped = keys[order[: bounds[-1]]]
        long_runs = np.flatnonzero(np.diff(bounds) > 1)
        in_parallel(
            lambda run: grouped[bounds[run] : bounds[run + 1]].sort(),
            long_runs,
            rows=len(grouped) if len(long_runs) < 1000 else 0,
        )
        return cls(grouped, bounds, axis)

    def curve(self, fold: int) -> RocCurve:
        start, middle, stop = self.bounds[2 * fold : 2 * fold + 3]
        return RocCurve(self.keys[middle:stop], self.keys[start:middle], self.axis)

    @cached_property
    def with_both_classes(self) -> Ints:
        return np.flatnonzero(np.diff(self.bounds).reshape(-1, 2).all(axis=1))

    def whole_curves(self, most: int = MOST_AVERAGED) -> list[RocCurve]:
        """Of the first folds that have both classes."""
        return [self.curve(fold) for fold in self.with_both_classes[:most].tolist()]

    def areas(self) -> Floats:
        areas = np.full(len(self.bounds) // 2, math.nan)
        areas[self.with_both_classes] = [self.curve(fold).auc for fold in self.with_both_classes.tolist()]
        return areas

    def counts_at(self, cut: np.floating[Any]) -> Counts[Ints]:
        starts, stops = self.bounds[:-1], self.bounds[1:]
        # A binary search in all runs at once; leave-one-out has too many for a loop over them.
        first_accepted = stops.copy()
        for power in reversed(range(int((stops - starts).max(initial=0)).bit_length())):
            probe = first_accepted - (1 << power)
            accepted_there = (probe >= starts) & (self.keys.take(probe, mode="clip") >= cut)
            np.copyto(first_accepted, probe, where=accepted_there)
        accepted, rejected = stops - first_accepted, first_accepted - starts
        return Counts(tp=accepted[1::2], fp=accepted[::2], tn=rejected[::2], fn=rejected[1::2])
