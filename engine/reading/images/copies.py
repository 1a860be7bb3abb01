"""Finding copies of one picture, also when resized, recompressed or slightly brightened.

A copy on both sides of a split lets a model be tested on what it was trained on.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.spatial import KDTree

from ...base.arrays import Floats, Ints, Pixels, in_parallel
from ...base.linked_sets import linked_sets
from ...base.progress import Progress
from ...base.translation import tr

_SEARCH_DIMENSIONS = 16
_SEARCH_DISTANCE = 0.1  # between unit vectors, a correlation of 0.995
_NEIGHBOURS = 8
_SLACK = 0.5  # passes over far branches of the tree, which hold 3 candidates in 10,000 and take half the time
_BLOCK = 1024
_SKETCHED_AT_ONCE = 64
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_LEAST_CORRELATION = 0.985
# What resizing and recompressing may change, in grey levels; different pictures differ more somewhere.
_MOST_MEAN_CHANGE = 25
_MOST_RESIDUE = 2.5
_MOST_RESIDUE_PER_CONTRAST = 0.2
_LEAST_CONTRAST = 2


def copy_sets(thumbnails: Pixels, progress: Progress) -> Ints:
    """A number for each row, which copies of one picture share."""
    report = partial(progress, tr("Looking for copies"))
    report(0)
    first_alike: dict[int, int] = {}
    original = np.array([first_alike.setdefault(hash(each.tobytes()), row) for row, each in enumerate(thumbnails)])
    distinct = np.flatnonzero(original == np.arange(len(original)))

    sketches = _Sketches.of(thumbnails, distinct, partial(report, 0))
    points = _projected(sketches.fingerprints)
    tree = KDTree(points, leafsize=32, balanced_tree=False)

    def copies_of(start: int) -> tuple[Ints, Ints]:
        report(start / len(distinct))
        rows = tree.indices[start : start + _BLOCK]  # neighbours in the tree, whose leaves then stay in cache
        _, near = tree.query(points[rows], _NEIGHBOURS, _SLACK, distance_upper_bound=_SEARCH_DISTANCE)
        own = np.broadcast_to(rows[:, None], near.shape)
        is_candidate = (near < len(distinct)) & (near != own)
        first, second = sketches.same(own[is_candidate], near[is_candidate])
        return distinct[first], distinct[second]

    found = in_parallel(copies_of, range(0, len(distinct), _BLOCK), rows=100 * len(distinct))
    firsts, seconds = zip((np.arange(len(original)), original), *found, strict=True)
    return linked_sets(len(original), np.concatenate(firsts), np.concatenate(seconds))


def _shrunk(grey: Floats, factor: int) -> Floats:
    """Flat, with the mean of each square of pixels."""
    rows = sum((grey[:, y::factor] for y in range(1, factor)), grey[:, ::factor])
    cells: Floats = sum((rows[:, :, x::factor] for x in range(1, factor)), rows[:, :, ::factor]) / factor**2
    return cells.reshape(len(grey), -1)


@dataclass(frozen=True, eq=False)
class _Sketches:
    colours: Floats  # the mean of each channel
    details: Floats  # 24×24, about the mean. Brightness alone: JPEG keeps too little colour detail to compare
    fingerprints: Floats  # 16×16, as unit vectors, which brightness and contrast do not change

    @classmethod
    def of(cls, thumbnails: Pixels, rows: Ints, check: Callable[[], None]) -> _Sketches:
        widths = 3, (thumbnails.shape[1] // 2) ** 2, (thumbnails.shape[1] // 3) ** 2
        made = cls(*(np.empty((len(rows), width), np.float32) for width in widths))
        for start in range(0, len(rows), _SKETCHED_AT_ONCE):
            check()
            block = slice(start, start + _SKETCHED_AT_ONCE)
            images = thumbnails[rows[block]].astype(np.float32)
            flat = images.reshape(len(images), -1, 3)
            colours = np.full(flat.shape[1], 1 / flat.shape[1], np.float32) @ flat
            grey = (flat.reshape(-1, 3) @ _LUMA).reshape(images.shape[:3]) - (colours @ _LUMA)[:, None, None]
            made.colours[block] = colours
            made.details[block] = _shrunk(grey, 2)
            coarse = _shrunk(grey, 3)
            made.fingerprints[block] = coarse / np.maximum(np.linalg.norm(coarse, axis=1, keepdims=True), 1e-3)
        return made

    def same(self, first: Ints, second: Ints) -> tuple[Ints, Ints]:
        """The pairs in which, allowing for brightness, no spot differs by more than recompression would."""
        is_near = np.abs(self.colours[first] - self.colours[second]).max(axis=1, initial=0) <= _MOST_MEAN_CHANGE
        is_near &= np.einsum("ij,ij->i", self.fingerprints[first], self.fingerprints[second]) >= _LEAST_CORRELATION
        first, second = first[is_near], second[is_near]
        one, other = self.details[first], self.details[second]
        contrasts = one.std(axis=1), other.std(axis=1)
        gain = np.clip(contrasts[0] / np.maximum(contrasts[1], 1e-6), 0.8, 1.25)
        residue = np.abs(one - gain[:, None] * other).max(axis=1, initial=0)
        is_same = residue <= _MOST_RESIDUE + _MOST_RESIDUE_PER_CONTRAST * contrasts[0]
        is_same &= contrasts[0] >= _LEAST_CONTRAST
        return first[is_same], second[is_same]


def _projected(fingerprints: Floats) -> Floats:
    """The main components. Projection never lengthens a distance, so it loses no candidate."""
    centred = fingerprints - fingerprints.mean(axis=0)
    points: Floats = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -_SEARCH_DIMENSIONS:]
    return points
