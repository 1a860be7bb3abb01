"""Plain, stratified and grouped splits of the same data, side by side."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints, count_cells, cross_count
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..base.settings import Changes, Settings
from ..data.dataset import Dataset
from ..data.split import OWN
from ..metrics.rates import ratio
from .folding import Folding, dependence, make_folding, units_on_both_sides
from .groups import NO_GROUPS

_STRIP_WIDTH, _STRIP_HEIGHT = 600, 50


@dataclass(frozen=True, eq=False)
class Candidate:
    title: str
    changes: Changes  # the settings that make it
    folding: Folding | None
    why_none: str = ""
    leaking: int | None = None  # groups and sets of copies on both sides; None when there are none to leak
    strip: tuple[Ints, Floats] | None = None  # see `strip`


def candidates(dataset: Dataset, settings: Settings, progress: Progress = silent) -> list[Candidate]:
    grouping = Changes(group_from=None if settings.group_from == NO_GROUPS else settings.group_from, split_copies=False)
    units, identities = dependence(dataset, settings.changed(grouping))
    has_groups = units is not None or identities is not None
    apart = Changes(group_from=NO_GROUPS, split_copies=bool(dataset.copies)) if has_groups else Changes()
    ways = {"As in the source": Changes(method=OWN) | grouping} if dataset.own_split else {}
    ways |= {
        "Plain": Changes(method="kfold") | apart,
        "Stratified": Changes(method="stratified") | apart,
        "Stratified and grouped": Changes(method="stratified") | grouping,
    }
    found = []
    for title, changes in ways.items():
        progress("Making folds to compare", None)
        try:
            if not has_groups and "grouped" in title:
                raise InputError("No groups or copies are known. Rows of one patient or user should be a group.")
            folding = make_folding(dataset, settings.changed(changes))
        except InputError as error:
            found.append(Candidate(title, changes, None, error.cause))
            continue
        leaking = None if units is None else units_on_both_sides(units, folding.split)
        found.append(Candidate(title, changes, folding, "", leaking, strip(folding)))
    return found


def strip(folding: Folding) -> tuple[Ints, Floats]:
    """For stretches of rows in their order: the commonest class, and the share that each fold tests."""
    dataset, split = folding.dataset, folding.split
    width, height = min(len(dataset), _STRIP_WIDTH), min(len(split), _STRIP_HEIGHT)
    stretch = np.arange(width, dtype=np.int16).repeat(np.diff(np.arange(width + 1) * len(dataset) // width))
    lines = np.append(np.arange(len(split)) * height // max(len(split), 1), height)[split.fold]
    tested = cross_count(lines, stretch, (height + 1, width))
    cells, counts = count_cells(stretch, dataset.truth, (width, len(dataset.classes)))
    commonest = np.zeros(width, np.intp)
    places, classes = np.divmod(cells[np.argsort(counts)], len(dataset.classes))
    commonest[places] = classes
    return commonest, ratio(tested[:height], tested.sum(axis=0))
