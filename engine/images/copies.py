"""Finding copies of one picture, also when resized, recompressed or slightly brightened.

A copy on both sides of a split lets a model be tested on what it was trained on.
"""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from ..arrays import Bools, Floats, Ints, Pixels
from ..progress import Progress

_SEARCH_DIMENSIONS = 16
_SEARCH_DISTANCE = 0.1  # between unit vectors, a correlation of 0.995
_NEIGHBOURS = 8
_BLOCK = 1024
# What resizing and recompressing may change, in grey levels; different pictures differ more somewhere.
_MOST_MEAN_CHANGE = 25
_MOST_RESIDUE, _MOST_RESIDUE_PER_CONTRAST = 2.5, 0.2
_LEAST_CONTRAST = 2


def copy_sets(thumbnails: Pixels, progress: Progress) -> Ints:
    """A number for each row, which copies of one picture share."""
    progress("Looking for copies", 0)
    first_alike: dict[int, int] = {}
    original = np.array([first_alike.setdefault(hash(each.tobytes()), row) for row, each in enumerate(thumbnails)])
    distinct = np.flatnonzero(original == np.arange(len(original)))

    blocks = [distinct[start : start + _BLOCK] for start in range(0, len(distinct), _BLOCK)]
    points = _projected(np.concatenate([_fingerprints(thumbnails[block]) for block in blocks]))
    tree = KDTree(points)
    firsts, seconds = [np.arange(len(original))], [original]
    for start in range(0, len(distinct), _BLOCK):
        progress("Looking for copies", start / len(distinct))
        _, near = tree.query(points[start : start + _BLOCK], _NEIGHBOURS, distance_upper_bound=_SEARCH_DISTANCE)
        own = np.broadcast_to(np.arange(start, start + len(near))[:, None], near.shape)
        is_candidate = (near < len(distinct)) & (near != own)
        first, second = distinct[own[is_candidate]], distinct[near[is_candidate]]
        same = _same_picture(thumbnails[first], thumbnails[second])
        firsts.append(first[same])
        seconds.append(second[same])

    return linked_sets(len(original), np.concatenate(firsts), np.concatenate(seconds))


def linked_sets(count: int, firsts: Ints, seconds: Ints) -> Ints:
    """Number the sets that the pairs join, in order of their lowest member."""
    links = coo_array((np.ones(len(firsts), bool), (firsts, seconds)), shape=(count, count))
    sets: Ints = connected_components(links, directed=False)[1]
    return sets


def _shrunk(images: Pixels, factor: int) -> Floats:
    cells = (images[:, y::factor, x::factor] for y in range(factor) for x in range(factor))
    shrunk: Floats = sum(cells, np.zeros(1, np.float32)) / factor**2
    return shrunk


def _fingerprints(images: Pixels) -> Floats:
    """16×16 grey pictures as unit vectors, which brightness and contrast do not change."""
    grey = _shrunk(images, 3).sum(axis=3).reshape(len(images), -1)
    grey -= grey.mean(axis=1, keepdims=True)
    unit: Floats = grey / np.maximum(np.linalg.norm(grey, axis=1, keepdims=True), 1e-6)
    return unit


def _projected(fingerprints: Floats) -> Floats:
    """The main components. Projection never lengthens a distance, so it loses no candidate."""
    centred = fingerprints - fingerprints.mean(axis=0)
    points: Floats = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -_SEARCH_DIMENSIONS:]
    return points


def _same_picture(first: Pixels, second: Pixels) -> Bools:
    """Whether, allowing for brightness, no spot of the two differs by more than recompression would."""
    one, other = _shrunk(first, 2), _shrunk(second, 2)
    means = one.mean(axis=(1, 2), keepdims=True), other.mean(axis=(1, 2), keepdims=True)
    # Brightness alone: JPEG keeps too little colour detail to compare.
    weights = np.array([0.299, 0.587, 0.114], np.float32)
    one, other = (one - means[0]) @ weights, (other - means[1]) @ weights
    contrasts = one.std(axis=(1, 2)), other.std(axis=(1, 2))
    gain = np.clip(contrasts[0] / np.maximum(contrasts[1], 1e-6), 0.8, 1.25)
    residue = np.abs(one - gain[:, None, None] * other).max(axis=(1, 2), initial=0)
    same: Bools = (
        (np.abs(means[0] - means[1]).max(axis=(1, 2, 3), initial=0) <= _MOST_MEAN_CHANGE)
        & (residue <= _MOST_RESIDUE + _MOST_RESIDUE_PER_CONTRAST * contrasts[0])
        & (contrasts[0] >= _LEAST_CONTRAST)
    )
    return same
