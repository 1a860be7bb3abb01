"""What has been shown, for undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import Settings
from ...engine.examples import Example
from ...engine.reading.files.paths import PathOrPasted

Source = Sequence[PathOrPasted] | Example


@dataclass(frozen=True)
class Step:
    """It holds no data, so a step with another reading is opened again."""

    source: Source
    settings: Settings


class History:
    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._at = -1
        self._is_open = False  # whether the present gesture has made a step yet

    def note(self, step: Step, *, continues: bool = False) -> None:
        """A drag is one step: what `continues` it replaces the last one."""
        if not self._steps or step != self._steps[self._at]:
            if not (continues and self._is_open):
                self._at += 1
            self._steps[self._at :] = [step]
            self._is_open = len(self._steps) > 1
        elif not continues:
            self._is_open = False

    def can_move(self, steps: int) -> bool:
        return 0 <= self._at + steps < len(self._steps)

    def move(self, steps: int) -> Step:
        if self.can_move(steps):
            self._at += steps
        return self._steps[self._at]

    def return_to(self, shown: Step) -> None:
        """After a move that failed or was cancelled. Nothing is forgotten, so it can be tried again."""
        places = [index for index, step in enumerate(self._steps) if step == shown]
        if places:
            self._at = min(places, key=lambda index: abs(index - self._at))
        else:
            self.note(shown)
