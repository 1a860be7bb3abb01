"""Scoring by distance, for sets that have only good pictures to train on."""

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...base.formatting import either, quoted
from ...base.progress import Progress
from ...base.score_axis import Direction
from ...base.settings import Settings, named
from ...base.translation import Phrase, tr
from ...data.scores import Model, OneScore, ScoreKind
from ...folds.folding import Folding
from .catalogue import LEARNERS, learner_called

_BLOCK_CELLS = 1 << 22


def distance_model(folding: Folding, normal: int, name: str, settings: Settings, progress: Progress) -> Model:
    """`normal` is the class of all the training rows. Their own scores are 0."""
    dataset = folding.dataset
    embed = learner_called(name).embeddings
    if embed is None:
        cause = tr(
            "{folder} has only {name} to train on, from which {model} can learn nothing.",
            folder=dataset.name,
            name=quoted(dataset.classes[normal]),
            model=name,
        )
        embedders = either([key for key, learner in LEARNERS.items() if learner.embeddings])
        raise InputError(cause, Phrase("Set {setting} to {models}.", setting=named("image_models"), models=embedders))
    embeddings = embed(dataset.source, settings, progress)
    train = folding.split.train_rows(0)
    scored = np.setdiff1d(np.arange(len(dataset)), train)
    values = np.zeros(len(dataset))
    values[scored] = nearest_distances(embeddings, dataset.positions[scored], dataset.positions[train], progress)
    unusual = 1 - normal
    return Model(
        name, None, OneScore("anomaly score", values, ScoreKind.OTHER, Direction.HIGHER, unusual, 2), unusual
    )  # not for users


def nearest_distances(points: Floats, rows: Ints, among: Ints, progress: Progress) -> Floats:
    """From each of `rows` to the nearest of the rows `among`."""
    known = points[among].astype(np.float64)  # the distances are small beside the lengths
    lengths = np.square(known).sum(axis=1)
    distances = np.empty(len(rows))
    step = max(_BLOCK_CELLS // len(known), 1)
    for start in range(0, len(rows), step):
        progress(tr("Measuring distances"), start / len(rows))
        block = points[rows[start : start + step]].astype(np.float64)
        nearest = (lengths - 2 * block @ known.T).argmin(axis=1)
        distances[start : start + step] = np.linalg.norm(block - known[nearest], axis=1)
    return distances
