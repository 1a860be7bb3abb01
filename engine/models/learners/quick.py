"""The default model: a ridge classifier on a radial kernel over the descriptors."""

from typing import Self

import numpy as np

from ...base.arrays import Floats, Ints
from .classifier import LazyRows, Matrix
from .descriptors import evenly_weighted
from .ridge import Ridge

_LANDMARKS = 800  # beyond this many images the kernel is approximated, so that time stays linear
_GAMMA = 0.15
_MOST_FOR_SCALES = 4000


class KernelRidge:
    def __init__(self, ridge: Ridge) -> None:
        self._ridge = ridge

    def fit(self, X: Matrix, y: Ints) -> Self:
        drawn = np.random.default_rng(0).permutation(len(X))
        self._centre, self._scales = evenly_weighted(X[drawn[:_MOST_FOR_SCALES]])
        self._landmarks = self._scaled(X[drawn[:_LANDMARKS]])
        self._lengths = np.square(self._landmarks).sum(axis=1)
        among_landmarks = self._kernel(self._landmarks).astype(float) + 1e-4 * np.eye(len(self._landmarks))
        self._whitening = np.linalg.inv(np.linalg.cholesky(among_landmarks)).T.astype(np.float32)
        self._ridge.fit(self._mapped(X), y)
        self.classes_ = self._ridge.classes_
        return self

    def predict_proba(self, X: Matrix) -> Floats:
        return self._ridge.predict_proba(self._mapped(X))

    def _scaled(self, descriptors: Floats) -> Floats:
        return (descriptors - self._centre) * self._scales

    def _kernel(self, points: Floats) -> Floats:
        near: Floats = 2 * points @ self._landmarks.T
        near -= self._lengths
        near -= np.square(points).sum(axis=1, keepdims=True)
        near *= _GAMMA
        np.exp(near, out=near)
        return near

    def _mapped(self, X: Matrix) -> LazyRows:
        """Nyström's map: products of these features approximate the kernel."""
        return LazyRows(lambda rows: self._kernel(self._scaled(X[rows])) @ self._whitening, np.arange(len(X)))
