"""The ways to split. The window and the command line list whatever is in `METHODS`."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from ..base.arrays import Ints, code_type
from ..base.errors import InputError
from ..base.formatting import counted, listed, quoted
from ..base.limits import MAX_FOLDS, MAX_FOLDS_TIMES_CLASSES
from ..base.settings import Settings
from ..base.translation import Phrase
from ..data.dataset import Dataset
from ..data.split import OWN, Split
from . import assign
from .grouped import grouped_folds

USUAL_K = 5
USUAL_TEST_SIZE = 0.2
SIZES = "k", "test_size"  # the settings that imply a method, where none is named


@dataclass(frozen=True)
class SplitRequest:
    """What a method needs. `units` numbers the sets of rows that stay together, if there are any."""

    dataset: Dataset
    units: Ints | None
    settings: Settings

    @property
    def unit_count(self) -> int:
        return len(self.dataset) if self.units is None else int(self.units.max()) + 1

    @property
    def unit_noun(self) -> str:
        return self.dataset.source.row_unit if self.units is None else "group"

    def random(self) -> RandomState | None:
        return RandomState(self.settings.seed) if self.settings.shuffle else None

    def k(self) -> int:
        k = self.settings.k
        if k is None:
            k = max(2, min(USUAL_K, self.unit_count, int(self.dataset.class_sizes.max())))
        if k < 2:
            raise InputError(f"There must be at least 2 folds, not {k}.", "Raise -k.")
        if k > self.unit_count:
            units = counted(self.unit_count, self.unit_noun)
            raise InputError(f"{k:,} folds cannot be made from the {units} of {self.dataset.name}.", "Lower -k.")
        check_fold_count(k, len(self.dataset.classes), "Lower -k.")
        return k

    def order_text(self) -> str:
        return f"seed {self.settings.seed}" if self.settings.shuffle else "not shuffled"


def check_fold_count(folds: int, classes: int, remedy: str) -> None:
    most = min(MAX_FOLDS, MAX_FOLDS_TIMES_CLASSES // classes)
    if folds > most:
        raise InputError(f"That makes {folds:,} folds; the limit for {classes:,} classes is {most:,}.", remedy)


def _numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def _stratified(request: SplitRequest) -> Split:
    k, dataset = request.k(), request.dataset
    if request.units is None:
        fold = assign.stratified_folds(dataset.truth, len(dataset.classes), k, request.random())
    else:
        fold = grouped_folds(request.units, dataset.truth, np.full(k, 1 / k), request.random())
    return Split("stratified", f"{k:,} stratified folds, {request.order_text()}", _numbered(k), fold)


def _kfold(request: SplitRequest) -> Split:
    k, truth = request.k(), request.dataset.truth
    if request.units is None:
        fold = assign.plain_folds(len(truth), k, request.random())
    else:
        fold = grouped_folds(request.units, np.zeros_like(truth), np.full(k, 1 / k), request.random())
    return Split("kfold", f"{k:,} plain folds, {request.order_text()}", _numbered(k), fold)


def _holdout(request: SplitRequest) -> Split:
    dataset = request.dataset
    share = USUAL_TEST_SIZE if request.settings.test_size is None else request.settings.test_size
    if not 0 < share < 1:
        raise InputError(f"The test share must be between 0 and 1, not {share:g}.", "Change --test-size.")
    test_rows = math.ceil(share * len(dataset))
    if test_rows >= len(dataset) or request.unit_count < 2:
        units = counted(request.unit_count, request.unit_noun)
        raise InputError(f"Testing on {100 * share:g} % of {units} leaves none to train on.", "Lower --test-size.")
    if request.units is None:
        fold = assign.holdout(dataset.truth, _sorted_as_numpy(dataset.classes), test_rows, request.random())
    else:
        fold = grouped_folds(request.units, dataset.truth, np.array([share, 1 - share]), request.random())
    ratio = f"{100 - 100 * share:.4g}:{100 * share:.4g}"
    return Split("holdout", f"holdout {ratio}, {request.order_text()}", ["test"], fold)


def _sorted_as_numpy(classes: tuple[str, ...]) -> list[int]:
    """A notebook holds whole-number labels as numbers and others as text, and that order affects the draws."""
    whole = all(name.removeprefix("-").isdecimal() for name in classes)
    return sorted(range(len(classes)), key=lambda index: float(classes[index]) if whole else classes[index])


def _leave_one_out(request: SplitRequest) -> Split:
    count = request.unit_count
    if count < 2:
        raise InputError(f"Leave-one-out needs more than one {request.unit_noun}.")
    check_fold_count(count, len(request.dataset.classes), "Choose another --method.")
    fold = np.arange(count, dtype=code_type(count)) if request.units is None else request.units
    description = f"leave one {request.unit_noun} out, {count:,} folds"
    return Split("leave-one-out", description, _numbered(count), fold, tests_one_unit=True)


@dataclass(frozen=True)
class Method:
    title: Phrase
    split: Callable[[SplitRequest], Split]
    uses: tuple[str, ...]  # the settings that affect it


METHODS = {
    "stratified": Method(Phrase("Stratified k-fold"), _stratified, ("k", "shuffle", "seed")),
    "kfold": Method(Phrase("Plain k-fold"), _kfold, ("k", "shuffle", "seed")),
    "holdout": Method(Phrase("Holdout"), _holdout, ("test_size", "shuffle", "seed")),
    "leave-one-out": Method(Phrase("Leave-one-out"), _leave_one_out, ()),
}


def method_in_force(dataset: Dataset, settings: Settings) -> str:
    if settings.method is not None:
        return settings.method
    if settings.k is None and settings.test_size is not None:
        return "holdout"
    return OWN if settings.k is None and dataset.own_split is not None else "stratified"


def make_split(dataset: Dataset, units: Ints | None, settings: Settings) -> Split:
    """The split that `settings` ask for. Left to itself, a single row or group gets one with no folds."""
    name, request = method_in_force(dataset, settings), SplitRequest(dataset, units, settings)
    if name == OWN and dataset.own_split is not None:
        return dataset.own_split
    if name not in METHODS:
        raise InputError(f"{quoted(name)} is not a way to split.", f"--method takes {listed(list(METHODS))}.")
    if request.unit_count < 2 and name == "stratified" and settings.k is None:
        return Split.without_folds(len(dataset))
    return METHODS[name].split(request)
