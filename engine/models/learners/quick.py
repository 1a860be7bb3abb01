"""The default model: a ridge classifier on a radial kernel over the descriptors."""

import numpy as np

from ...base.arrays import Floats, Ints
from .descriptors import evenly_weighted
from .ridge import Ridge
from .task import Task

_LANDMARKS = 800  # beyond this many images the kernel is approximated, so that time stays linear
_GAMMA = 0.15
_MOST_FOR_SCALES = 4000


def train_and_score(task: Task) -> Floats:
    descriptors, train = task.features, task.train
    drawn = np.random.default_rng(0).permutation(train)
    centre, scales = evenly_weighted(descriptors[drawn[:_MOST_FOR_SCALES]])
    landmarks = (descriptors[drawn[:_LANDMARKS]] - centre) * scales
    lengths = np.square(landmarks).sum(axis=1)

    def kernel(points: Floats) -> Floats:
        near: Floats = 2 * points @ landmarks.T
        near -= lengths
        near -= np.square(points).sum(axis=1, keepdims=True)
        near *= _GAMMA
        np.exp(near, out=near)
        return near

    # Nyström's map: products of these features approximate the kernel.
    own = kernel(landmarks).astype(float) + 1e-4 * np.eye(len(landmarks))
    whitening = np.linalg.inv(np.linalg.cholesky(own)).T.astype(np.float32)

    def features(rows: Ints) -> Floats:
        return kernel((descriptors[rows] - centre) * scales) @ whitening

    return Ridge.fit(features, task.truth, train, task.check).probabilities(features, task.scored, task.classes)
