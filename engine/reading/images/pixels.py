"""Decoding many images, on all cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from ...base.arrays import CORES, Bools, Ints, Pixels
from ...base.errors import InputError
from ...base.limits import check_memory
from ...base.progress import Progress
from . import cache
from .decoding import UnreadableImage, thumbnail
from .image_folder import ImageFolder

Faults = dict[int, str]  # by position, the reason why an image cannot be read


def decode(folder: ImageFolder, positions: Ints, side: int, faults: Faults, check: Callable[[float], None]) -> Pixels:
    """Of shape (positions, side, side, 3). `check` is given the share that is done."""
    check_memory(f"Holding {len(positions):,} images of {side}×{side} pixels", 2 * len(positions) * 3 * side**2)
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


def squares(folder: ImageFolder, side: int, progress: Progress, faults: Faults | None = None) -> Pixels:
    """Every image, through the cache. Without `faults` to note them in, an unreadable one is an error."""

    def make(positions: Ints) -> tuple[Pixels, Bools]:
        found = {} if faults is None else faults
        pixels = decode(folder, positions, side, found, partial(progress, "Reading images"))
        if faults is None:
            refuse_lost(folder, found)
        return pixels, ~np.isin(positions, list(found))

    return cache.by_file(folder, f"{side} pixels", make)


def refuse_lost(folder: ImageFolder, faults: Faults) -> None:
    if faults:
        first = min(faults)
        raise InputError(f"{folder.paths[first]} can no longer be read ({faults[first]}). Open the folder again.")
