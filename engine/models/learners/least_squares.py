"""Ridge regression on the one-hot classes, solved for every penalty at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...base.arrays import Floats, Ints
from .classifier import Matrix

_BLOCK = 4096


def blocks(rows: Ints) -> Iterator[Ints]:
    return (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK))


@dataclass(frozen=True, eq=False)
class Moments:
    """All that the regression needs of some rows. Those of a part can be taken from those of the whole."""

    shift: Floats  # taken from every row: near their mean, so that 32-bit sums of squares stay accurate
    sizes: Ints  # (classes,)
    sums: Floats  # (classes, features)
    squares: Floats  # (features, features)

    @classmethod
    def of(cls, X: Matrix, y: Ints, rows: Ints, shift: Floats, check: Callable[[], None]) -> Self:
        """`y` numbers the classes from 0. Rows are read a block at a time, so that memory does not grow with them."""
        classes = int(y.max()) + 1
        squares = np.zeros((len(shift), len(shift)))
        sums = np.zeros((classes, len(shift)))
        for some in blocks(rows[np.argsort(y[rows], kind="stable")]):
            check()
            block = X[some] - shift
            squares += block.T @ block
            present, starts = np.unique(y[some], return_index=True)
            sums[present] += np.add.reduceat(block, starts, dtype=float)
        return cls(shift, np.bincount(y[rows], minlength=classes), sums, squares)

    def __add__(self, other: Moments) -> Moments:
        return Moments(self.shift, self.sizes + other.sizes, self.sums + other.sums, self.squares + other.squares)

    def __sub__(self, other: Moments) -> Moments:
        return Moments(self.shift, self.sizes - other.sizes, self.sums - other.sums, self.squares - other.squares)


class Regression:
    """A row's output is the classes' `shares` of the fitted rows, plus a signal that is 0 at their centre."""

    def __init__(self, moments: Moments) -> None:
        self.rows = int(moments.sizes.sum())
        self.shares: Floats = moments.sizes / self.rows
        mean = moments.sums.sum(axis=0) / self.rows
        self.centre: Floats = moments.shift + mean
        spreads, self._axes = np.linalg.eigh(moments.squares - self.rows * np.outer(mean, mean))
        self.spreads: Floats = np.maximum(spreads, 0)
        self._targets = self._axes.T @ (moments.sums - np.outer(moments.sizes, mean)).T

    def rotated(self, features: Floats) -> Floats:
        """Along the principal axes, where a penalty only divides."""
        along_axes: Floats = (features - self.centre) @ self._axes
        return along_axes

    def signals(self, rotated: Floats, penalty: float) -> Floats:
        signals: Floats = rotated @ self._rotated_weights(penalty)
        return signals

    def weights(self, penalty: float) -> Floats:
        weights: Floats = self._axes @ self._rotated_weights(penalty)
        return weights

    def _rotated_weights(self, penalty: float) -> Floats:
        weights: Floats = self._targets / (self.spreads + penalty)[:, None]
        return weights
