"""Decoding many images, on all cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import CORES, Bools, Ints, Pixels
from ...base.errors import InputError
from ...base.formatting import sentences
from ...base.limits import check_memory
from ...base.progress import Progress
from ...base.translation import tr, trn
from ...data.copy_search import Matches
from ...data.row_source import PictureFiles
from . import cache
from .decoding import Sketch, UnreadableImage, thumbnail, thumbnail_and_sketch
from .thumbnail_size import SIDE

Faults = dict[int, str]  # by position, the reason why an image cannot be read
Sketches = dict[int, Sketch | None]  # by position
_BYTES_TO_SEARCH = 45_000  # for each image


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


def faults_and_copies(folder: PictureFiles, progress: Progress) -> tuple[Faults, Matches]:
    """The matches are among the readable images."""
    faults: Faults = {}
    reading = partial(progress, tr("Reading images"))
    if (stored := cache.load("scan", folder.stamps)) is not None:
        # Tried again, since the fault may have been the drive's.
        decode(folder, stored["unreadable"], SIDE, faults, reading)
        if len(faults) == len(stored["unreadable"]):
            return faults, Matches(*(stored[each.name] for each in fields(Matches)))
    faults = {}
    sketches: Sketches = {}
    thumbnails = squares(folder, SIDE, progress, faults, sketches)
    unreadable = np.array(sorted(faults), np.intp)
    readable = np.delete(np.arange(len(thumbnails)), unreadable)
    if not len(readable):
        return faults, Matches(readable, readable, readable, readable)
    from .copies.search import matches_among

    records, sketched = _keypoints(folder, readable, sketches, progress)
    report = partial(progress, tr("Looking for copies"))
    matches = matches_among(thumbnails[readable] if faults else thumbnails, records, sketched, report)
    cache.keep({"unreadable": unreadable, **vars(matches)}, "scan", folder.stamps)
    return faults, matches


def _keypoints(
    folder: PictureFiles, readable: Ints, sketches: Sketches, progress: Progress
) -> tuple[NDArray[Any], Ints]:
    """Through the cache, those of the images that are not tiny; and their places among the `readable`."""

    def read_missing(positions: Ints) -> list[int]:
        faults: Faults = {}
        missing = np.array([each for each in positions.tolist() if each not in sketches], np.intp)
        decode(folder, missing, SIDE, faults, partial(progress, tr("Reading images")), sketches)
        refuse_lost(folder, faults)
        return list(positions.tolist())

    def have_sketches(places: Ints) -> tuple[Bools, Bools]:
        found = [sketches[position] is not None for position in read_missing(readable[places])]
        return np.array(found), np.ones(len(places), bool)

    def records(places: Ints) -> tuple[NDArray[Any], Bools]:
        from .copies.keypoints import records_of

        wanted = [sketches.pop(position) for position in read_missing(readable[sketched[places]])]
        made = records_of([each for each in wanted if each], partial(progress, tr("Looking at details")))
        return made, np.ones(len(places), bool)

    sketched = np.flatnonzero(cache.by_file(_Some.of(folder, readable), "has sketch", have_sketches))  # not for users
    if not len(sketched):
        return np.empty(0), sketched
    refusal = trn(
        "{count:,} image cannot be searched for copies.",
        "{count:,} images cannot be searched for copies.",
        len(sketched),
    )
    check_memory(refusal, _BYTES_TO_SEARCH * len(sketched))
    return cache.by_file(_Some.of(folder, readable[sketched]), "sketch and keypoints", records), sketched


@dataclass(frozen=True, eq=False)
class _Some:
    """Some of a folder's files, whose features are let go once they have served."""

    root: Path
    paths: Sequence[str]
    stamps: Ints
    features: dict[str, NDArray[Any]]

    @classmethod
    def of(cls, folder: PictureFiles, positions: Ints) -> _Some:
        assert folder.stamps is not None
        return cls(folder.root, [folder.paths[each] for each in positions.tolist()], folder.stamps[positions], {})
