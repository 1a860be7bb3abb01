"""One fit: what a model is given, and what it reports on the way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ...base.arrays import Ints
from ...base.settings import Settings


class Epoch(NamedTuple):
    loss: float
    accuracy: float
    validation_loss: float
    validation_accuracy: float


@dataclass(frozen=True, eq=False)
class Task:
    """The result is probabilities of shape (classes, scored rows). Everything fitted sees `train` alone."""

    features: NDArray[Any]
    truth: Ints
    classes: int
    train: Ints
    scored: Ints
    watched: Ints  # the scored rows on which epochs are judged
    settings: Settings
    check: Callable[[], None]  # to be called often; it may raise to cancel
    on_epoch: Callable[[Epoch], None]
