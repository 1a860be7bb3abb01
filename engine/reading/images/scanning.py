"""Decoding a listed folder: unreadable images drop out, and copies are found."""

from dataclasses import replace

import numpy as np

from ...base.errors import InputError
from ...base.formatting import sentences
from ...base.progress import Progress
from ...base.translation import tr, trn
from ...data.dataset import Dataset
from ...data.skipped_rows import SkippedRows
from .copies.scenes import with_copies
from .decoding import UnreadableImage, thumbnail


def check_readable(dataset: Dataset, progress: Progress) -> None:
    """Refuse a folder in which fewer than two classes have an image that opens. Usually it reads two files."""
    readable: set[int] = set()
    first_fault: tuple[str, str] | None = None
    folder = dataset.source.picture_files()
    task = tr("Opening images")
    for path, label in zip(folder.paths, dataset.truth.tolist(), strict=True):
        if label in readable:
            continue
        progress(task, None)
        try:
            thumbnail(folder.root / path)
        except UnreadableImage as error:
            first_fault = first_fault or (path, str(error))
            continue
        readable.add(label)
        if len(readable) == 2:
            return
    if first_fault:
        raise _too_few_classes(dataset, len(readable), *first_fault)


def _too_few_classes(dataset: Dataset, count: int, file: str, reason: str) -> InputError:
    finding = trn(
        "{folder} needs two classes, but the images of {count:,} class can be read.",
        "{folder} needs two classes, but the images of {count:,} classes can be read.",
        count,
        folder=dataset.name,
    )
    return InputError(sentences(finding, tr("The first that cannot is {file} ({reason}).", file=file, reason=reason)))


def scan(dataset: Dataset, progress: Progress) -> Dataset:
    found = dataset.source.scan(progress)
    faulty = sorted(found.faults)
    rows = np.setdiff1d(dataset.positions, faulty)
    files = dataset.source.ids(np.array(faulty, np.intp))
    unreadable = [(file, found.faults[row]) for file, row in zip(files, faulty, strict=True)]
    kept = dataset.take(rows)
    present = np.flatnonzero(kept.class_sizes)
    if len(present) < 2:
        if not unreadable:
            raise InputError(tr("The images in {folder} need two classes, but have one.", folder=dataset.name))
        raise _too_few_classes(dataset, len(present), *unreadable[0])
    own_split = dataset.own_split and dataset.own_split.take(rows)
    if own_split is not None:
        empty = np.setdiff1d(np.arange(len(own_split)), own_split.fold)
        if len(empty):
            part = own_split.names[empty[0]]
            raise InputError(tr("No image in the {part} part of {folder} can be read.", part=part, folder=dataset.name))
    scanned = replace(
        kept,
        source=found.readable,
        positions=np.arange(len(rows)),
        classes=tuple(dataset.classes[index] for index in present),
        truth=present.searchsorted(kept.truth).astype(kept.truth.dtype),
        own_split=own_split,
        skipped=SkippedRows.joined([SkippedRows.of_files(unreadable), dataset.skipped]),
    )
    return with_copies(scanned, found.matches)
