"""The classes in each fold's training and test part, and what is wrong with them."""

import math
from dataclasses import dataclass

import numpy as np

from .. import notices
from ..arrays import Bools, Ints, cross_count
from ..dataset import Dataset
from ..notices import Mend, Notice
from .split import Split


@dataclass(frozen=True, eq=False)
class Balance:
    """Matrices have a row per fold and a column per class."""

    overall: Ints
    test: Ints
    train: Ints
    lacking_in_test: Bools
    lacking_in_train: Bools
    imbalance: float  # NaN with no folds


def balance_of(dataset: Dataset, split: Split) -> Balance:
    """Imbalance is the root mean square of (a fold's share of a class − 1/k).

    A single test part is compared with its own share of all rows.
    """
    overall, folds = dataset.class_sizes, len(split)
    test = cross_count(split.fold, dataset.truth, (folds + 1, len(overall)))[:folds]
    train = overall - test
    if (repeats := split.repeat_of_fold) is not None:
        train = cross_count(split.repeat_of_row(), dataset.truth, (repeats.max() + 1, len(overall)))[repeats] - test
    if split.sides is not None:
        train = (
            overall
            + test
            - sum(cross_count(each, dataset.truth, (folds + 1, len(overall)))[:folds] for each in split.sides)
        )
    if split.validation is not None:
        train -= np.bincount(dataset.truth[split.validation], minlength=len(overall))
    present = overall > 0
    imbalance = math.nan
    if folds:
        fair = 1 / folds if folds > 1 else test.sum() / len(dataset)
        tested = overall if split.sides is None or folds == 1 else np.maximum(test.sum(axis=0), 1)
        imbalance = float(np.sqrt(np.mean((test[:, present] / tested[present] - fair) ** 2)))
    lacking_in_test = (test == 0) & present & (not split.tests_one_unit)
    return Balance(overall, test, train, lacking_in_test, (train == 0) & present, imbalance)


def balance_notices(dataset: Dataset, split: Split, balance: Balance) -> list[Notice]:
    found = []
    lacking = np.flatnonzero(balance.lacking_in_test.any(axis=0))
    if len(lacking):
        rarest = int(lacking[np.argmin(balance.overall[lacking])])
        folds = [split.names[fold] for fold in np.flatnonzero(balance.lacking_in_test[:, rarest]).tolist()]
        rows = int(balance.overall[rarest])
        mend = _mend(split, rows)
        found.append(notices.class_missing(dataset.classes[rarest], rows, folds, len(lacking) - 1, mend))
    untrained = np.flatnonzero(balance.lacking_in_train.any(axis=1))
    # Subsets of finished predictions train nothing.
    if len(untrained) and (not dataset.models or split is dataset.own_split):
        names = [dataset.classes[index] for index in np.flatnonzero(balance.lacking_in_train[untrained[0]])]
        found.append(notices.class_not_trained(names, split.names[untrained[0]]))
    return found


def _mend(split: Split, rarest_rows: int) -> Mend | None:
    if split.method not in ("stratified", "kfold") or rarest_rows < 2:
        return None
    if rarest_rows < len(split):
        return notices.use_fewer_folds(rarest_rows)
    return notices.use_stratified() if split.method == "kfold" else None
