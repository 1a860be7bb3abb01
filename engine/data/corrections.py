"""The user's corrections to the labels. They change what is analysed, and never a file."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Protocol, runtime_checkable
from unicodedata import normalize

import numpy as np

from ..base import notices
from ..base.arrays import Bools, Ints
from ..base.declarations import Stage
from ..base.errors import InputError
from ..base.formatting import quoted, quoted_list
from ..base.progress import Progress
from ..base.settings import Settings, change
from ..base.translation import Phrase, tr
from .copy_search import CopySearch
from .corrected_dataset import CorrectedDataset, CorrectionsFile
from .dataset import Dataset
from .label_spelling import find_label

_IDS_AT_A_TIME = 100_000
_LEFT_OUT = -1
_MOST_NAMED = 3


class _PairedRows(Protocol):
    @property
    def first(self) -> Ints: ...

    @property
    def second(self) -> Ints: ...


@runtime_checkable
class _Pairs(Protocol):
    """A source whose rows are pairs of samples. It is the samples that are corrected."""

    @property
    def samples(self) -> Dataset: ...

    @property
    def pairs(self) -> _PairedRows: ...


def corrected(dataset: Dataset, settings: Settings, listed: CorrectionsFile | None, progress: Progress) -> Dataset:
    """`dataset` is as it was read. The labels in `settings` overrule the `listed` ones."""
    settings = settings.only(Stage.CORRECTIONS)
    if listed is None and settings == Settings():
        return dataset
    source = dataset.source
    samples = source.samples if isinstance(source, _Pairs) else dataset
    entries = [*(listed.labels.items() if listed else ()), *settings.corrected_labels]
    wanted = {_key(samples, name): label for name, label in entries}
    remedy = change("corrections" if listed else "corrected_labels")
    parts = [part for part in (samples, samples.validation) if part is not None]
    labelled = [_labelled(part, wanted, settings.drop_copies, remedy, progress) for part in parts]
    unmatched = [name for name in wanted if not any(name in part.matched for part in labelled)]
    if listed and unmatched and len(unmatched) == len(wanted):
        cause = tr(
            "No id in {file} is one of {source}: the first is {given}, and its own are like {example}.",
            file=listed.file.name,
            source=dataset.name,
            given=quoted(unmatched[0]),
            example=quoted(samples.source.ids(samples.positions[:1])[0]),
        )
        raise InputError(cause, remedy)

    changes = {name: label for part in labelled for name, label in part.changes().items()}
    relabelled = sum(int((part.is_changed & part.is_kept).sum()) for part in labelled)
    left_out = sum(int((~part.is_kept).sum()) for part in labelled)
    found = []
    result = dataset
    if changes:
        found.append(notices.labels_corrected(relabelled, left_out, samples.source.row_unit))
        result = (
            _with_identities(dataset, labelled[0], source.pairs)
            if isinstance(source, _Pairs)
            else _with_labels(labelled)
        )
        _check_enough(result, dataset, remedy)
    if settings.drop_copies and samples.copy_search is CopySearch.NONE and not source.is_provisional:
        found.append(notices.no_copies_to_drop())
    if unmatched:
        found.append(notices.corrections_unmatched(len(unmatched), unmatched[:_MOST_NAMED]))
    inputs = (*dataset.inputs, listed.file) if listed else dataset.inputs
    result = replace(result, notices=(*found, *dataset.notices), inputs=inputs)
    return CorrectedDataset(
        **{field.name: getattr(result, field.name) for field in fields(Dataset)},
        original=dataset,
        settings=settings,
        listed=listed,
        changes=changes,
        relabelled=relabelled,
        left_out=left_out,
    )


def _key(dataset: Dataset, name: str) -> str:
    """A path is the same whichever system wrote it."""
    if not dataset.source.has_row_files:
        return name.strip()
    return (name if name.isascii() else normalize("NFC", name)).strip().replace("\\", "/").removeprefix("./")


@dataclass(frozen=True, eq=False)
class _Labelled:
    dataset: Dataset
    labels: Ints  # for each row, its class after the corrections, or `_LEFT_OUT`
    matched: set[str]

    @property
    def is_kept(self) -> Bools:
        return self.labels >= 0

    @property
    def is_changed(self) -> Bools:
        is_changed: Bools = self.labels != self.dataset.truth
        return is_changed

    def changes(self) -> dict[str, str]:
        rows = np.flatnonzero(self.is_changed)
        names = (*self.dataset.classes, "")
        ids = self.dataset.source.ids(self.dataset.positions[rows])
        return {name: names[label] for name, label in zip(ids, self.labels[rows].tolist(), strict=True)}

    def applied(self) -> Dataset:
        # Results are reused for as long as their model is the same object.
        models = tuple(replace(model) for model in self.dataset.models)
        relabelled = replace(self.dataset, truth=self.labels.astype(self.dataset.truth.dtype), models=models)
        return relabelled if self.is_kept.all() else relabelled.within(np.flatnonzero(self.is_kept))


def _labelled(
    dataset: Dataset, wanted: Mapping[str, str], drop_copies: bool, remedy: Phrase, progress: Progress
) -> _Labelled:
    """Rows that share an id, as in repeated cross-validation, share its correction."""
    labels = dataset.truth.astype(np.int32)
    codes: dict[str, int] = {}
    matched = set()
    restored = []
    for start in range(0, len(dataset) if wanted else 0, _IDS_AT_A_TIME):
        progress(tr("Correcting the labels"), start / len(dataset))
        for row, name in enumerate(dataset.source.ids(dataset.positions[start : start + _IDS_AT_A_TIME]), start):
            key = _key(dataset, name)
            if (label := wanted.get(key)) is not None:
                if label not in codes:
                    codes[label] = _code(label, name, dataset.classes, remedy)
                labels[row] = codes[label]
                matched.add(key)
                if labels[row] == dataset.truth[row]:
                    restored.append(row)
    if drop_copies:
        labels[np.setdiff1d(_spare_copies(dataset, labels), restored).astype(int)] = _LEFT_OUT
    return _Labelled(dataset, labels, matched)


def _code(label: str, name: str, classes: tuple[str, ...], remedy: Phrase) -> int:
    """A label that is no class is far likelier a slip than a new class."""
    if not label.strip():
        return _LEFT_OUT
    for spelling in label, label.removeprefix("'"):  # which exports put before what a spreadsheet would run
        if (index := find_label(spelling, classes)) is not None:
            return index
    cause = tr(
        "The correction of {id} is {label}, which is no class; the classes are {classes}.",
        id=quoted(name),
        label=quoted(label),
        classes=quoted_list(classes, most=12),
    )
    raise InputError(cause, remedy)


def _spare_copies(dataset: Dataset, labels: Ints) -> list[int]:
    """All but one of each picture. Copies under different labels each keep one, since only the user can choose.

    A training picture stays rather than a test one, and then the one with the shortest name, likeliest the original.
    """
    is_held_out = np.zeros(len(dataset), bool)
    if (own := dataset.own_split) is not None and len(own) == 1:
        is_held_out = ~np.isin(np.arange(len(dataset)), own.train_rows(0))
    spare = []
    for rows in dataset.copies:
        lengths = [len(name.rpartition("/")[2]) for name in dataset.source.ids(dataset.positions[rows])]
        seen = set()
        for row in rows[np.lexsort((lengths, is_held_out[rows]))].tolist():
            if labels[row] in seen:
                spare.append(row)
            seen.add(labels[row])
    return spare


def _with_labels(labelled: list[_Labelled]) -> Dataset:
    result, *validation = (part.applied() for part in labelled)
    result = replace(result, validation=validation[0] if validation else None)
    return result if result.models else _without_empty_classes(result)


def _with_identities(dataset: Dataset, samples: _Labelled, pairs: _PairedRows) -> Dataset:
    """Pairs follow their samples. Their classes are genuine, then impostor."""
    first, second = (samples.labels[side[dataset.positions]] for side in (pairs.first, pairs.second))
    relabelled = replace(dataset, truth=(first != second).astype(np.int8), identities=(first, second))
    return relabelled.within(np.flatnonzero((first >= 0) & (second >= 0)))


def _check_enough(result: Dataset, before: Dataset, remedy: Phrase) -> None:
    lacks_model = any(not covered.any() for covered in result.coverage.values())
    if not len(result) or lacks_model or (result.validation is not None and not len(result.validation)):
        raise InputError(tr("The corrections leave too few rows of {source}.", source=result.name), remedy)
    if not result.models and np.count_nonzero(result.class_sizes) < min(2, len(before.classes)):
        raise InputError(tr("The corrections leave {source} with one class.", source=result.name), remedy)
    if result.own_split is not None and before.own_split is not None:
        emptied = np.setdiff1d(before.own_split.fold, result.own_split.fold)
        if len(emptied) and emptied[0] < len(result.own_split):
            fold = quoted(result.own_split.names[emptied[0]])
            raise InputError(tr("The corrections leave nothing to test in {fold}.", fold=fold), remedy)


def _without_empty_classes(dataset: Dataset) -> Dataset:
    present = np.flatnonzero(dataset.class_sizes)
    if len(present) == len(dataset.classes) or dataset.validation is not None:
        return dataset
    classes = tuple(dataset.classes[index] for index in present)
    return replace(dataset, classes=classes, truth=present.searchsorted(dataset.truth).astype(dataset.truth.dtype))
