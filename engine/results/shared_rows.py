"""Models on the rows that they share, so that skipping the hard ones wins nothing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Bools
from ..data.dataset import Dataset
from .evaluation import Evaluation
from .outcome import Outcome


def compares_areas(evaluation: Evaluation) -> bool:
    return evaluation.ranking is not None and evaluation.has_positive


def on_shared(outcome: Outcome, dataset: Dataset, shared: Bools | None) -> Outcome:
    """At the same threshold. `shared` marks rows of `dataset`, as `Dataset.shared_by` does."""
    if shared is None:
        return outcome
    covered = dataset.coverage.get(outcome.evaluation.model.name)
    own = shared if covered is None else shared[covered]
    return outcome if own.all() else Outcome(outcome.evaluation.of_rows(np.flatnonzero(own)), outcome.point)


@dataclass(frozen=True)
class Standings:
    """The ranking of models, on the rows that every one of them has."""

    figure: str  # AUC or accuracy, as in `Comparison`
    rows: int
    has_gaps: bool
    values: dict[str, float]  # by model; NaN is undefined

    def rank(self, model: str) -> int | None:
        """From 1. Equal models share a rank."""
        own = self.values[model]
        return None if math.isnan(own) else 1 + sum(value > own for value in self.values.values())

    @property
    def best_first(self) -> list[str]:
        return sorted(self.values, key=lambda model: self.rank(model) or math.inf)


def standings(outcomes: Sequence[Outcome], dataset: Dataset) -> Standings:
    names = [outcome.evaluation.model.name for outcome in outcomes]
    shared = dataset.shared_by(names)
    rows = len(dataset) if shared is None else int(shared.sum())
    is_by_area = all(compares_areas(outcome.evaluation) for outcome in outcomes)

    def value(outcome: Outcome) -> float:
        if not rows:
            return math.nan
        own = on_shared(outcome, dataset, shared)
        return float(
            own.evaluation.areas.pooled[own.evaluation.positive, 0] if is_by_area else own.confusion().accuracy
        )

    values = dict(zip(names, map(value, outcomes), strict=True))
    return Standings("AUC" if is_by_area else "accuracy", rows, shared is not None, values)  # not for users
