"""Folds that keep groups whole, with each class as evenly shared as one pass can make it."""

import numpy as np
from numpy.random import RandomState

from ..arrays import Floats, Ints, code_type, rows_by_code

_PLACED_ONE_BY_ONE = 2_000  # the largest groups; the rest are small enough to pour in together


def grouped_folds(group: Ints, truth: Ints, targets: Floats, random: RandomState | None) -> Ints:
    """The fold of each row. Fold `f` should get the share `targets[f]` of every class; none stays empty.

    Groups are numbered from 0 without gaps, and there are at least as many as folds.
    """
    sizes, class_sizes = np.bincount(group), np.bincount(truth)
    shuffled = np.arange(len(sizes)) if random is None else random.permutation(len(sizes))
    largest_first = shuffled[np.argsort(-sizes[shuffled], kind="stable")]
    order, bounds = rows_by_code(group, len(sizes))

    fold_of_group = np.empty(len(sizes), code_type(len(targets)))
    wanted = np.outer(targets, class_sizes)  # rows of each class that each fold still lacks
    filled = np.zeros(len(targets))
    weights = 1 / np.maximum(class_sizes, 1) ** 2
    one_by_one = max(_PLACED_ONE_BY_ONE, len(targets))
    for placed, each in enumerate(largest_first[:one_by_one]):
        classes, counts = np.unique(truth[order[bounds[each] : bounds[each + 1]]], return_counts=True)
        # The fold that most lacks this group's classes lowers the squared imbalance the most.
        need = (wanted[:, classes] * (counts * weights[classes])).sum(axis=1)
        if np.count_nonzero(filled == 0) >= min(len(sizes), one_by_one) - placed:
            need[filled > 0] = -np.inf
        fold = np.argmin(np.where(need == need.max(), filled / targets, np.inf))
        fold_of_group[each] = fold
        wanted[fold, classes] -= counts
        filled[fold] += sizes[each]

    small = largest_first[one_by_one:]
    if random is not None:
        random.shuffle(small)
    first_class = truth[order[bounds[small]]]
    for index in np.unique(first_class):
        poured = small[first_class == index]
        room = np.cumsum(np.maximum(wanted[:, index], 0) + 1e-9)
        middles = (np.cumsum(sizes[poured]) - sizes[poured] / 2) / sizes[poured].sum()
        fold_of_group[poured] = (room / room[-1]).searchsorted(middles)
    fold_of_row: Ints = fold_of_group[group]
    return fold_of_row
