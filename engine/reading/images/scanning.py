"""Decoding a listed folder: unreadable images drop out, and copies are found."""

from dataclasses import replace
from functools import partial

import numpy as np

from ...base.arrays import Ints, shared_codes
from ...base.errors import InputError
from ...base.formatting import counted
from ...base.progress import Progress
from ...data.dataset import Dataset
from ...data.skipped_rows import SkippedRows
from . import cache
from .decoding import UnreadableImage, thumbnail
from .image_folder import SIDE, ImageFolder
from .pixels import Faults, decode, squares


def check_readable(dataset: Dataset, folder: ImageFolder, progress: Progress) -> None:
    """Refuse a folder in which fewer than two classes have an image that opens. Usually it reads two files."""
    readable: set[int] = set()
    first_fault = ""
    for path, label in zip(folder.paths, dataset.truth.tolist(), strict=True):
        if label in readable:
            continue
        progress("Opening images", None)
        try:
            thumbnail(folder.root / path)
        except UnreadableImage as error:
            first_fault = first_fault or f"{path} ({error})"
            continue
        readable.add(label)
        if len(readable) == 2:
            return
    if first_fault:
        raise _too_few_classes(dataset, len(readable), first_fault)


def _too_few_classes(dataset: Dataset, count: int, fault: str) -> InputError:
    return InputError(
        f"{dataset.name} needs two classes, but the images of {counted(count, 'class', 'classes')} can be read. "
        f"The first that cannot is {fault}."
    )


def scan(dataset: Dataset, folder: ImageFolder, progress: Progress) -> Dataset:
    progress("Checking for changes", None)
    folder = replace(folder, stamps=cache.stamps_of(folder.root, folder.paths), features={})
    faults, copy_set = _faults_and_copies(folder, progress)
    rows = np.setdiff1d(dataset.positions, list(faults))
    unreadable = [(folder.paths[row], faults[row]) for row in sorted(faults)]
    kept = dataset.take(rows)
    present = np.flatnonzero(kept.class_sizes)
    if len(present) < 2:
        if not unreadable:
            raise InputError(f"The images in {dataset.name} need two classes, but have one.")
        raise _too_few_classes(dataset, len(present), "{} ({})".format(*unreadable[0]))
    own_split = dataset.own_split and dataset.own_split.take(rows)
    if own_split is not None and (empty := set(range(len(own_split))).difference(np.unique(own_split.fold).tolist())):
        raise InputError(f"No image in the {own_split.names[min(empty)]} part of {dataset.name} can be read.")
    return replace(
        kept,
        source=folder.take(rows) if faults else folder,
        positions=np.arange(len(rows)),
        classes=tuple(dataset.classes[index] for index in present),
        truth=present.searchsorted(kept.truth).astype(kept.truth.dtype),
        copies=shared_codes(copy_set),
        own_split=own_split,
        skipped=SkippedRows.joined([SkippedRows.of_files(unreadable), dataset.skipped]),
    )


def _faults_and_copies(folder: ImageFolder, progress: Progress) -> tuple[Faults, Ints]:
    """The latter numbers the readable images, with one number for copies of one picture."""
    faults: Faults = {}
    if (stored := cache.load("scan", folder.stamps)) is not None:
        # Tried again, since the fault may have been the drive's.
        decode(folder, stored["unreadable"], SIDE, faults, partial(progress, "Reading images"))
        if len(faults) == len(stored["unreadable"]):
            return faults, stored["copy_set"]
    faults = {}
    thumbnails, unreadable = squares(folder, SIDE, progress, faults), np.array(sorted(faults), np.intp)
    readable = np.delete(thumbnails, unreadable, axis=0) if faults else thumbnails
    from .copies import copy_sets

    copy_set = copy_sets(readable, progress) if len(readable) else unreadable[:0]
    cache.keep({"unreadable": unreadable, "copy_set": copy_set}, "scan", folder.stamps)
    return faults, copy_set
