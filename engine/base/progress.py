"""The one callback through which long work reports progress and is cancelled."""

from collections.abc import Callable
from dataclasses import dataclass

# Called with what is being done and the fraction finished, if known. It cancels by raising Cancelled.
Progress = Callable[[str, float | None], None]


@dataclass(frozen=True)
class Activity:
    """What was last reported."""

    task: str
    fraction: float | None


class Cancelled(Exception):
    """The work is no longer wanted."""


def silent(task: str, fraction: float | None) -> None:
    """Report nothing and never cancel."""
