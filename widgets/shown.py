"""What the result views draw."""

from dataclasses import dataclass

from ..engine.outcome import Outcome
from .theme import ClassColours


@dataclass(frozen=True, eq=False)
class Shown:
    outcome: Outcome
    colours: ClassColours
    fold: int | None = None  # the selected one
    fold_outcome: Outcome | None = None  # that fold on its own, once the engine has worked it out

    @property
    def in_focus(self) -> Outcome:
        """The selected fold's figures, or else the pooled ones."""
        return self.fold_outcome or self.outcome

    @property
    def fold_title(self) -> str:
        return "" if self.fold is None else fold_title(self.outcome.evaluation.split.names[self.fold])

    @property
    def negative_name(self) -> str:
        evaluation = self.outcome.evaluation
        return evaluation.classes[1 - evaluation.positive] if evaluation.is_binary else "the rest"


def fold_title(name: str) -> str:
    return f"Fold {name}" if name.isdecimal() else name
