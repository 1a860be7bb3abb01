"""Laying one picture on another by their keypoints."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.arrays import Floats, Pixels
from ..thumbnail_size import SKETCH_SIDE
from . import keypoints
from .agreement import Plane, agreement_of, blurred
from .keypoints import Records
from .opencv import cv2

_TOLERANCE = 0.45  # for stretching, as a share of a distance
_MOST_ERROR = 1.5  # in pixels of a sketch
_MOST_ZOOM = 4
_MOST_STRETCH = 3
_KEYPOINTS_FOR_PRECISION = 20
_WORTH_REFINING = 0.35, 0.95
_REFINING_STEPS = 5


@dataclass(frozen=True)
class Fit:
    matched_keypoints: int = 0
    agreement: float = 0


def fit(first: Records, second: Records, *, is_mirrored: bool) -> Fit:
    sources, targets = _matched_places(first, second, is_mirrored=is_mirrored)
    if len(sources) < keypoints.FEWEST:
        return Fit()
    affine, is_inlier = cv2.estimateAffine2D(sources, targets, ransacReprojThreshold=_MOST_ERROR, maxIters=100)
    if affine is None or is_inlier.sum() < keypoints.FEWEST or not _is_plausible(affine):
        return Fit()
    sketches = first["sketch"], second["sketch"]
    if abs(np.linalg.det(affine[:, :2])) > 1:  # the one that shows less has the finer pixels, and is the one to shrink
        sketches = sketches[::-1]
        affine = cv2.invertAffineTransform(affine)
    matched = int(is_inlier.sum())
    agreement = agreement_of(*sketches, affine)
    if matched < _KEYPOINTS_FOR_PRECISION and _WORTH_REFINING[0] < agreement < _WORTH_REFINING[1]:
        agreement = max(agreement, agreement_of(*sketches, _refined(*sketches, affine)))
    return Fit(matched, agreement)


def _matched_places(first: Records, second: Records, *, is_mirrored: bool) -> tuple[Floats, Floats]:
    """In each sketch, the keypoints that are each other's likest and that roughly agree on one turn and scale."""
    ours, theirs = (keypoints.unit_vectors(each["descriptors"][: each["count"]]) for each in (first, second))
    likeness = (ours[:, keypoints.MIRRORED] if is_mirrored else ours) @ theirs.T
    likest = likeness.argmax(axis=1)
    sources = np.flatnonzero(likeness.argmax(axis=0)[likest] == np.arange(len(likest)))
    targets = likest[sources]

    starts = first["places"][sources]
    bearings = first["bearings"][sources]
    if is_mirrored:
        starts, bearings = starts.conj(), bearings.conj()
    turns = second["bearings"][targets] / bearings
    steps = second["places"][targets] - second["places"][targets, None]
    agree = abs(turns[:, None] * (starts - starts[:, None]) - steps) <= _TOLERANCE * abs(steps) + 1
    agree &= abs(turns - turns[:, None]) < _TOLERANCE * abs(turns)
    kept = agree[agree.sum(axis=1).argmax()]
    return _in_sketch(first, sources[kept]), _in_sketch(second, targets[kept])


def _in_sketch(record: Records, slots: NDArray[Any]) -> Floats:
    in_view = record["places"][slots].view(np.float32).reshape(-1, 2)
    places: Floats = (in_view + 0.5) * (SKETCH_SIDE / record["view"]) - 0.5
    return places.astype(np.float32)


def _is_plausible(affine: Plane) -> bool:
    if not np.isfinite(affine).all():
        return False
    most, least = np.linalg.svd(affine[:, :2], compute_uv=False)
    return bool(least > 1 / _MOST_ZOOM and most < min(_MOST_ZOOM, _MOST_STRETCH * least))


def _refined(moved: Pixels, fixed: Pixels, affine: Plane) -> Plane:
    """Adjusted to all the pixels, since a few keypoints in one corner leave the others out of place."""

    def evened(sketch: Pixels, scale: float) -> Plane:
        """Strong edges, which may be those of a fill, weigh no more than faint ones."""
        plane = sketch.astype(np.float32)
        detail = blurred(plane, scale) - blurred(plane, 3 * scale)
        even: Plane = detail / np.sqrt(blurred(detail**2, 4 * scale) + 1)
        return even

    planes = evened(fixed, 1), evened(moved, abs(np.linalg.det(affine[:, :2])) ** -0.5)
    inverse = cv2.invertAffineTransform(affine).astype(np.float32)
    criteria = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, _REFINING_STEPS, 1e-3
    try:
        _, adjusted = cv2.findTransformECC(*planes, inverse, cv2.MOTION_AFFINE, criteria, np.empty(0, np.uint8), 1)
    except cv2.error:  # how it says that the pictures do not converge
        return affine
    refined = cv2.invertAffineTransform(adjusted)
    return refined if _is_plausible(refined) else affine
