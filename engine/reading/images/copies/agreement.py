"""How well the fine detail of two sketches agrees, once one is laid on the other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.arrays import Pixels
from ..thumbnail_size import SKETCH_SIDE
from .opencv import cv2

type Plane = NDArray[Any]

_SIZE = SKETCH_SIDE, SKETCH_SIDE
_LEAST_OVERLAP = 0.35
_MARGIN = np.ones((5, 5), np.uint8)
_DETAIL = 0.7, 1.5  # the blurs between which lies what tells one photograph from another of a like thing
_SHAPES = 3  # the blur that leaves shapes, beside which detail shows how sharp a picture is
_EVENING_BLURS = 0.6, 0.8, 1, 1.2
_EQUALLY_SHARP = 1.12
_WINDOW = 5, 5
_FAINTEST = 0.15  # in grey levels; fainter detail is rounding
_ONE_SIDED_WEIGHT = 0.25  # of detail that only one picture has, since the other may be overexposed or filled in
_WORTH_EVENING = 0.5, 0.95
_BLACK = 12
_SPECK = np.ones((3, 3), np.uint8)
_MOST_BLACKED_OUT = 0.15  # of the overlap
_AROUND_BLACK = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))


def agreement_of(moved: Pixels, fixed: Pixels, affine: Plane) -> float:
    """The mean correlation of small windows, in which faint detail counts as much as strong. `affine` shrinks."""
    area = abs(np.linalg.det(affine[:, :2]))
    overlap = cv2.warpAffine(np.ones(_SIZE, np.uint8), affine, _SIZE, flags=cv2.INTER_NEAREST)
    if overlap.mean() < _LEAST_OVERLAP * area:
        return 0
    smooth = blurred(moved.astype(np.float32), 0.5 * np.sqrt(max(1 / area - 1, 0.01)))  # or shrinking would alias
    planes = cv2.warpAffine(smooth, affine, _SIZE, borderMode=cv2.BORDER_REPLICATE), fixed.astype(np.float32)
    inside = _without_patches(*planes, cv2.erode(overlap, _MARGIN)).astype(np.float32)
    agreement = _correlation(*planes, inside)
    if not _WORTH_EVENING[0] < agreement < _WORTH_EVENING[1]:
        return agreement
    return max(agreement, _correlation(*_equally_sharp(*planes, inside), inside))


def _without_patches(first: Plane, second: Plane, overlap: Plane) -> Plane:
    """Augmentation blacks out small patches. On a black ground they would be differences of outline, which count."""
    blacks = [cv2.erode((plane < _BLACK).astype(np.uint8), _SPECK) & overlap for plane in (first, second)]
    patches = (blacks[0] & (second > 2 * _BLACK)) | (blacks[1] & (first > 2 * _BLACK))
    if not np.count_nonzero(blacks[0] & blacks[1]) < np.count_nonzero(patches) < _MOST_BLACKED_OUT * overlap.sum():
        return overlap
    rest: Plane = overlap & (cv2.dilate(patches, _AROUND_BLACK) == 0)
    return rest


def blurred(plane: Plane, sigma: float) -> Plane:
    return cv2.GaussianBlur(plane, (0, 0), sigma)


def _detail(plane: Plane, inside: Plane) -> Plane:
    detail: Plane = (blurred(plane, _DETAIL[0]) - blurred(plane, _DETAIL[1])) * inside
    return detail


def _equally_sharp(first: Plane, second: Plane, inside: Plane) -> tuple[Plane, Plane]:
    """The sharper is blurred as the other may have been."""

    def sharpness(plane: Plane) -> float:
        shapes = (blurred(plane, _DETAIL[1]) - blurred(plane, _SHAPES)) * inside
        return cv2.norm(_detail(plane, inside), cv2.NORM_L1) / (cv2.norm(shapes, cv2.NORM_L1) + 1e-6)

    (goal, soft), (now, sharp) = sorted(((sharpness(each), each) for each in (first, second)), key=lambda each: each[0])
    for sigma in _EVENING_BLURS:
        if now <= _EQUALLY_SHARP * goal:
            break
        sharp = blurred(sharp, sigma)
        now = sharpness(sharp)
    return soft, sharp


def _correlation(first: Plane, second: Plane, inside: Plane) -> float:
    x, y = _detail(first, inside), _detail(second, inside)
    energies = np.maximum(cv2.blur(x * x, _WINDOW), 0), np.maximum(cv2.blur(y * y, _WINDOW), 0)
    correlations = cv2.blur(x * y, _WINDOW) / (np.sqrt(energies[0] * energies[1]) + 1e-6)
    seen = [energy / (energy + _FAINTEST**2) for energy in energies]
    weights = inside * ((1 - _ONE_SIDED_WEIGHT) * np.minimum(*seen) + _ONE_SIDED_WEIGHT * np.maximum(*seen))
    return float((correlations * weights).sum() / (weights.sum() + 1e-6))
