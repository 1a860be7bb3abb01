"""Which tested rows have a relative, such as a copy, among the rows that their fold trains on."""

import numpy as np

from ..base.arrays import Bools, Ints
from ..data.dataset import Dataset
from ..data.split import OWN, Split


def tested_with_relative_in_training(codes: Ints, split: Split) -> Bools:
    """Rows with one code are relatives."""
    if not len(split):
        return np.zeros(len(codes), bool)
    trains = np.union1d(split.train_rows(0), split.test_rows(0))  # validation rows, and those set aside, never do
    first_fold = np.full(int(codes.max()) + 1, len(split))
    last_fold = np.zeros_like(first_fold)
    np.minimum.at(first_fold, codes[trains], split.fold[trains])
    np.maximum.at(last_fold, codes[trains], split.fold[trains])
    leaking: Bools = (split.fold < len(split)) & (first_fold < last_fold)[codes]
    return leaking


def copies_in_training(dataset: Dataset, split: Split) -> Ints:
    """Where it is the dataset's own split, the test rows that have a copy in training."""
    if split.method != OWN or not dataset.copies:
        return np.empty(0, np.intp)
    codes = np.arange(len(dataset))
    for rows in dataset.copies:
        codes[rows] = rows[0]
    return np.flatnonzero(tested_with_relative_in_training(codes, split))
