"""The built-in model: logistic regression on a radial kernel over the descriptors."""

import warnings
from collections.abc import Callable

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression

from ..arrays import Floats, Ints

NAME = "quick"

_LANDMARKS = 600  # beyond this many images the kernel is approximated, so that time stays linear
_GAMMA = 0.15
# Stretching the features by 10 equals a penalty 100 times weaker, whose option scikit-learn 1.10 renames.
_STRETCH = 10
_ROUNDS, _STEPS_PER_ROUND = 4, 40

# Stopping after a fixed number of steps is intended, and few images to a class are no sign of regression.
_EXPECTED_WARNINGS = ((ConvergenceWarning, ""), (UserWarning, "The number of unique classes"))


def train_and_score(
    descriptors: list[Floats], truth: Ints, classes: int, train: Ints, scored: Ints, check: Callable[[], None]
) -> Floats:
    """Probabilities of shape (classes, scored rows). Everything fitted, scaling too, sees `train` alone.

    `check` is called now and then, and may raise to cancel.
    """
    probabilities = np.zeros((classes, len(scored)))
    seen = np.unique(truth[train])
    if len(seen) == 1:
        probabilities[seen] = 1
        return probabilities

    # Each kind of descriptor gets the same total variance.
    scales = [np.float32(1 / (np.sqrt(kind[train].var(axis=0).sum()) + 1e-4)) for kind in descriptors]

    def features(rows: Ints) -> Floats:
        return np.hstack([kind[rows] * scale for kind, scale in zip(descriptors, scales, strict=True)])

    kernel = Nystroem(gamma=_GAMMA, n_components=min(_LANDMARKS, len(train)), random_state=0)
    mapped = kernel.fit_transform(features(train))
    centre = mapped.mean(axis=0)
    mapped = (mapped - centre) * _STRETCH
    classifier = LogisticRegression(max_iter=_STEPS_PER_ROUND, warm_start=True)
    with warnings.catch_warnings():
        for category, message in _EXPECTED_WARNINGS:
            warnings.filterwarnings("ignore", message, category)
        for _ in range(_ROUNDS):
            check()
            if classifier.fit(mapped, truth[train]).n_iter_.max() < _STEPS_PER_ROUND:
                break
    # In 64 bits, so that confident probabilities do not tie at 1. A class never trained on keeps 0.
    unseen = (kernel.transform(features(scored)) - centre).astype(float) * _STRETCH
    probabilities[seen] = classifier.predict_proba(unseen).T
    return probabilities
