"""The rates within each value of a column, such as a site or a camera, at the one threshold."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints, code_type, cross_count
from ..metrics.fold_curves import FoldCurves
from ..metrics.rates import ACCURACY, FPR, PRECISION, TPR, Counts, Rate
from .evaluation import Evaluation
from .outcome import Outcome
from .uncertainty.rate_intervals import as_counts, wilson
from .uncertainty.resampling import Interval, Resampler

SUBGROUP_RATES = TPR, FPR, PRECISION, ACCURACY
SubgroupIntervals = Callable[[int, Rate], Interval]  # for a value's index


@dataclass(frozen=True, eq=False)
class Subgroups:
    column: str
    names: Sequence[str]
    codes: Ints
    aucs: Floats
    curves: FoldCurves | None
    fixed_counts: Counts[Ints] | None  # with labels alone

    @classmethod
    def of(cls, evaluation: Evaluation, column: str) -> Subgroups:
        dataset, ranking = evaluation.dataset, evaluation.ranking
        column, names, codes = dataset.source.values(column, dataset.positions)
        if ranking is None:
            cells = cross_count(
                codes, evaluation.cells_of(evaluation.predicted() == evaluation.positive), (len(names), 4)
            )
            return cls(column, names, codes, np.full(len(names), math.nan), None, as_counts(cells))
        curves = FoldCurves.build(codes, len(names), evaluation.is_positive(), ranking.score.keys(), ranking.score.axis)
        return cls(column, names, codes, curves.areas(), curves, None)

    def counts(self, outcome: Outcome) -> Counts[Ints]:
        if self.curves is not None and outcome.cut is not None:
            return self.curves.counts_at(outcome.cut)
        assert self.fixed_counts is not None
        return self.fixed_counts

    def intervals(self, outcome: Outcome, resampler: Resampler) -> SubgroupIntervals:
        """By look-ups alone when the rows are independent."""
        if resampler.is_by_row:
            counts = self.counts(outcome)
            return lambda index, rate: wilson(*rate.terms(counts.at(index)), resampler.confidence)
        count = len(self.names)
        drawn = resampler.of_rows(4 * self.codes.astype(code_type(4 * count)) + outcome.row_cells(), 4 * count)
        found = [
            {rate: resampler.interval(rate.of(as_counts(cells))) for rate in SUBGROUP_RATES}
            for cells in np.hsplit(drawn, count)
        ]
        return lambda index, rate: found[index][rate]
