"""A set's own test part, which new folds leave aside so that it still tests whatever they were used to choose."""

from dataclasses import replace

import numpy as np

from ..base import notices
from ..base.arrays import Bools, Ints, code_type
from ..base.errors import InputError
from ..base.notices import Notice
from ..base.settings import Settings, named
from ..base.translation import Phrase, tr
from ..data.dataset import Dataset, Groups
from ..data.split import OWN, Split
from . import fixes
from .methods import make_split, method_in_force
from .parts import TEST_FOLD


def has_test_part(dataset: Dataset) -> bool:
    """Folds over finished predictions train nothing, so those have none to protect."""
    own = dataset.own_split
    return own is not None and not dataset.models and len(own) == 1 and own.names[0] == TEST_FOLD


def _test_part(dataset: Dataset) -> Bools:
    assert dataset.own_split is not None
    is_test: Bools = dataset.own_split.fold == 0
    return is_test


def rows_aside(dataset: Dataset, settings: Settings) -> Bools | None:
    """With the copies of the test pictures, since training on those is training on the test."""
    if not has_test_part(dataset) or settings.pool_parts or method_in_force(dataset, settings) == OWN:
        return None
    aside = _test_part(dataset)
    if not settings.split_copies:
        for rows in dataset.copies:
            aside[rows] = aside[rows].any()
    if aside.all():
        raise InputError(tr("{name} has nothing but its test part and copies of it.", name=dataset.name), take_it_in())
    return aside


def take_it_in() -> Phrase:
    return Phrase("Take the test part into the folds with {pool_parts}.", pool_parts=named("pool_parts"))


def split_around(aside: Bools, dataset: Dataset, units: Ints | None, settings: Settings) -> Split:
    """The folds that the other rows would get on their own."""
    rows = np.flatnonzero(~aside)
    own_units = None if units is None else np.unique(units[rows], return_inverse=True)[1]
    split = make_split(dataset.take(rows), own_units, settings)
    fold = np.full(len(dataset), len(split), code_type(len(split) + 1))
    fold[rows] = split.fold
    description = tr("{split}, without the test part", split=split.description)
    return replace(split, description=description, fold=fold, aside=aside)


def aside_notices(dataset: Dataset, split: Split, groups: Groups | None) -> list[Notice]:
    if not has_test_part(dataset) or split is dataset.own_split:
        return []
    is_test = _test_part(dataset)
    tested = int(is_test.sum())
    unit = dataset.source.row_unit
    if split.aside is None:
        return [notices.parts_pooled(tested, unit).offering(fixes.LEAVE_TEST_ASIDE)]
    found = [notices.test_part_aside(tested, unit, int(split.aside.sum()) - tested).offering(fixes.POOL_PARTS)]
    if groups is not None and (shared := len(np.intersect1d(groups.codes[is_test], groups.codes[~split.aside]))):
        found.insert(0, notices.test_part_shares_groups(shared, groups.source).offering(fixes.POOL_PARTS))
    return found
