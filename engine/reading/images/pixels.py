"""Decoding many images, on all cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from ...base.arrays import CORES, Bools, Ints, Pixels
from ...base.errors import InputError
from ...base.formatting import sentences
from ...base.limits import check_memory
from ...base.progress import Progress
from ...base.translation import tr, trn
from ...data.row_source import PictureFiles
from . import cache
from .decoding import UnreadableImage, thumbnail
from .thumbnail_size import SIDE

Faults = dict[int, str]  # by position, the reason why an image cannot be read


def decode(folder: PictureFiles, positions: Ints, side: int, faults: Faults, check: Callable[[float], None]) -> Pixels:
    """Of shape (positions, side, side, 3). `check` is given the share that is done."""
    refusal = trn(
        "{count:,} image of {side}×{side} pixels cannot be held.",
        "{count:,} images of {side}×{side} pixels cannot be held.",
        len(positions),
        side=side,
    )
    check_memory(refusal, 2 * len(positions) * 3 * side**2)
    pixels = np.zeros((len(positions), side, side, 3), np.uint8)

    def read_share(first: int) -> None:
        for row in range(first, len(pixels), CORES):
            check(row / len(pixels))
            try:
                pixels[row] = thumbnail(folder.root / folder.paths[positions[row]], side)
            except UnreadableImage as error:
                faults[int(positions[row])] = str(error)

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(read_share, range(CORES)))
    return pixels


def squares(folder: PictureFiles, side: int, progress: Progress, faults: Faults | None = None) -> Pixels:
    """Every image, through the cache. Without `faults` to note them in, an unreadable one is an error."""

    def make(positions: Ints) -> tuple[Pixels, Bools]:
        found = {} if faults is None else faults
        pixels = decode(folder, positions, side, found, partial(progress, tr("Reading images")))
        if faults is None:
            refuse_lost(folder, found)
        return pixels, ~np.isin(positions, list(found))

    return cache.by_file(folder, f"{side} pixels", make)  # not for users


def refuse_lost(folder: PictureFiles, faults: Faults) -> None:
    if faults:
        first = min(faults)
        cause = tr("{file} can no longer be read ({reason}).", file=folder.paths[first], reason=faults[first])
        raise InputError(sentences(cause, tr("Open the folder again.")))


def faults_and_copies(folder: PictureFiles, progress: Progress) -> tuple[Faults, Ints]:
    """The latter numbers the readable images, with one number for copies of one picture."""
    faults: Faults = {}
    if (stored := cache.load("scan", folder.stamps)) is not None:
        # Tried again, since the fault may have been the drive's.
        decode(folder, stored["unreadable"], SIDE, faults, partial(progress, tr("Reading images")))
        if len(faults) == len(stored["unreadable"]):
            return faults, stored["copy_set"]
    faults = {}
    thumbnails = squares(folder, SIDE, progress, faults)
    unreadable = np.array(sorted(faults), np.intp)
    readable = np.delete(thumbnails, unreadable, axis=0) if faults else thumbnails
    from .copies import copy_sets

    copy_set = copy_sets(readable, progress) if len(readable) else np.empty(0, np.intp)
    cache.keep({"unreadable": unreadable, "copy_set": copy_set}, "scan", folder.stamps)
    return faults, copy_set
