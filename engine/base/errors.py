"""The ways in which input is refused."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..reading.formats.table import Preview
    from .settings import Changes, Roles

OUT_OF_MEMORY = "There is not enough memory for this."


class InputError(ValueError):
    """Input that cannot be used. `cause` suits any interface; `remedy` names a command-line option."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy


class Question(InputError):
    """Several readings fit. Each of `answers` maps its wording to the settings that choose it."""

    def __init__(self, cause: str, remedy: str, answers: Mapping[str, Changes]) -> None:
        super().__init__(cause, remedy)
        self.answers = answers


class OrderQuestion(InputError):
    """`items` must be put in order, one for each of `places`. The order is the value of `setting`."""

    def __init__(self, cause: str, remedy: str, *, setting: str, items: Sequence[str], places: Sequence[str]) -> None:
        super().__init__(cause, remedy)
        self.setting = setting
        self.items = items
        self.places = places


class UnclearColumns(InputError):
    """The columns' roles need the user's word. `roles` is the best reading so far."""

    def __init__(self, cause: str, remedy: str, *, preview: Preview, roles: Roles) -> None:
        super().__init__(cause, remedy)
        self.preview = preview
        self.roles = roles


class MissingColumn(UnclearColumns):
    """No column is known to hold the truth, or none a prediction. It may be in another file."""


class UnmetRule(InputError):
    """No threshold meets the rule. `nearest` is the closest rule that one does."""

    def __init__(self, cause: str, nearest: str) -> None:
        super().__init__(cause, f"The nearest rule that can be met is --rule {nearest}.")
        self.nearest = nearest


class NeedsWeights(InputError):
    """The pretrained model needs a folder of weights, or leave to download them."""
