"""The models of a file other than the one in view, each judged as that one is."""

from collections.abc import Sequence
from dataclasses import replace

from ..base.progress import Progress
from ..base.settings import Settings
from ..data.dataset import Dataset
from .evaluation import Evaluation, evaluate
from .operating_point import point_beside
from .outcome import Outcome
from .uncertainty.curve_intervals import Replicates, auc_interval
from .uncertainty.resampling import Resampler
from .uncertainty.score_intervals import Interval


def evaluations(first: Evaluation, dataset: Dataset, progress: Progress) -> list[Evaluation]:
    """For the same positive class and folds. `dataset` is as it was read, with no classes merged."""
    positive = first.positive_name if first.has_positive else None
    names = [model.name for model in dataset.models if model.name != first.model.name]
    each_settings = (replace(first.settings, model_name=name, positive=positive) for name in names)
    return [evaluate(dataset, first.split, settings, progress=progress) for settings in each_settings]


def outcomes(others: Sequence[Evaluation], settings: Settings) -> list[Outcome]:
    return [Outcome(other, point_beside(other, settings)) for other in others]


def auc_intervals(others: Sequence[Evaluation], resampler: Resampler) -> list[Interval]:
    return [
        auc_interval(other, resampler, None if resampler.is_by_row else Replicates.of(other, resampler))
        for other in others
    ]
