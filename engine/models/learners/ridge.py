"""A linear classifier in closed form, which needs no iterations and no import of scikit-learn.

Ridge regression on the one-hot classes. Leaving one training row out is then a formula, so the penalty and the
softmax's sharpness are chosen on the training rows alone.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints

Features = Callable[[Ints], Floats]

_BLOCK = 4096
_MOST_JUDGED_CELLS, _MOST_JUDGED_ROWS = 200_000, 1500
_PENALTIES = np.geomspace(1e-3, 30, 10)  # in units of the features' mean variance


def _blocks(rows: Ints) -> Iterator[Ints]:
    return (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK))


@dataclass(frozen=True, eq=False)
class Ridge:
    seen: Ints  # the classes that it was trained on
    centre: Floats
    weights: Floats
    offsets: Floats

    @classmethod
    def fit(cls, features: Features, truth: Ints, train: Ints, check: Callable[[], None]) -> "Ridge":
        """`features` makes them for some rows, a block at a time, so that memory does not grow with the rows."""
        seen, sizes = np.unique(truth[train], return_counts=True)
        most = min(_MOST_JUDGED_ROWS, max(_MOST_JUDGED_CELLS // len(seen), 100))
        judged = train[np.random.default_rng(0).permutation(len(train))[:most]]
        sample = features(judged)
        shift = sample.mean(axis=0)  # near the mean, so that 32-bit sums of squares stay accurate
        squares, sums = np.zeros((len(shift), len(shift))), np.zeros((len(seen), len(shift)))
        for rows in _blocks(train[np.argsort(truth[train], kind="stable")]):
            check()
            block = features(rows) - shift
            squares += block.T @ block
            classes, starts = np.unique(truth[rows], return_index=True)
            sums[seen.searchsorted(classes)] += np.add.reduceat(block, starts, dtype=float)
        mean, priors = sums.sum(axis=0) / len(train), sizes / len(train)
        spreads, axes = np.linalg.eigh(squares - len(train) * np.outer(mean, mean))
        spreads, targets = np.maximum(spreads, 0), axes.T @ (sums - np.outer(sizes, mean)).T
        turned, wanted = (sample - shift - mean) @ axes, truth[judged, None] == seen

        def left_out(penalty: float) -> Floats:
            check()
            scaled = turned / (spreads + penalty)
            leverage = np.einsum("ij,ij->i", scaled, turned) + 1 / len(train)
            outputs: Floats = wanted - (wanted - priors - scaled @ targets) / np.maximum(1 - leverage, 1e-9)[:, None]
            return outputs

        tried = ((penalty, left_out(penalty)) for penalty in _PENALTIES * (spreads.mean() + 1e-12))
        penalty, outputs = min(tried, key=lambda each: np.square(each[1] - wanted).sum())
        sharpness = _sharpness(outputs, wanted)
        return cls(seen, shift + mean, sharpness * axes @ (targets / (spreads + penalty)[:, None]), sharpness * priors)

    def probabilities(self, features: Features, rows: Ints, classes: int) -> Floats:
        """Of shape (classes, rows). A class that was never trained on keeps 0."""
        logits = [(features(block) - self.centre) @ self.weights + self.offsets for block in _blocks(rows)]
        found = np.zeros((classes, len(rows)))
        found[self.seen] = np.exp(_log_softmax(np.concatenate(logits))).T
        return found


def _log_softmax(logits: Floats) -> Floats:
    behind = logits - logits.max(axis=1, keepdims=True)
    logs: Floats = behind - np.log(np.exp(behind).sum(axis=1, keepdims=True))
    return logs


def _sharpness(outputs: Floats, wanted: np.ndarray) -> float:
    """The factor with the least log loss. As in Platt's scaling, the truth is softened so that it stays finite."""
    soft = (wanted * len(wanted) + 1 / wanted.shape[1]) / (len(wanted) + 1)
    low, high = 0.0, 10.0  # as powers of two
    for _ in range(10):
        middle = (low + high) / 2
        slope = ((np.exp(_log_softmax(2**middle * outputs)) - soft) * outputs).sum()
        low, high = (low, middle) if slope > 0 else (middle, high)
    return float(2**low)
