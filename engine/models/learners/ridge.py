"""A linear classifier in closed form, which needs no iterations and no import of scikit-learn.

Ridge regression on the one-hot classes. Its penalty and its softmax's sharpness are chosen on the training rows alone,
by leaving out one group of them at a time.
"""

from collections.abc import Callable
from typing import Self

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from .classifier import Matrix
from .inner_trials import inner_trials
from .least_squares import blocks

_PENALTIES = np.geomspace(1e-3, 30, 10)  # in units of the features' mean variance
_UNTRIED_PENALTY = 1.0
# Of the logits. With little to learn, a fold is sharpest when it tests the rows that it gets wrong, as they are then
# missing from its tuning. Were the other folds nearly flat, those rows would lead the pooled ranking.
_LEAST_SPREAD = 0.25


class Ridge:
    """`check` may raise to cancel. `groups` and `priors` are those of `FitContext`."""

    def __init__(
        self, check: Callable[[], None] = lambda: None, groups: Ints | None = None, priors: Floats | None = None
    ) -> None:
        self.check = check
        self.groups = groups
        self.priors = priors

    def fit(self, X: Matrix, y: Ints) -> Self:
        classes, y = np.unique(y, return_inverse=True)
        groups = np.arange(len(y)) if self.groups is None else np.unique(self.groups, return_inverse=True)[1]
        trials = inner_trials(X, y, groups, self.check)
        whole = trials.whole
        unit = float(whole.spreads.mean()) + 1e-12
        one_hot = y[trials.rows, None] == np.arange(len(classes))
        is_telling = trials.shares[one_hot] > 0  # a class of one group cannot be learnt without it
        if is_telling.any():
            one_hot = one_hot[is_telling]
            departures = one_hot - trials.shares[is_telling]
            tried = ((penalty, trials.signals(penalty)[is_telling]) for penalty in (_PENALTIES * unit).tolist())
            penalty, signals = min(tried, key=lambda trial: np.square(trial[1] - departures).sum())
            # As in discriminant analysis, the border lies midway between the classes' mean signals, less the priors.
            reach = float(np.clip((signals * departures).sum() / (np.square(departures).sum() + 1e-12), 0, 1))
            midway = reach * whole.shares
            # Among many classes the regression itself favours the common ones, as far as its signals reach.
            prior_weight = 1 - reach * (1 - 2 / len(classes))
            judged_groups = len(np.unique(groups[trials.rows[is_telling]]))
            sharpness = _sharpness(signals + midway, prior_weight * np.log(whole.shares), one_hot, judged_groups)
            sharpness = max(sharpness, _LEAST_SPREAD / (float(signals.std()) + 1e-4))
        else:
            penalty = _UNTRIED_PENALTY * unit
            midway = np.zeros(len(classes))
            prior_weight = 1
            sharpness = len(classes)  # so that, near chance, a signal is a change of probability
        self.classes_: Ints = classes
        self.centre_ = whole.centre
        self.weights_ = sharpness * whole.weights(penalty)
        priors = whole.shares if self.priors is None else self.priors[classes]
        self.offsets_ = sharpness * midway + prior_weight * np.log(priors)
        return self

    def predict_proba(self, X: Matrix) -> Floats:
        logits = [(X[rows] - self.centre_) @ self.weights_ + self.offsets_ for rows in blocks(np.arange(len(X)))]
        return np.exp(_log_softmax(np.concatenate(logits)))


def _log_softmax(logits: Floats) -> Floats:
    behind = logits - logits.max(axis=1, keepdims=True)
    logs: Floats = behind - np.log(np.exp(behind).sum(axis=1, keepdims=True))
    return logs


def _sharpness(evidence: Floats, log_priors: Floats, one_hot: Bools, groups: int) -> float:
    """The factor with the least log loss.

    As in Platt's scaling, the truth is softened so that the factor stays finite: the more, the fewer `groups` show it.
    """
    soft = (one_hot * groups + 1 / one_hot.shape[1]) / (groups + 1)
    low, high = 0.0, 10.0  # as powers of two
    for _ in range(10):
        middle = (low + high) / 2
        slope = ((np.exp(_log_softmax(2**middle * evidence + log_priors)) - soft) * evidence).sum()
        if slope > 0:
            high = middle
        else:
            low = middle
    return float(2**low)
