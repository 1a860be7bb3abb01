"""Writing a point of the curve as the shortest decimal that gives exactly its counts."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal, localcontext

import numpy as np

from ..base.score_axis import EXACT, Direction
from ..metrics.sorted_scores import SortedScores


def shortest_threshold(curve: SortedScores, cut: float) -> Decimal:
    """Fewest decimal places, then fewest digits, then nearest the middle of the gap between scores.

    It is infinite where no number can do: to accept nothing, or to accept an infinitely negative row.
    """
    axis = curve.axis
    rejected, accepted = curve.gap_at(cut)
    if accepted is None and not len(curve.positives):
        accepted = _just_past_negatives(curve)
    if accepted is None:
        return axis.accept_nothing
    if accepted == -np.inf:
        return -axis.accept_nothing
    if rejected is None:
        rejected = -np.inf

    axes = [axis]
    with np.errstate(over="ignore"):
        if all(float(np.float32(key)) == key for key in (rejected, accepted)):
            # Such scores probably come from 32-bit code, which will round the threshold too.
            axes = [replace(axis, precision=precision) for precision in (np.float32, np.float64)]

    with localcontext(EXACT):
        low, high = sorted([axis.shown(rejected), axis.shown(accepted)])
        for candidate in _shortest_first(low, high):
            if all(rejected < float(each.cut(candidate)) <= accepted for each in axes):
                return candidate + 0  # drops the sign of -0
    # The scores are neighbouring doubles, so only one of them can separate the two.
    return axis.shown(accepted if axis.direction is Direction.HIGHER else rejected)


def _just_past_negatives(curve: SortedScores) -> float | None:
    """Where no positive bounds the gap, it is as wide as the negatives' mean spacing, to leave room for positives."""
    count = len(curve.negatives)
    lowest = float(curve.negatives[int(curve.negatives.searchsorted(-np.inf, "right")) % count])
    highest = float(curve.negatives[count - 1])
    spacing = (highest - lowest or abs(highest) or 1) / count
    past = highest + max(spacing, abs(highest) * float(np.finfo(curve.axis.precision).eps))
    return past if math.isfinite(past) else None


def _shortest_first(low: Decimal, high: Decimal) -> Iterator[Decimal]:
    """Decimals from `low` to `high`, from the coarsest grid down to one far finer than the gap."""
    if low.is_infinite() and high.is_infinite():
        low, high = Decimal(-1), Decimal(1)
    elif low.is_infinite():
        low = high - max(Decimal(1), abs(high) / 10)
    elif high.is_infinite():
        high = low + max(Decimal(1), abs(low) / 10)
    middle = (low + high) / 2
    coarsest = max(middle.adjusted(), 0) if middle else 0
    for exponent in range(coarsest, min((high - low).adjusted(), 0) - 3, -1):
        grid = Decimal(1).scaleb(exponent)
        around = [middle.quantize(grid, rounding) for rounding in (ROUND_FLOOR, ROUND_CEILING)]
        yield from sorted((each for each in around if low <= each <= high), key=lambda each: abs(each - middle))
