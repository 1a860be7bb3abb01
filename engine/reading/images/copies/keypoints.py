"""The spots of a picture that can be recognised in an altered copy: SIFT's keypoints."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.arrays import CORES, Floats, Pixels
from ..decoding import Sketch
from ..thumbnail_size import SKETCH_SIDE
from .opencv import cv2, without_thread_pools

MOST = 84
FEWEST = 4  # three fix an affine map, and one more tests it
_VIEW_SIDE = 88
_LEAST_CONTRAST = 0.01
_MOST_ELONGATION = 4

# All that is known of one picture. Places and bearings are complex numbers, so that a product turns and scales.
RECORD = np.dtype(
    [
        ("sketch", np.uint8, (SKETCH_SIDE, SKETCH_SIDE)),
        ("view", np.int32, 2),  # the width and height in which the keypoints lie
        ("count", np.int32),
        ("places", np.complex64, MOST),
        ("bearings", np.complex64, MOST),  # each keypoint's direction, as long as its size
        ("descriptors", np.uint8, (MOST, 128)),
    ]
)
type Records = NDArray[Any]
# A descriptor has 4×4 cells of 8 directions. In a mirror, its rows and its directions are in reverse.
MIRRORED = np.arange(128).reshape(4, 4, 8)[::-1, :, -np.arange(8)].ravel()


@without_thread_pools()
def records_of(sketches: Sequence[Sketch], report: Callable[[float], None]) -> Records:
    records = np.zeros(len(sketches), RECORD)

    def describe_share(first: int) -> None:
        for row in range(first, len(records), CORES):
            report(row / len(records))
            records[row] = record_of(*sketches[row])

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(describe_share, range(CORES)))
    return records


def record_of(sketch: Pixels, width: int, height: int) -> Records:
    """From the square sketch of a picture of this size."""
    # Halfway between the picture's own shape, which a crop keeps, and a square, in which stretching is undone.
    widening = np.clip(width / height, 1 / _MOST_ELONGATION, _MOST_ELONGATION) ** 0.25
    size = round(_VIEW_SIDE * widening), round(_VIEW_SIDE / widening)
    view = cv2.normalize(cv2.resize(sketch, size, interpolation=cv2.INTER_AREA), np.empty(0), 0, 255, cv2.NORM_MINMAX)
    sift = cv2.SIFT.create(
        nfeatures=MOST,
        nOctaveLayers=3,
        contrastThreshold=_LEAST_CONTRAST,
        edgeThreshold=10,
        sigma=1.6,
        descriptorType=cv2.CV_8U,
        enable_precise_upscale=True,
    )
    found, descriptors = sift.detectAndCompute(view, None)
    record = np.zeros((), RECORD)
    record["sketch"] = sketch
    record["view"] = size
    if len(found) >= FEWEST:
        x, y, length, angle = np.array([(*each.pt, each.size, each.angle) for each in found[:MOST]]).T
        count = len(x)
        record["count"] = count
        record["places"][:count] = x + 1j * y
        record["bearings"][:count] = length * np.exp(1j * np.radians(angle))
        record["descriptors"][:count] = descriptors[:count]
    return record


def unit_vectors(descriptors: NDArray[Any]) -> Floats:
    """RootSIFT, in which no single strong edge decides a match."""
    values = descriptors.astype(np.float32)
    roots: Floats = np.sqrt(values / np.maximum(values.sum(axis=-1, keepdims=True), 1))
    return roots
