"""Telling copies from the shots of one fixed camera, which match as well but must not lock a class into one fold."""

from dataclasses import replace

import numpy as np

from ....base import notices
from ....base.arrays import Bools, Ints, count_cells, shared_codes
from ....data.copy_search import Matches
from ....data.dataset import Dataset

_MOST_COPIES = 12  # a set of no more is kept whole, whatever share of a class it is


def with_copies(dataset: Dataset, matches: Matches) -> Dataset:
    """A set that swallows a class is matched more strictly. If it still does, only identical pictures are copies."""
    found = list(dataset.notices)
    rows = len(dataset)
    is_doubted, _ = _swallowing(dataset, matches.loose)
    sets = np.where(is_doubted, rows + matches.strict, matches.loose)
    is_scene, swallowed = _swallowing(dataset, sets)
    copy_sets = np.where(is_scene, 2 * rows + matches.identical, sets)

    def first_name(among: Ints) -> list[str]:
        return dataset.source.ids(dataset.positions[among[:1]])

    if len(np.unique(copy_sets)) > len(np.unique(sets)):
        shots = np.flatnonzero(is_scene)
        found.append(notices.one_scene(len(shots), [dataset.classes[each] for each in swallowed], first_name(shots)))
    elif len(np.unique(sets)) > len(np.unique(matches.loose)):
        found.append(notices.matched_strictly(int(is_doubted.sum()), first_name(np.flatnonzero(is_doubted))))
    if len(matches.unseen):
        found.append(notices.copies_partly_sought(len(matches.unseen), first_name(matches.unseen)))
    copies = sorted(shared_codes(copy_sets), key=lambda members: members[0])
    return replace(dataset, copies=copies, copy_search=matches.search, notices=tuple(found))


def _swallowing(dataset: Dataset, sets: Ints) -> tuple[Bools, Ints]:
    """Which rows are in a large set that holds over half of a class; and those classes."""
    sizes = np.bincount(sets)
    cells, counts = count_cells(sets, dataset.truth, (len(sizes), len(dataset.classes)))
    cell_sets, cell_classes = np.divmod(cells, len(dataset.classes))
    swallows = (sizes[cell_sets] > _MOST_COPIES) & (2 * counts > dataset.class_sizes[cell_classes])
    return np.isin(sets, cell_sets[swallows]), np.unique(cell_classes[swallows])
