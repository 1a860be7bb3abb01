"""The link between the score that people see and the key by which rows are ranked.

Inside the engine a higher key is always more positive, and a row is accepted when `key >= cut`.
Directions, `1 − p` and softmax probabilities differ only in how a threshold becomes a cut.
"""

import math
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from enum import Enum, StrEnum, auto
from typing import Any

import numpy as np

from .arrays import Floats
from .errors import InputError
from .translation import tr

# The cut that accepts nothing: no key is >= NaN, and NumPy's searches place NaN last.
NOTHING = math.nan

EXACT = Context(prec=700, Emin=MIN_EMIN, Emax=MAX_EMAX)  # holds the sum of any two doubles
_ROUNDED = Context(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX)
_INFINITY = Decimal("Infinity")


def exact_threshold(threshold: float | Decimal) -> Decimal:
    """A float becomes the decimal that Python prints for it."""
    exact = threshold if isinstance(threshold, Decimal) else Decimal(repr(float(threshold)))
    if exact.is_nan():
        raise InputError(tr("The threshold is not a number."))
    return exact


class Direction(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"

    @property
    def comparison(self) -> str:
        return ">=" if self is Direction.HIGHER else "<"

    @property
    def opposite(self) -> Direction:
        return Direction.LOWER if self is Direction.HIGHER else Direction.HIGHER


class ScoreScale(Enum):
    """How a stored value is shown. Decimals keep apart what doubles would round to 1."""

    PLAIN = auto()
    COMPLEMENT = auto()  # stores −p, shows 1 − p
    PROBABILITY = auto()  # stores log-odds, shows the probability

    def shown(self, value: Decimal) -> Decimal:
        if self is ScoreScale.PLAIN:
            return value
        if self is ScoreScale.COMPLEMENT:
            return EXACT.add(1, value)
        odds = _ROUNDED.exp(value.copy_abs().copy_negate())
        smaller = _ROUNDED.divide(odds, _ROUNDED.add(1, odds))
        return smaller if value < 0 else EXACT.subtract(1, smaller)

    def stored(self, shown: Decimal) -> Decimal:
        if self is ScoreScale.PLAIN:
            return shown
        if self is ScoreScale.COMPLEMENT:
            return EXACT.subtract(shown, 1)
        if not 0 < shown < 1:
            return _INFINITY if shown >= 1 else -_INFINITY
        return _ROUNDED.ln(_ROUNDED.divide(shown, EXACT.subtract(1, shown)))


@dataclass(frozen=True)
class ScoreAxis:
    direction: Direction = Direction.HIGHER
    scale: ScoreScale = ScoreScale.PLAIN
    precision: type[np.floating[Any]] = np.float64

    def keys(self, values: Floats) -> Floats:
        return values if self.direction is Direction.HIGHER else -values

    @property
    def accept_nothing(self) -> Decimal:
        """Infinite thresholds stand for the two ends of the curve."""
        return _INFINITY if self.direction is Direction.HIGHER else -_INFINITY

    def cut(self, threshold: Decimal) -> np.floating[Any]:
        """The lowest key that `threshold` accepts."""
        if threshold.is_infinite():
            return self.precision(NOTHING if threshold == self.accept_nothing else -math.inf)
        with np.errstate(over="ignore"):
            value = self.precision(float(self.scale.stored(threshold)))
            if self.direction is Direction.HIGHER:
                return value
            cut: np.floating[Any] = np.nextafter(-value, self.precision(math.inf))
        return cut

    def shown_values(self, values: Floats) -> Floats:
        """Stored values as people see them, to the nearest float."""
        if self.scale is ScoreScale.PROBABILITY:
            return np.exp(-np.logaddexp(0, -values))
        return 1 + values if self.scale is ScoreScale.COMPLEMENT else values

    def shown(self, key: float) -> Decimal:
        """The score that has this key."""
        value = float(key if self.direction is Direction.HIGHER else -key)
        return self.scale.shown(Decimal(repr(value)))
