"""What a notice is, and how a kind of notice is declared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any

from ..settings import Changes
from ..translation import Phrase


@dataclass(frozen=True)
class Fix:
    """A change of settings that deals with a notice: a button in the window, and options on the command line."""

    label: Phrase
    changes: Changes


@dataclass(frozen=True)
class Notice:
    code: str
    values: Mapping[str, Any]
    fix: Fix | None = None

    @property
    def text(self) -> str:
        """Saved format 1 kept only the text."""
        return self.values.get("text") or KINDS[self.code].word(**self.values)

    @property
    def is_warning(self) -> bool:
        return KINDS[self.code].is_warning

    def offering(self, fix: Fix | None) -> Notice:
        return replace(self, fix=fix)


@dataclass(frozen=True)
class NoticeKind[**Values]:
    """Called with the values that `word` takes, it gives the notice."""

    code: str
    word: Callable[Values, str]
    is_warning: bool

    def __call__(self, *placed: Values.args, **named: Values.kwargs) -> Notice:
        return Notice(self.code, signature(self.word).bind(*placed, **named).arguments)


KINDS: dict[str, NoticeKind[...]] = {}


def _declare[**Values](word: Callable[Values, str], *, is_warning: bool) -> NoticeKind[Values]:
    """The function's name is the code."""
    kind = NoticeKind(word.__name__, word, is_warning)
    KINDS[kind.code] = kind
    return kind


def warning[**Values](word: Callable[Values, str]) -> NoticeKind[Values]:
    return _declare(word, is_warning=True)


def note[**Values](word: Callable[Values, str]) -> NoticeKind[Values]:
    return _declare(word, is_warning=False)


def each_once(notices: Sequence[Notice]) -> list[Notice]:
    return [notice for index, notice in enumerate(notices) if notice not in notices[:index]]
