"""A linear classifier in closed form, which needs no iterations and no import of scikit-learn.

Ridge regression on the one-hot classes. Leaving one training row out is then a formula, so the penalty and the
softmax's sharpness are chosen on the training rows alone.
"""

from collections.abc import Callable, Iterator
from typing import Self

import numpy as np

from ...base.arrays import Floats, Ints
from .classifier import Matrix

_BLOCK = 4096
_MOST_JUDGED_CELLS = 200_000
_MOST_JUDGED_ROWS = 1500
_PENALTIES = np.geomspace(1e-3, 30, 10)  # in units of the features' mean variance


def _blocks(rows: Ints) -> Iterator[Ints]:
    return (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK))


class Ridge:
    """It takes rows a block at a time, so that memory does not grow with them. `check` may raise to cancel."""

    def __init__(self, check: Callable[[], None] = lambda: None) -> None:
        self.check = check

    def fit(self, X: Matrix, y: Ints) -> Self:
        classes, sizes = np.unique(y, return_counts=True)
        most = min(_MOST_JUDGED_ROWS, max(_MOST_JUDGED_CELLS // len(classes), 100))
        judged = np.random.default_rng(0).permutation(len(y))[:most]
        sample = X[judged]
        shift = sample.mean(axis=0)  # near the mean, so that 32-bit sums of squares stay accurate
        squares = np.zeros((len(shift), len(shift)))
        sums = np.zeros((len(classes), len(shift)))
        for rows in _blocks(np.argsort(y, kind="stable")):
            self.check()
            block = X[rows] - shift
            squares += block.T @ block
            present, starts = np.unique(y[rows], return_index=True)
            sums[classes.searchsorted(present)] += np.add.reduceat(block, starts, dtype=float)
        mean = sums.sum(axis=0) / len(y)
        priors = sizes / len(y)
        spreads, axes = np.linalg.eigh(squares - len(y) * np.outer(mean, mean))
        spreads = np.maximum(spreads, 0)
        targets = axes.T @ (sums - np.outer(sizes, mean)).T
        rotated = (sample - shift - mean) @ axes
        one_hot = y[judged, None] == classes

        def left_out(penalty: float) -> Floats:
            self.check()
            scaled = rotated / (spreads + penalty)
            leverage = np.einsum("ij,ij->i", scaled, rotated) + 1 / len(y)
            outputs: Floats = one_hot - (one_hot - priors - scaled @ targets) / np.maximum(1 - leverage, 1e-9)[:, None]
            return outputs

        trials = ((penalty, left_out(penalty)) for penalty in _PENALTIES * (spreads.mean() + 1e-12))
        penalty, outputs = min(trials, key=lambda trial: np.square(trial[1] - one_hot).sum())
        sharpness = _sharpness(outputs, one_hot)
        self.classes_: Ints = classes
        self.centre_ = shift + mean
        self.weights_ = sharpness * axes @ (targets / (spreads + penalty)[:, None])
        self.offsets_ = sharpness * priors
        return self

    def predict_proba(self, X: Matrix) -> Floats:
        logits = [(X[rows] - self.centre_) @ self.weights_ + self.offsets_ for rows in _blocks(np.arange(len(X)))]
        return np.exp(_log_softmax(np.concatenate(logits)))


def _log_softmax(logits: Floats) -> Floats:
    behind = logits - logits.max(axis=1, keepdims=True)
    logs: Floats = behind - np.log(np.exp(behind).sum(axis=1, keepdims=True))
    return logs


def _sharpness(outputs: Floats, one_hot: np.ndarray) -> float:
    """The factor with the least log loss. As in Platt's scaling, the truth is softened so that it stays finite."""
    soft = (one_hot * len(one_hot) + 1 / one_hot.shape[1]) / (len(one_hot) + 1)
    low, high = 0.0, 10.0  # as powers of two
    for _ in range(10):
        middle = (low + high) / 2
        slope = ((np.exp(_log_softmax(2**middle * outputs)) - soft) * outputs).sum()
        if slope > 0:
            high = middle
        else:
            low = middle
    return float(2**low)
