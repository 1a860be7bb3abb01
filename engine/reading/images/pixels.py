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
from .decoding import Sketch, UnreadableImage, thumbnail, thumbnail_and_sketch

Faults = dict[int, str]  # by position, the reason why an image cannot be read
Sketches = dict[int, Sketch | None]  # by position


def decode(
    folder: PictureFiles,
    positions: Ints,
    side: int,
    faults: Faults,
    check: Callable[[float], None],
    sketches: Sketches | None = None,
) -> Pixels:
    """Of shape (positions, side, side, 3). `check` is given the share that is done. `sketches` go with `SIDE`."""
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
            position = int(positions[row])
            path = folder.root / folder.paths[position]
            try:
                if sketches is None:
                    pixels[row] = thumbnail(path, side)
                else:
                    pixels[row], sketches[position] = thumbnail_and_sketch(path)
            except UnreadableImage as error:
                faults[position] = str(error)

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(read_share, range(CORES)))
    return pixels


def squares(
    folder: PictureFiles, side: int, progress: Progress, faults: Faults | None = None, sketches: Sketches | None = None
) -> Pixels:
    """Every image, through the cache. Without `faults` to note them in, an unreadable one is an error."""

    def make(positions: Ints) -> tuple[Pixels, Bools]:
        found = {} if faults is None else faults
        pixels = decode(folder, positions, side, found, partial(progress, tr("Reading images")), sketches)
        if faults is None:
            refuse_lost(folder, found)
        return pixels, ~np.isin(positions, list(found))

    return cache.by_file(folder, f"{side} pixels", make)  # not for users


def refuse_lost(folder: PictureFiles, faults: Faults) -> None:
    if faults:
        first = min(faults)
        cause = tr("{file} can no longer be read ({reason}).", file=folder.paths[first], reason=faults[first])
        raise InputError(sentences(cause, tr("Open the folder again.")))
