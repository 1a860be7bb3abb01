"""Which pictures are worth comparing: those whose like keypoints agree on how one picture lies in the other."""

from collections.abc import Callable

import numpy as np

from ....base.arrays import Bools, Floats, Ints
from . import keypoints
from .keypoints import MIRRORED, Records
from .neighbours import near_pairs

_DIMENSIONS = 40
_SAMPLE = 20_000
_WHITENING = 0.25  # halfway, which lifts the rare and telling directions but not the noise
_BLOCK = 4096
_PARTNERS = 5  # the other matches of its pair of pictures against which each match is tested
_TOLERANCE = 0.35  # for stretching, as a share of a distance
_LEAST_DISTANCE = 4  # in pixels; nearer keypoints agree by chance


def candidates(records: Records, rows: Ints, report: Callable[[float], None]) -> list[tuple[int, int, bool]]:
    """Two of the `rows`, and whether they are mirror images. The likeliest come first."""
    among, slots = np.nonzero(np.arange(keypoints.MOST) < records["count"][rows, None])
    owners = rows[among]
    vectors, is_flipped = _compact(records, owners, slots, lambda: report(0))
    firsts, seconds = near_pairs(vectors, owners, report)
    is_mirrored = is_flipped[firsts] != is_flipped[seconds]
    pairs = (owners[firsts] * len(records) + owners[seconds]) * 2 + is_mirrored
    order = np.argsort(pairs, kind="stable")
    places = records["places"][owners, slots]
    bearings = records["bearings"][owners, slots]

    votes = []
    for lag in range(1, _PARTNERS + 1):
        report(1)
        is_one_pair = pairs[order[:-lag]] == pairs[order[lag:]]
        matches = np.array([order[:-lag][is_one_pair], order[lag:][is_one_pair]])
        sources, targets, mirrored = firsts[matches], seconds[matches], is_mirrored[matches]
        turns = bearings[targets] / np.where(mirrored, bearings[sources].conj(), bearings[sources])
        starts = np.where(mirrored, places[sources].conj(), places[sources])
        step = places[targets[1]] - places[targets[0]]
        agree = abs(turns[0] * (starts[1] - starts[0]) - step) < _TOLERANCE * abs(step)
        agree &= abs(turns[1] - turns[0]) < _TOLERANCE * abs(turns[0])
        votes.append(pairs[matches[0, agree & (abs(step) > _LEAST_DISTANCE)]])
    voted, counts = np.unique(np.concatenate(votes), return_counts=True)
    ranked = voted[np.argsort(-counts, kind="stable")]
    return [(pair // 2 // len(records), pair // 2 % len(records), bool(pair % 2)) for pair in ranked.tolist()]


def _compact(records: Records, owners: Ints, slots: Ints, check: Callable[[], None]) -> tuple[Floats, Bools]:
    """Short unit vectors, and which were mirrored to give all one handedness, so that one search finds both kinds."""

    def described(chosen: Ints | slice) -> Floats:
        return keypoints.unit_vectors(records["descriptors"][owners[chosen], slots[chosen]])

    sample = described(np.random.default_rng(0).permutation(len(owners))[:_SAMPLE])
    asymmetry = sample - sample[:, MIRRORED]
    handedness = np.linalg.eigh(asymmetry.T @ asymmetry)[1][:, -1]

    def right_handed(vectors: Floats) -> tuple[Floats, Bools]:
        is_left = vectors @ handedness < 0
        return np.where(is_left[:, None], vectors[:, MIRRORED], vectors), is_left

    sample = right_handed(sample)[0]
    mean = sample.mean(axis=0)
    variances, axes = np.linalg.eigh((sample - mean).T @ (sample - mean))
    projection = axes[:, -_DIMENSIONS:] / np.maximum(variances[-_DIMENSIONS:], 1e-3) ** _WHITENING

    vectors = np.empty((len(owners), _DIMENSIONS), np.float32)
    is_flipped = np.empty(len(owners), bool)
    for start in range(0, len(owners), _BLOCK):
        check()
        block = slice(start, start + _BLOCK)
        full, is_flipped[block] = right_handed(described(block))
        short = (full - mean) @ projection
        vectors[block] = short / np.maximum(np.linalg.norm(short, axis=1, keepdims=True), 1e-6)
    return vectors, is_flipped
