"""The result on a set's own test part, less the pictures that have a copy in training."""

from dataclasses import dataclass

import numpy as np

from ..base import notices
from ..base.arrays import Ints
from ..base.notices import Notice
from ..base.progress import Progress
from ..base.settings import Settings
from ..data.dataset import Dataset
from ..data.split import Split
from ..folds.leaks import copies_in_training
from ..metrics.rates import AUC, FPR, PRECISION, TPR, defined
from .estimates import Estimate, matrix_estimates
from .evaluation import Evaluation
from .operating_point import OperatingPoint
from .outcome import Outcome
from .uncertainty.curve_intervals import Replicates, auc_interval
from .uncertainty.rate_intervals import rate_intervals
from .uncertainty.resampling import Resampler
from .uncertainty.score_intervals import Interval


@dataclass(frozen=True, eq=False)
class WithoutCopies:
    whole: Evaluation
    left_out: Ints  # rows of `whole`
    rest: Evaluation | None  # None where every test picture has a copy

    @classmethod
    def of(cls, whole: Evaluation, dataset: Dataset, split: Split, progress: Progress) -> WithoutCopies | None:
        """`dataset` and `split` hold the training rows too. `None` if no scored picture has a copy among those."""
        has_copy = np.isin(whole.dataset.positions, dataset.positions[copies_in_training(dataset, split)])
        if not has_copy.any():
            return None
        rest = None if has_copy.all() else whole.of_rows(np.flatnonzero(~has_copy), progress)
        return cls(whole, np.flatnonzero(has_copy), rest)

    def at(self, point: OperatingPoint) -> Outcome | None:
        """The rest's figures, by look-ups alone."""
        return None if self.rest is None else Outcome(self.rest, point)

    @property
    def notice(self) -> Notice:
        """With a figure that no threshold moves."""
        whole = self.whole
        rest = self.rest
        counts = len(self.left_out), len(whole.dataset)
        if rest is not None and rest.decisions is not None and whole.decisions is not None:
            accuracies = rest.decisions.pooled.accuracy, whole.decisions.pooled.accuracy
            return notices.copies_in_training(*counts, model=whole.model.name, accuracies=accuracies)
        if rest is not None:
            rest_auc, whole_auc = (defined(each.areas.pooled[each.positive, 0]) for each in (rest, whole))
            if rest_auc is not None and whole_auc is not None:
                return notices.copies_in_training(*counts, model=whole.model.name, aucs=(rest_auc, whole_auc))
        return notices.copies_in_training(*counts)


def main_estimates(outcome: Outcome, settings: Settings | None) -> list[Estimate]:
    """Those of the matrix, then a positive class's AUC and chief rates. With no `settings`, only look-ups."""
    evaluation = outcome.evaluation
    resampler = None if settings is None else Resampler.of(evaluation.dataset, settings)
    figures = matrix_estimates(outcome, resampler)
    if not evaluation.has_positive:
        return figures
    if evaluation.ranking is not None:
        auc = float(evaluation.areas.pooled[evaluation.positive, 0])
        figures.append(Estimate(AUC, auc, None if resampler is None else _auc_interval(evaluation, resampler)))
    intervals = {} if resampler is None else rate_intervals(outcome, resampler)
    rates = (Estimate(rate, float(rate.of(outcome.counts)), intervals.get(rate.key)) for rate in (TPR, FPR, PRECISION))
    return [*figures, *rates]


def _auc_interval(evaluation: Evaluation, resampler: Resampler) -> Interval:
    return auc_interval(evaluation, resampler, None if resampler.is_by_row else Replicates.of(evaluation, resampler))
