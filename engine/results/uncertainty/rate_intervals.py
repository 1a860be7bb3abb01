"""Intervals for the rates at one threshold."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.settings import Settings
from ...metrics.rates import RATES, Counts, Rate
from ..outcome import Outcome
from .resampling import UNKNOWN, Interval, Resampler


def normal_reach(confidence: float) -> float:
    """How many standard errors an interval reaches to either side."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def wilson(count: int, total: int, confidence: float) -> Interval:
    """Undefined for fewer than two rows."""
    if total < 2:
        return UNKNOWN
    square = normal_reach(confidence) ** 2
    middle, reach = count + square / 2, math.sqrt(square * (count * (total - count) / total + square / 4))
    low, high = (middle - reach) / (total + square), (middle + reach) / (total + square)
    return low if count else 0.0, high if count < total else 1.0


def as_counts(cells: Floats | Ints) -> Counts[Any]:
    """From columns in the order of `Outcome.row_cells`."""
    tn, fp, fn, tp = cells.T
    return Counts(tp, fp, tn, fn)


def independent_intervals(counts: Counts[int], resampler: Resampler) -> dict[str, Interval]:
    """Wilson's for the shares, and the bootstrap for the rest. Quick enough for a drag."""
    drawn = as_counts(resampler.of_counts(np.array([counts.tn, counts.fp, counts.fn, counts.tp])))

    def interval(rate: Rate) -> Interval:
        return (
            wilson(*rate.terms(counts), resampler.confidence) if rate.is_share else resampler.interval(rate.of(drawn))
        )

    return {rate.key: interval(rate) for rate in RATES}


def rate_intervals(outcome: Outcome, resampler: Resampler) -> dict[str, Interval]:
    if resampler.is_by_row:
        return independent_intervals(outcome.counts, resampler)
    drawn = as_counts(resampler.of_rows(outcome.row_cells(), 4))
    return {rate.key: resampler.interval(rate.of(drawn)) for rate in RATES}


def fold_rate_intervals(of_fold: Outcome, of_all: Resampler, settings: Settings) -> dict[str, Interval]:
    return rate_intervals(of_fold, of_all if of_all.is_by_row else Resampler.of(of_fold.evaluation.dataset, settings))
