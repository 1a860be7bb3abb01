"""The ways in which input is refused."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .settings import Roles
    from .tables.table import Preview

OUT_OF_MEMORY = "There is not enough memory for this."


class InputError(ValueError):
    """Input that cannot be used. `cause` suits any interface; `remedy` names a command-line option."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy


class Question(InputError):
    """Several readings fit. Each of `answers` maps its wording to a value for the `setting` in doubt."""

    def __init__(self, cause: str, remedy: str, *, setting: str, answers: Mapping[str, str]) -> None:
        super().__init__(cause, remedy)
        self.setting = setting
        self.answers = answers


class UnclearColumns(InputError):
    """The columns' roles need the user's word. `roles` is the best reading so far."""

    def __init__(self, cause: str, remedy: str, *, preview: Preview, roles: Roles) -> None:
        super().__init__(cause, remedy)
        self.preview = preview
        self.roles = roles
