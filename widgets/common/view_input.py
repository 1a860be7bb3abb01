"""What the result views draw."""

from dataclasses import dataclass

from ...engine import Settings
from ...engine.base.formatting import exact_percent
from ...engine.results.outcome import Outcome
from .deferred_details import Further
from .theme import ClassColours


@dataclass(frozen=True, eq=False)
class ViewInput:
    further: Further
    colours: ClassColours
    fold: int | None = None  # the selected one
    fold_outcome: Outcome | None = None  # that fold on its own, once the engine has worked it out

    @property
    def outcome(self) -> Outcome:
        return self.further.outcome

    @property
    def settings(self) -> Settings:
        return self.further.analysis.settings

    @property
    def in_focus(self) -> Outcome:
        """The selected fold's figures, or else the pooled ones."""
        return self.fold_outcome or self.outcome

    @property
    def about_intervals(self) -> str:
        resampler = self.further.resampler
        over = f", over {resampler.units}" if resampler and resampler.units != "rows" else ""
        return f"{exact_percent(self.settings.confidence)} intervals{over}"

    @property
    def fold_title(self) -> str:
        return "" if self.fold is None else fold_title(self.outcome.evaluation.split.names[self.fold])


def fold_title(name: str) -> str:
    return f"Fold {name}" if name.isdecimal() else name
