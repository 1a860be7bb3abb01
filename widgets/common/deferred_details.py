"""What the views ask the engine thread for when they come into view. `None` means that it is on its way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

from ...engine import Analysis, Cell, Listing, Rule
from ...engine.base.arrays import Floats
from ...engine.base.declarations import Stage
from ...engine.base.progress import Progress
from ...engine.metrics.calibration import Calibration, calibration
from ...engine.metrics.roc_figures import FPR_GRID, mean_tpr
from ...engine.results.class_curves import ClassCurves, class_curves
from ...engine.results.estimates import (
    Estimate,
    curve_estimates,
    matrix_estimates,
    partial_auc_estimate,
    ranking_estimates,
)
from ...engine.results.evaluation import Evaluation
from ...engine.results.fpr_levels import FprLevel, levels
from ...engine.results.held_out import HeldOut, held_out
from ...engine.results.operating_point import point_beside
from ...engine.results.outcome import Outcome
from ...engine.results.subgroups import SubgroupIntervals, Subgroups
from ...engine.results.uncertainty.comparison import Comparison, compare, compares_areas
from ...engine.results.uncertainty.curve_intervals import Replicates, auc_interval
from ...engine.results.uncertainty.rate_intervals import rate_intervals
from ...engine.results.uncertainty.resampling import UNKNOWN, Interval, Resampler

Result = TypeVar("Result")


class Later(Protocol):
    def get(
        self, slot: str, key: object, work: Callable[[Progress], Result], *, settles: bool = False
    ) -> Result | None:
        """The result for `key`, or `None` and the views are shown again when it is there.

        Work that `settles` follows a drag, and starts when that rests.
        """

    def failure(self, slot: str) -> str: ...


@dataclass(frozen=True, eq=False)
class Further:
    analysis: Analysis
    outcome: Outcome
    later: Later

    @cached_property
    def resampler(self) -> Resampler | None:
        dataset, settings = self.outcome.evaluation.dataset, self.analysis.settings
        key = dataset, settings.only(Stage.GROUPS | Stage.INTERVALS)
        return self.later.get("resampler", key, lambda _: Resampler.of(dataset, settings))

    def _once(self, slot: str, work: Callable[[Progress], Result], *key: object) -> Result | None:
        return self.later.get(slot, (self.outcome.evaluation, *key), work)

    def _resampled(
        self, slot: str, work: Callable[[Resampler, Progress], Result], *key: object, settles: bool = False
    ) -> Result | None:
        if (resampler := self.resampler) is None:
            return None
        key = self.outcome.evaluation, resampler, *key
        return self.later.get(slot, key, lambda progress: work(resampler, progress), settles=settles)

    def _at_point(self, slot: str, work: Callable[[Resampler], Result], *key: object) -> Result | None:
        """Independent rows need only look-ups, so their intervals follow a drag."""
        if self.resampler is not None and self.resampler.is_by_row:
            return work(self.resampler)
        return self._resampled(slot, lambda resampler, _: work(resampler), self.outcome.point, *key, settles=True)

    @property
    def _choice(self) -> tuple[object, ...]:
        settings = self.analysis.settings
        return settings.rule, settings.prevalence, settings.confidence

    def rate_intervals(self, outcome: Outcome) -> dict[str, Interval] | None:
        """`outcome` may be one fold's."""
        dataset, settings = outcome.evaluation.dataset, self.analysis.settings

        def work(resampler: Resampler) -> dict[str, Interval]:
            is_same = outcome is self.outcome or resampler.is_by_row
            return rate_intervals(outcome, resampler if is_same else Resampler.of(dataset, settings))

        return self._at_point("rates", work, outcome.evaluation)

    def held_out(self, rule: Rule) -> list[HeldOut | None] | None:
        """In a list, to tell a result that does not exist from one that is on its way."""
        evaluation, settings = self.outcome.evaluation, self.analysis.settings
        return self._once("held out", lambda progress: [held_out(evaluation, rule, settings, progress)], *self._choice)

    def auc_interval(self) -> Interval | None:
        if self.resampler is None or self.resampler.is_by_row:
            return self._resampled("auc", lambda resampler, _: auc_interval(self.outcome.evaluation, resampler))
        if (found := self._replicates()) is None:  # shared with the band
            return None
        return (
            UNKNOWN
            if (replicates := found[0]) is None
            else self._resampled("auc", lambda *_: replicates.auc_interval())
        )

    def _replicates(self) -> list[Replicates | None] | None:
        return self._resampled("replicates", lambda resampler, _: [Replicates.of(self.outcome.evaluation, resampler)])

    def partial_auc(self, fprs: tuple[float, float]) -> Estimate | None:
        ranking, found = self.outcome.evaluation.ranking, self._replicates()
        if ranking is None or found is None:
            return None
        return self._resampled(
            "partial", lambda *_: partial_auc_estimate(ranking.curve, found[0], fprs), fprs, settles=True
        )

    def band(self) -> tuple[Floats, Floats, Floats] | None:
        replicates = (self._replicates() or [None])[0]
        return None if replicates is None else self._resampled("band", lambda *_: replicates.band())

    def mean_of_folds(self) -> tuple[Floats, Floats] | None:
        ranking = self.outcome.evaluation.ranking
        return self._once("mean", lambda _: mean_tpr(ranking.folds.whole_curves(), FPR_GRID)) if ranking else None

    def class_curves(self) -> ClassCurves | None:
        evaluation = self.outcome.evaluation
        key = evaluation.model, evaluation.settings.only(Stage.SCORES)
        return self.later.get("classes", key, lambda progress: class_curves(evaluation, progress))

    def calibration(self) -> Calibration | None:
        ranking = self.outcome.evaluation.ranking
        return self._once("calibration", lambda _: calibration(ranking.score, ranking.curve)) if ranking else None

    def levels(self) -> list[FprLevel] | None:
        ranking, confidence = self.outcome.evaluation.ranking, self.analysis.settings.confidence
        return self._once("levels", lambda _: levels(ranking, confidence) if ranking else [], confidence)

    def curve_estimates(self) -> list[Estimate] | None:
        evaluation, fprs = self.outcome.evaluation, (0, self.analysis.settings.max_fpr)
        return self._resampled("curve", lambda resampler, _: curve_estimates(evaluation, resampler, fprs), fprs)

    def matrix_estimates(self) -> list[Estimate]:
        """Without their intervals until those are there."""
        point = self.outcome.point if self.outcome.evaluation.decisions is None else None
        found = self._resampled("matrix", lambda each, _: matrix_estimates(self.outcome, each), point, settles=True)
        return found or matrix_estimates(self.outcome, None)

    def ranking_estimates(self) -> list[Estimate] | None:
        evaluation, resampler = self.outcome.evaluation, self.resampler
        if resampler is None:
            return None
        key = evaluation.model, evaluation.settings.only(Stage.SCORES), resampler
        return self.later.get("ranks", key, lambda step: ranking_estimates(evaluation, resampler, step))

    def other_evaluations(self) -> list[Evaluation] | None:
        evaluation, dataset = self.outcome.evaluation, self.analysis.scored
        return self._once("models", lambda progress: list(evaluation.of_other_models(dataset, progress)))

    def other_outcomes(self) -> list[Outcome] | None:
        if (others := self.other_evaluations()) is None:
            return None

        def work(_: Progress | None = None) -> list[Outcome]:
            return [Outcome(other, point_beside(other, self.analysis.settings)) for other in others]

        return work() if self.analysis.settings.threshold is not None else self._once("points", work, *self._choice)

    def other_auc_intervals(self, others: list[Outcome]) -> list[Interval] | None:
        return self._resampled("aucs", lambda each, _: [auc_interval(other.evaluation, each) for other in others])

    def comparisons(self, others: list[Outcome]) -> list[Comparison] | None:
        """Each of the others against the model that is shown."""
        pairs, everyone = [(other, self.outcome) for other in others], [self.outcome, *others]
        by_area = all(compares_areas(each.evaluation) for each in everyone)
        points = () if by_area else [each.point for each in everyone]
        return self._resampled("tests", lambda each, step: compare(pairs, each, step), *points, settles=not by_area)

    def subgroups(self, column: str) -> Subgroups | None:
        return self._once("subgroups", lambda _: Subgroups.of(self.outcome.evaluation, column), column)

    def subgroup_intervals(self, subgroups: Subgroups) -> SubgroupIntervals | None:
        return self._at_point("subgroup rates", lambda each: subgroups.intervals(self.outcome, each), subgroups)

    def listing(self, cell: Cell) -> Listing | None:
        return self._once("listing", lambda _: Listing.of(self.outcome.evaluation, cell), cell)
