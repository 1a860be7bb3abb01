"""Decoding a listed folder: unreadable images drop out, and copies are found."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from ..arrays import CORES
from ..dataset import Dataset
from ..display import counted
from ..errors import InputError
from ..progress import Progress
from ..skipped import Skipped
from .copies import find_copies
from .decoding import SIDE, UnreadableImage, thumbnail
from .listing import ImageFolder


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
    raise _too_few_classes(dataset, len(readable), first_fault)


def _too_few_classes(dataset: Dataset, count: int, fault: str) -> InputError:
    return InputError(
        f"{dataset.name} needs two classes, but the images of {counted(count, 'class', 'classes')} can be read. "
        f"The first that cannot is {fault}."
    )


def scan(dataset: Dataset, folder: ImageFolder, progress: Progress) -> Dataset:
    thumbnails = np.zeros((len(folder.paths), SIDE, SIDE, 3), np.uint8)
    faults: dict[int, str] = {}

    def read_share(first: int) -> None:
        for row in range(first, len(thumbnails), CORES):
            progress("Reading images", row / len(thumbnails))
            try:
                thumbnails[row] = thumbnail(folder.root / folder.paths[row])
            except UnreadableImage as error:
                faults[row] = str(error)

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(read_share, range(CORES)))

    rows = np.setdiff1d(dataset.positions, list(faults))
    unreadable = [(folder.paths[row], faults[row]) for row in sorted(faults)]
    kept = dataset.take(rows)
    present = np.flatnonzero(kept.class_sizes)
    if len(present) < 2:
        raise _too_few_classes(dataset, len(present), "{} ({})".format(*unreadable[0]))
    own_split = dataset.own_split and dataset.own_split.take(rows)
    if own_split is not None and not len(own_split.test_rows(0)):
        raise InputError(f"No image in the {own_split.names[0]} folder of {dataset.name} can be read.")
    return replace(
        kept,
        source=replace(folder, thumbnails=thumbnails),
        classes=tuple(dataset.classes[index] for index in present),
        truth=present.searchsorted(kept.truth).astype(kept.truth.dtype),
        copies=find_copies(thumbnails[rows] if faults else thumbnails, progress),
        own_split=own_split,
        skipped=Skipped.of_files([*unreadable, *dataset.skipped.first(dataset.skipped.count)]),
    )
