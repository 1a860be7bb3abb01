"""Copies of a whole picture: resized, recompressed, slightly brightened, mirrored or turned by right angles.

Thumbnails are enough for these, so they are found in pictures that are too small or too plain for keypoints.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.fft import dct
from scipy.spatial import KDTree

from ....base.arrays import Floats, Ints, Pixels, in_parallel
from ..thumbnail_size import SIDE

_SEARCH_DIMENSIONS = 16
_SEARCH_DISTANCE = 0.08  # between unit vectors, a correlation of 0.997
_NEIGHBOURS = 8
_SLACK = 0.5  # passes over far branches of the tree, which hold 3 candidates in 10,000 and take half the time
_BLOCK = 1024
_SKETCHED_AT_ONCE = 64
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_LEAST_CORRELATION = 0.995
# What resizing and recompressing may change, in grey levels; different pictures differ more somewhere.
_MOST_MEAN_CHANGE = 25
_MOST_RESIDUE = 2.5
_MOST_RESIDUE_PER_CONTRAST = 0.2
_LEAST_CONTRAST = 2

_DETAILS_SIDE = SIDE // 2
_WAVES = 8  # along each side, of the cosine transform
_COSINES = dct(np.eye(_DETAILS_SIDE, dtype=np.float32), norm="ortho", axis=0)[:_WAVES]
_SIGNS = (-1) ** np.arange(_WAVES)  # what a mirror does to each wave
_IS_SYMMETRIC = np.outer(_SIGNS > 0, _SIGNS > 0)
_MIRRORS = [(down, across) for down in (1, -1) for across in (1, -1)]
_MIRROR_SIGNS = np.array(
    [np.outer(_SIGNS ** (down < 0), _SIGNS ** (across < 0)).ravel() for down, across in _MIRRORS], np.float32
).T
_CELLS = np.arange(_DETAILS_SIDE**2).reshape(_DETAILS_SIDE, _DETAILS_SIDE)
# The order of a picture's cells in each of the eight ways that it can lie.
_POSES = np.array([cells[::down, ::across].ravel() for cells in (_CELLS, _CELLS.T) for down, across in _MIRRORS])


def whole_pairs(thumbnails: Pixels, distinct: Ints, report: Callable[[float], None]) -> tuple[Ints, Ints]:
    """Among the `distinct` rows."""
    sketches = _Sketches.of(thumbnails, distinct, partial(report, 0))
    points = _projected(sketches.invariants)
    tree = KDTree(points, leafsize=32, balanced_tree=False)

    def copies_of(start: int) -> tuple[Ints, Ints]:
        report(start / len(distinct))
        rows = tree.indices[start : start + _BLOCK]  # neighbours in the tree, whose leaves then stay in cache
        _, near = tree.query(points[rows], _NEIGHBOURS, _SLACK, distance_upper_bound=_SEARCH_DISTANCE)
        own = np.broadcast_to(rows[:, None], near.shape)
        is_candidate = (near < len(distinct)) & (near != own)
        return sketches.same(own[is_candidate], near[is_candidate])

    firsts, seconds = zip(
        *in_parallel(copies_of, range(0, len(distinct), _BLOCK), rows=100 * len(distinct)), strict=True
    )
    return distinct[np.concatenate(firsts)], distinct[np.concatenate(seconds)]


def _shrunk(grey: Floats, factor: int) -> Floats:
    """Flat, with the mean of each square of pixels."""
    rows = sum((grey[:, y::factor] for y in range(1, factor)), grey[:, ::factor])
    cells: Floats = sum((rows[:, :, x::factor] for x in range(1, factor)), rows[:, :, ::factor]) / factor**2
    return cells.reshape(len(grey), -1)


@dataclass(frozen=True, eq=False)
class _Sketches:
    colours: Floats  # the mean of each channel
    details: Floats  # 24×24, about the mean. Brightness alone: JPEG keeps too little colour detail to compare
    waves: Floats  # 8×8, as unit vectors, which brightness and contrast do not change

    @classmethod
    def of(cls, thumbnails: Pixels, rows: Ints, check: Callable[[], None]) -> _Sketches:
        shapes = (3,), (_DETAILS_SIDE**2,), (_WAVES, _WAVES)
        made = cls(*(np.empty((len(rows), *shape), np.float32) for shape in shapes))
        for start in range(0, len(rows), _SKETCHED_AT_ONCE):
            check()
            block = slice(start, start + _SKETCHED_AT_ONCE)
            images = thumbnails[rows[block]].astype(np.float32)
            flat = images.reshape(len(images), -1, 3)
            colours = np.full(flat.shape[1], 1 / flat.shape[1], np.float32) @ flat
            grey = (flat.reshape(-1, 3) @ _LUMA).reshape(images.shape[:3]) - (colours @ _LUMA)[:, None, None]
            made.colours[block] = colours
            made.details[block] = _shrunk(grey, 2)
            waves = _COSINES @ made.details[block].reshape(-1, *_CELLS.shape) @ _COSINES.T
            made.waves[block] = waves / np.maximum(np.linalg.norm(waves, axis=(1, 2), keepdims=True), 1e-3)
        return made

    @property
    def invariants(self) -> Floats:
        """The same however a picture lies, and never further apart than the waves are."""
        unsigned = np.where(_IS_SYMMETRIC, self.waves, np.abs(self.waves))
        pair = unsigned, unsigned.mT
        return np.where(np.tri(_WAVES, dtype=bool), np.maximum(*pair), np.minimum(*pair)).reshape(len(unsigned), -1)

    def same(self, first: Ints, second: Ints) -> tuple[Ints, Ints]:
        """The pairs in which, allowing for brightness, no spot differs by more than recompression would."""
        is_near = np.abs(self.colours[first] - self.colours[second]).max(axis=1, initial=0) <= _MOST_MEAN_CHANGE
        first, second = first[is_near], second[is_near]
        ours, theirs = self.waves[first], self.waves[second]
        correlations = np.hstack([(ours * each).reshape(-1, _WAVES**2) @ _MIRROR_SIGNS for each in (theirs, theirs.mT)])
        is_near = correlations.max(axis=1) >= _LEAST_CORRELATION
        first, second = first[is_near], second[is_near]
        one, other = self.details[first], self.details[second]
        poses = correlations[is_near].argmax(axis=1)
        turned = np.flatnonzero(poses)
        other[turned] = other[turned[:, None], _POSES[poses[turned]]]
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
