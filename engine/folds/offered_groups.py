"""Groups that the file names suggest, and what keeping them whole would change. They are only ever offered."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ..base import notices
from ..base.arrays import Ints
from ..base.notices import Notice
from ..data.dataset import Dataset
from ..data.split import Split
from .groups import file_names, keys_in, numbered
from .leaks import tested_with_relative_in_training
from .name_patterns import NamePattern, Shared, name_patterns

_SAMPLED = 300
_FEWEST_GROUPS = 4
# A stem or a date must be the rule among the names, whereas “patient” or “aug” speaks for itself.
_LEAST_SHARE = {Shared.STEM: 0.3, Shared.DATE: 0.3, Shared.PATIENT: 0, Shared.ORIGINAL: 0}
_MOST_IN_CLASS_NAMES = 0.2  # the share of rows in groups that are most of a class, and so rather name it


@dataclass(frozen=True, eq=False)
class _Grouping:
    pattern: NamePattern
    codes: Ints
    related: Ints  # the rows that share a class and a group with a file of another name
    example: list[str]


@dataclass(frozen=True)
class OfferedGroups:
    pattern: NamePattern
    groups: int
    example: list[str]  # two names of one group
    leaking: int  # the tested rows that now have another of their group in training
    tested: int

    @property
    def notice(self) -> Notice:
        return notices.groups_in_names(self.pattern.shared.value, self.example, self.groups, self.leaking, self.tested)


# Folds are made again and again, from the same names.
_GROUPINGS: WeakKeyDictionary[Dataset, list[_Grouping]] = WeakKeyDictionary()


def offered_groups(dataset: Dataset, split: Split) -> tuple[OfferedGroups, ...]:
    """Those that would change most come first."""
    if not dataset.source.has_row_files or dataset.source.is_provisional:
        return ()
    if dataset not in _GROUPINGS:
        _GROUPINGS[dataset] = _groupings(dataset)
    tested = int(np.count_nonzero(split.fold < len(split)))
    offers = []
    for each in _GROUPINGS[dataset]:
        leaking = int(tested_with_relative_in_training(each.codes, split).sum())
        offers.append(OfferedGroups(each.pattern, int(each.codes.max()) + 1, each.example, leaking, tested))
    return tuple(sorted(offers, key=lambda offer: -offer.leaking))


def _groupings(dataset: Dataset) -> list[_Grouping]:
    """Of each kind the one that relates most rows, unless it adds nothing to a more telling one."""
    names = file_names(dataset.source, dataset.positions)
    sample = names[:: len(names) // _SAMPLED + 1]
    name_codes = numbered(names)
    best: dict[Shared, _Grouping] = {}
    for pattern in name_patterns(names):
        least = _LEAST_SHARE[pattern.shared]
        if np.mean([key is not None for key in keys_in(sample, pattern.expression)]) < least:
            continue
        codes = numbered(keys_in(names, pattern.expression))
        in_class = np.unique(codes * len(dataset.classes) + dataset.truth, return_inverse=True)[1]
        related = _related(in_class, name_codes)
        rival = best.get(pattern.shared)
        if len(related) <= max(least * len(names), 0 if rival is None else len(rival.related)):
            continue
        if _can_be_split(dataset, codes, in_class) and not any(_holds(each.codes, codes) for each in best.values()):
            relatives = np.flatnonzero(in_class == in_class[related[0]])
            example = list(dict.fromkeys(names[row] for row in relatives.tolist()))[:2]
            best[pattern.shared] = _Grouping(pattern, codes, related, example)
    return list(best.values())


def _related(in_class: Ints, name_codes: Ints) -> Ints:
    """Numbers that start again in each class or part relate nothing."""
    some_name = np.empty(int(in_class.max()) + 1, name_codes.dtype)
    some_name[in_class] = name_codes
    return np.flatnonzero(np.isin(in_class, in_class[name_codes != some_name[in_class]]))


def _can_be_split(dataset: Dataset, codes: Ints, in_class: Ints) -> bool:
    is_most_of_class = 2 * np.bincount(in_class)[in_class] > dataset.class_sizes[dataset.truth]
    return bool(codes.max() + 1 >= _FEWEST_GROUPS and is_most_of_class.mean() <= _MOST_IN_CLASS_NAMES)


def _holds(outer: Ints, inner: Ints) -> bool:
    """Whether each group of `inner` lies within one of `outer`."""
    some_outer = np.empty(int(inner.max()) + 1, outer.dtype)
    some_outer[inner] = outer
    return np.array_equal(some_outer[inner], outer)
