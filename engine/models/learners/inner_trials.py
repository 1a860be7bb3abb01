"""What a ridge regression says of training rows when their whole group is left out of it.

A row that is judged while its copies or its patient's other rows are fitted looks easy. The penalty would then be too
small, and the probabilities too sure.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from ...base.arrays import Floats, Ints, rows_by_code
from .classifier import Matrix
from .least_squares import Moments, Regression

_MOST_JUDGED_CELLS = 200_000
_MOST_JUDGED_ROWS = 1500
_LARGEST_FOR_FORMULA = 50  # beyond it, the judged rows would hold too few groups
_INNER_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Trials:
    """Matrices have a row for each of the judged `rows`, and a column for each class."""

    whole: Regression  # of every training row
    rows: Ints
    shares: Floats  # of the classes, among the rows that were fitted in its absence
    signals: Callable[[float], Floats]  # by penalty


def inner_trials(X: Matrix, y: Ints, groups: Ints, check: Callable[[], None]) -> Trials:
    """`y` and `groups` number the classes and the groups from 0, with no gaps."""
    most = min(_MOST_JUDGED_ROWS, max(_MOST_JUDGED_CELLS // (int(y.max()) + 1), 100))
    sizes = np.bincount(groups)
    if len(sizes) == 1:
        whole = Regression(Moments.of(X, y, np.arange(len(y)), X[np.arange(len(y))[:most]].mean(axis=0), check))
        nothing = np.empty((0, len(whole.shares)))
        return Trials(whole, np.empty(0, np.intp), nothing, lambda penalty: nothing)
    if sizes.max() <= _LARGEST_FOR_FORMULA:
        return _by_formula(X, y, groups, most, check)
    return _by_inner_folds(X, y, groups, most, check)


def _by_formula(X: Matrix, y: Ints, groups: Ints, most: int, check: Callable[[], None]) -> Trials:
    """Without a group, its residuals are (I − H)⁻¹ times those with it, where H is its block of the hat matrix."""
    batches = _drawn_groups(groups, most)
    judged = np.concatenate([batch.ravel() for batch in batches])
    sample = X[judged]
    moments = Moments.of(X, y, np.arange(len(y)), sample.mean(axis=0), check)
    whole = Regression(moments)
    rotated = whole.rotated(sample)
    one_hot = y[judged, None] == np.arange(len(whole.shares))
    ends = np.cumsum([batch.size for batch in batches])

    def by_group(matrix: np.ndarray) -> list[Floats]:
        """For each batch, of shape (groups, rows of one, columns)."""
        parts = np.split(matrix, ends[:-1])
        return [part.reshape(*batch.shape, -1) for part, batch in zip(parts, batches, strict=True)]

    others = np.concatenate([(moments.sizes - own.sum(axis=1)).repeat(own.shape[1], 0) for own in by_group(one_hot)])
    shares = others / others.sum(axis=1, keepdims=True)

    def signals(penalty: float) -> Floats:
        check()
        residuals = one_hot - whole.shares - whole.signals(rotated, penalty)
        left_out = []
        for own, fitted in zip(by_group(rotated), by_group(residuals), strict=True):
            hat = (own / (whole.spreads + penalty)) @ own.mT + 1 / whole.rows
            left_out.append(
                np.linalg.solve((1 + 1e-9) * np.eye(own.shape[1]) - hat, fitted).reshape(-1, len(one_hot.T))
            )
        found: Floats = one_hot - np.concatenate(left_out) - shares
        return found

    return Trials(whole, judged, shares, signals)


def _drawn_groups(groups: Ints, most: int) -> list[Ints]:
    """Whole groups of up to `most` rows in all. For each size, a matrix with one group's rows in each line."""
    order, bounds = rows_by_code(groups, int(groups.max()) + 1)
    sizes = np.diff(bounds)
    drawn = np.random.default_rng(0).permutation(len(sizes))
    drawn = drawn[np.cumsum(sizes[drawn]) <= most]
    return [order[bounds[drawn[sizes[drawn] == size], None] + np.arange(size)] for size in np.unique(sizes[drawn])]


def _by_inner_folds(X: Matrix, y: Ints, groups: Ints, most: int, check: Callable[[], None]) -> Trials:
    fold = _dealt_by_class(y, groups)
    judged = np.random.default_rng(0).permutation(len(y))[:most]
    judged = judged[np.argsort(fold[judged], kind="stable")]
    sample = X[judged]
    parts = [Moments.of(X, y, np.flatnonzero(fold == each), sample.mean(axis=0), check) for each in np.unique(fold)]
    moments = reduce(add, parts)
    fits = []
    for each, part in enumerate(parts):
        check()
        without = Regression(moments - part)
        fits.append((without, without.rotated(sample[fold[judged] == each])))

    def signals(penalty: float) -> Floats:
        check()
        return np.concatenate([without.signals(rotated, penalty) for without, rotated in fits])

    shares = np.array([without.shares for without, _ in fits])[fold[judged]]
    return Trials(Regression(moments), judged, shares, signals)


def _dealt_by_class(y: Ints, groups: Ints) -> Ints:
    """Each row's inner fold. Groups are dealt class by class, so that a class of two groups is in two folds."""
    first_rows = np.unique(groups, return_index=True)[1]
    turn = np.argsort(np.lexsort((np.bincount(groups), y[first_rows])))
    fold: Ints = turn[groups] % _INNER_FOLDS
    return fold
