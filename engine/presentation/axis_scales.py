"""How rates are spread along an axis, and where its marks go. `least` is the smallest rate that the rows can show."""

import math
from statistics import NormalDist

import numpy as np

from ..base.arrays import Floats

Ticks = list[tuple[float, str]]
_NORMAL = NormalDist()
_ZERO = 0.4  # a rate of 0 is drawn at this share of the least one


class AxisScale:
    """Linear."""

    def place(self, rates: Floats, least: float) -> Floats:
        return rates

    def rate(self, place: float) -> float:
        return place

    def ticks(self, low: float, high: float, least: float, room: int) -> Ticks | None:
        """At most about `room` of them; `None` leaves them to the plot."""
        return None


class _Stretched(AxisScale):
    """Marked at round rates: the powers of ten, then 5 and 2 times those, then any that have room."""

    highest_mark = 1.0
    more_marks: tuple[float, ...] = ()

    def ticks(self, low: float, high: float, least: float, room: int) -> Ticks:
        powers = range(0, math.floor(math.log10(least)) - 1, -1)
        digit_sets = [[1], [5], [2]]
        if high - low < 1.5:
            digit_sets.append([3, 4, 6, 7, 8, 9])
        marks = [float(f"{digit}e{power}") for digits in digit_sets for power in powers for digit in digits]
        rates = [rate for rate in [*marks, *self.more_marks] if least <= rate <= self.highest_mark]
        rates.append(0)
        if sum(self.rate(low) <= rate <= self.rate(high) for rate in rates) < 2:  # zoomed in between them
            rates += map(self.rate, np.linspace(low, high, 5)[1:-1].tolist())
        chosen: Ticks = []
        for rate, place in zip(rates, self.place(np.array(rates), least).tolist(), strict=True):
            if low <= place <= high and all(abs(place - at) * room > high - low for at, _ in chosen):
                chosen.append((place, np.format_float_positional(100 * rate, 4, fractional=False, trim="-")))
        return chosen


class LogScale(_Stretched):
    def place(self, rates: Floats, least: float) -> Floats:
        return np.log10(np.maximum(rates, _ZERO * least))

    def rate(self, place: float) -> float:
        return 10**place


class ProbitScale(_Stretched):
    """On two such axes, normally distributed scores give a straight line."""

    highest_mark = 0.999
    more_marks = 0.9, 0.99, 0.999

    def place(self, rates: Floats, least: float) -> Floats:
        inside = np.clip(np.nan_to_num(rates), _ZERO * least, 1 - _ZERO * least)
        return np.where(np.isnan(rates), np.nan, np.vectorize(_NORMAL.inv_cdf, otypes=[float])(inside))

    def rate(self, place: float) -> float:
        return _NORMAL.cdf(place)
