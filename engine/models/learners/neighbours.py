"""The pictures that look most like one, as a model sees them."""

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.progress import Progress
from ...base.settings import Settings
from ...data.dataset import Dataset
from ...data.row_source import RowSource
from .catalogue import learner_called


def directions(source: RowSource, learner: str, settings: Settings, progress: Progress) -> Floats:
    """For each position, its embedding less the mean one, at length 1."""
    embed = learner_called(learner).embeddings
    assert embed is not None
    embeddings = embed(source, settings, progress)
    centred: Floats = embeddings - embeddings.mean(axis=0)
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-12)
    return centred


def nearest(dataset: Dataset, position: int, of_positions: Floats, passed_over: Ints, count: int) -> Ints:
    """Rows, the nearest first. `passed_over` are positions."""
    likeness = (of_positions @ of_positions[position])[dataset.positions]
    rows = np.flatnonzero(~np.isin(dataset.positions, [position, *passed_over]))
    found: Ints = rows[np.argsort(-likeness[rows], kind="stable")[:count]]
    return found
