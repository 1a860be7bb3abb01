"""A figure over the folds: its values, mean and standard deviation."""

import math
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from .rates import Metric


@dataclass(frozen=True, eq=False)
class Spread:
    metric: Metric
    values: Floats  # one per fold; NaN is undefined
    mean: float
    sd: float
    folds: int  # how many folds the mean covers


def spread(metric: Metric, values: Floats) -> Spread:
    """The mean and sample SD over the folds where the figure is defined."""
    known = values[~np.isnan(values)]
    mean = float(known.mean()) if len(known) else math.nan
    sd = float(known.std(ddof=1)) if len(known) > 1 else math.nan
    return Spread(metric, values, mean, sd, len(known))
