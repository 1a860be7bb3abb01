"""The split that train, validation and test parts describe, and what is on both sides of it."""

from collections.abc import Sequence

import numpy as np

from ..base import notices
from ..base.arrays import Bools, Ints
from ..base.formatting import Unit
from ..base.notices import Notice
from ..base.translation import tr
from ..data.known_names import TEST, TRAIN, VALIDATION
from ..data.row_source import Parts
from ..data.split import OWN, Split

TEST_FOLD = "test"


def split_of_parts(part: Ints) -> Split | None:
    """One fold: the test part, or else the validation part. `None` unless there are two parts or more."""
    if part.min() == part.max():
        return None
    is_test = part == TEST
    is_validation = part == VALIDATION
    if not is_test.any():
        return Split(OWN, tr("its own train and val parts"), ["val"], (~is_validation).astype(np.int8))
    validation = is_validation if is_validation.any() else None
    return Split(OWN, tr("its own train and test parts"), [TEST_FOLD], (~is_test).astype(np.int8), validation)


def leaks_across(parts: Parts, sides: Sequence[Ints], unit: Unit, source: str) -> list[Notice]:
    """`sides` number the group of each of the parts' rows, or its two identities."""

    def shared(earlier: int, later: int) -> Ints:
        return _shared_units(sides, parts.part == earlier, parts.part == later, parts.run)

    leaking = {"train": np.union1d(shared(TRAIN, VALIDATION), shared(TRAIN, TEST)), "val": shared(VALIDATION, TEST)}
    return [
        notices.split_leak(len(units), unit, is_trained=True, part=part, source=source)
        for part, units in leaking.items()
        if len(units)
    ]


def _shared_units(sides: Sequence[Ints], earlier: Bools, later: Bools, run: Ints | None) -> Ints:
    count = max(int(side.max()) for side in sides) + 1
    # Where each run lists both parts, what one trains on is rightly tested in another.
    if run is not None and np.isin(run[later], run[earlier]).all():
        sides = [run.astype(np.int64) * count + side for side in sides]
    seen, judged = (np.concatenate([side[rows] for side in sides]) for rows in (earlier, later))
    return np.unique(judged[np.isin(judged, seen)] % count)
