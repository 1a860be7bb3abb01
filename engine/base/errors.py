"""Refusing input, in words that suit the window and the command line alike."""

from dataclasses import dataclass

from .translation import Phrase, tr


@dataclass(frozen=True)
class SettingName:
    """A setting in a remedy; see `settings.named`. As text it is the command line's option."""

    name: str
    option: str
    control: Phrase | None
    value: object = None

    def __str__(self) -> str:
        return self.option


class InputError(ValueError):
    """Input that cannot be used. Only the `remedy` names settings, so that each interface can word them."""

    def __init__(self, cause: str, remedy: Phrase | None = None) -> None:
        super().__init__(f"{cause} {remedy}" if remedy else cause)
        self.cause = cause
        self.remedy = remedy

    @property
    def settings(self) -> list[SettingName]:
        """Those that the remedy names, the likeliest first."""
        values = self.remedy.values.values() if self.remedy else ()
        return [value for value in values if isinstance(value, SettingName)]


class UnmetRule(InputError):
    """No threshold meets the rule. `nearest` is the closest rule that one does."""

    def __init__(self, cause: str, nearest: SettingName) -> None:
        super().__init__(cause, Phrase("The nearest rule that can be met is {rule}.", rule=nearest))
        self.nearest = str(nearest.value)


class NeedsWeights(InputError):
    """The pretrained model needs a folder of weights, or leave to download them."""


def out_of_memory(remedy: Phrase | None = None) -> InputError:
    return InputError(tr("There is not enough memory for this."), remedy)
