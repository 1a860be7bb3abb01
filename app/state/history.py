"""The settings that have been shown, for undo and redo."""

from ...engine import Settings


class History:
    def __init__(self, first: Settings) -> None:
        self._steps, self._at = [first], 0
        self._is_open = False  # whether the present gesture has made a step yet

    def note(self, settings: Settings, *, continues: bool = False) -> None:
        """A drag is one step: what `continues` it replaces the last settings."""
        if settings != self._steps[self._at]:
            is_same_step = continues and self._is_open
            self._at += not is_same_step
            self._steps[self._at :] = [settings]
            self._is_open = True
        elif not continues:
            self._is_open = False

    def can_move(self, steps: int) -> bool:
        return 0 <= self._at + steps < len(self._steps)

    def move(self, steps: int) -> Settings:
        self._at += steps * self.can_move(steps)
        return self._steps[self._at]
