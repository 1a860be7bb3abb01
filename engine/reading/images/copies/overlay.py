"""Laying one picture on another by their keypoints, and measuring how well their fine detail then agrees."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.arrays import Floats, Pixels
from ..thumbnail_size import SKETCH_SIDE
from . import keypoints
from .keypoints import Records
from .opencv import cv2

type Plane = NDArray[Any]

_SIZE = SKETCH_SIDE, SKETCH_SIDE
_TOLERANCE = 0.45  # for stretching, as a share of a distance
_MOST_ERROR = 1.5  # in pixels of a sketch, as are the other lengths
_MOST_ZOOM = 4
_MOST_STRETCH = 3
_LEAST_OVERLAP = 0.35
_MARGIN = np.ones((5, 5), np.uint8)
_DETAIL = 0.7, 1.5  # the blurs between which lies what tells one photograph from another of a like thing
_SHAPES = 3  # the blur that leaves shapes, beside which detail shows how sharp a picture is
_EVENING_BLURS = 0.6, 0.8, 1, 1.2
_EQUALLY_SHARP = 1.12
_WINDOW = 5, 5
_FAINTEST = 0.15  # in grey levels; fainter detail is rounding
_ONE_SIDED_WEIGHT = 0.25  # of detail that only one picture has, since the other may be overexposed or filled in
_WORTH_EVENING = 0.4


@dataclass(frozen=True)
class Fit:
    matched_keypoints: int = 0
    agreement: float = 0  # the mean correlation of small windows, in which faint detail counts as much as strong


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
    return Fit(int(is_inlier.sum()), _agreement(*sketches, affine))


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


def _agreement(moved: Pixels, fixed: Pixels, affine: Plane) -> float:
    area = abs(np.linalg.det(affine[:, :2]))
    overlap = cv2.warpAffine(np.ones(_SIZE, np.uint8), affine, _SIZE, flags=cv2.INTER_NEAREST)
    if overlap.mean() < _LEAST_OVERLAP * area:
        return 0
    inside = cv2.erode(overlap, _MARGIN).astype(np.float32)
    smooth = _blurred(moved.astype(np.float32), 0.5 * np.sqrt(max(1 / area - 1, 0.01)))  # or shrinking would alias
    planes = cv2.warpAffine(smooth, affine, _SIZE, borderMode=cv2.BORDER_REPLICATE), fixed.astype(np.float32)
    agreement = _correlation(*planes, inside)
    if agreement < _WORTH_EVENING:
        return agreement
    return max(agreement, _correlation(*_equally_sharp(*planes, inside), inside))


def _blurred(plane: Plane, sigma: float) -> Plane:
    return cv2.GaussianBlur(plane, (0, 0), sigma)


def _detail(plane: Plane, inside: Plane) -> Plane:
    detail: Plane = (_blurred(plane, _DETAIL[0]) - _blurred(plane, _DETAIL[1])) * inside
    return detail


def _equally_sharp(first: Plane, second: Plane, inside: Plane) -> tuple[Plane, Plane]:
    """The sharper is blurred as the other may have been."""

    def sharpness(plane: Plane) -> float:
        shapes = (_blurred(plane, _DETAIL[1]) - _blurred(plane, _SHAPES)) * inside
        return cv2.norm(_detail(plane, inside), cv2.NORM_L1) / (cv2.norm(shapes, cv2.NORM_L1) + 1e-6)

    (goal, soft), (now, sharp) = sorted(((sharpness(each), each) for each in (first, second)), key=lambda each: each[0])
    for sigma in _EVENING_BLURS:
        if now <= _EQUALLY_SHARP * goal:
            break
        sharp = _blurred(sharp, sigma)
        now = sharpness(sharp)
    return soft, sharp


def _correlation(first: Plane, second: Plane, inside: Plane) -> float:
    x, y = _detail(first, inside), _detail(second, inside)
    energies = np.maximum(cv2.blur(x * x, _WINDOW), 0), np.maximum(cv2.blur(y * y, _WINDOW), 0)
    correlations = cv2.blur(x * y, _WINDOW) / (np.sqrt(energies[0] * energies[1]) + 1e-6)
    seen = [energy / (energy + _FAINTEST**2) for energy in energies]
    weights = inside * ((1 - _ONE_SIDED_WEIGHT) * np.minimum(*seen) + _ONE_SIDED_WEIGHT * np.maximum(*seen))
    return float((correlations * weights).sum() / (weights.sum() + 1e-6))
