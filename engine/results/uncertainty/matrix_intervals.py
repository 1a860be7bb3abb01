"""Intervals for the figures of the full confusion matrix."""

import numpy as np

from ...metrics.many_classes import agreement
from ..outcome import Outcome
from .rate_intervals import wilson
from .resampling import UNKNOWN, Interval, Resampler

_MOST_CELLS = 2000


def matrix_intervals(outcome: Outcome, resampler: Resampler) -> list[Interval]:
    """For accuracy, balanced accuracy and kappa. The last two have none when very many cells hold rows."""
    evaluation, confusion = outcome.evaluation, outcome.confusion()
    rows = len(evaluation.dataset)
    if resampler.is_by_row:
        accuracy = wilson(round(confusion.accuracy * rows), rows, resampler.confidence)
    else:
        accuracy = resampler.share_interval(outcome.is_right())
    if len(confusion.counts) > _MOST_CELLS:
        return [accuracy, UNKNOWN, UNKNOWN]
    if resampler.is_by_row:
        drawn = resampler.of_counts(confusion.counts)
    else:
        cells = confusion.actual * confusion.size + confusion.predicted  # ascending
        of_rows = evaluation.dataset.truth.astype(np.int64) * confusion.size + outcome.predicted()
        drawn = resampler.of_rows(cells.searchsorted(of_rows), len(cells))
    return [accuracy, *map(resampler.interval, agreement(confusion, drawn).T)]
