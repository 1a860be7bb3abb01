"""The figures of an analysis that take more than a look-up. Each is worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

from .base.settings import Settings
from .metrics.calibration import Calibration, calibration
from .presentation.sentence import sentence
from .results.estimates import Estimate, curve_estimates, matrix_estimates, ranking_estimates
from .results.fpr_levels import FprLevel, levels
from .results.held_out import HeldOut, held_out
from .results.outcome import Outcome
from .results.subgroups import Subgroups
from .results.uncertainty.rate_intervals import rate_intervals
from .results.uncertainty.resampling import Interval, Resampler
from .thresholds.rules import Rule


@dataclass(frozen=True, eq=False)
class Details:
    """NaN is undefined. The window asks for the same things one by one, as they come into view."""

    outcome: Outcome
    settings: Settings

    @cached_property
    def resampler(self) -> Resampler:
        return Resampler.of(self.outcome.evaluation.dataset, self.settings)

    @property
    def sentence(self) -> str:
        return sentence(self.outcome)

    @cached_property
    def rate_intervals(self) -> dict[str, Interval]:
        return rate_intervals(self.outcome, self.resampler)

    @cached_property
    def figures(self) -> dict[str, Estimate]:
        """By key. Those of one class's curve are there only with two classes, or a positive class."""
        evaluation, resampler = self.outcome.evaluation, self.resampler
        found = curve_estimates(evaluation, resampler, (0, self.settings.max_fpr)) if evaluation.has_positive else []
        found += matrix_estimates(self.outcome, resampler) + ranking_estimates(evaluation, resampler)
        return {figure.metric.key: figure for figure in found}

    @cached_property
    def held_out(self) -> HeldOut | None:
        """`None` unless a rule chose the threshold."""
        rule = self.outcome.point.rule
        return held_out(self.outcome.evaluation, rule, self.settings) if isinstance(rule, Rule) else None

    @cached_property
    def levels(self) -> list[FprLevel]:
        ranking = self.outcome.evaluation.ranking
        return levels(ranking, self.settings.confidence) if ranking else []

    @cached_property
    def calibration(self) -> Calibration | None:
        ranking = self.outcome.evaluation.ranking
        return calibration(ranking.score, ranking.curve) if ranking else None

    @cached_property
    def subgroups(self) -> Subgroups | None:
        return None if self.settings.subgroup is None else Subgroups.of(self.outcome.evaluation, self.settings.subgroup)
