"""The pictures that look most like one, as a model sees them."""

from dataclasses import replace

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...base.progress import Progress
from ...base.settings import Settings
from ...base.translation import tr
from ...data.dataset import Dataset
from ...data.row_source import RowSource
from .catalogue import learner_called


def directions(dataset: Dataset, learner: str, settings: Settings, progress: Progress) -> Floats:
    """For each position, its embedding less the mean one, at length 1. NaN where it has no picture."""
    embed = learner_called(learner).embeddings
    assert embed is not None
    if dataset.source.has_row_files:
        return _unit_offsets(embed(dataset.source, settings, progress))
    folder, positions, places = _pictures_of_rows(dataset, progress)
    of_pictures = _unit_offsets(embed(folder, settings, progress))
    found = np.full((dataset.positions.max() + 1, of_pictures.shape[1]), np.nan, of_pictures.dtype)
    found[positions] = of_pictures[places]
    return found


def _unit_offsets(embeddings: Floats) -> Floats:
    centred: Floats = embeddings - embeddings.mean(axis=0)
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-12)
    return centred


def _pictures_of_rows(dataset: Dataset, progress: Progress) -> tuple[RowSource, Ints, Ints]:
    """For predictions that were joined to a folder: its readable pictures, and which positions show which of them."""
    from ...reading.images.pictured_table import PicturedTable

    source = dataset.source
    assert isinstance(source, PicturedTable)
    shown = source.picture_of_row[dataset.positions]
    pictures = np.unique(shown[shown >= 0])
    scan = replace(source.pictures.take(pictures), stamps=None).scan(progress)
    readable = np.delete(pictures, list(scan.faults))
    if not len(readable):
        raise InputError(tr("The pictures can no longer be read."))
    has_picture = np.isin(shown, readable)
    return scan.readable, dataset.positions[has_picture], readable.searchsorted(shown[has_picture])


def nearest(dataset: Dataset, position: int, of_positions: Floats, passed_over: Ints, count: int) -> Ints:
    """Rows, the nearest first. `passed_over` are positions."""
    if position >= len(of_positions):  # a validation row
        return np.zeros(0, int)
    likeness = (of_positions @ of_positions[position])[dataset.positions]
    rows = np.flatnonzero(~np.isin(dataset.positions, [position, *passed_over]) & ~np.isnan(likeness))
    found: Ints = rows[np.argsort(-likeness[rows], kind="stable")[:count]]
    return found
