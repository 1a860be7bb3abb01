"""What the quick model sees. Each image is described on its own, so nothing leaks between folds."""

import numpy as np

from ...base.arrays import Floats, Ints, Pixels, in_parallel
from ...base.progress import Progress
from ...base.translation import tr
from ...reading.images.thumbnail_size import SIDE

_ORIENTATIONS = 9
_CELLS = 6
_COLOUR_LEVELS = 4
_WIDTHS = _CELLS**2 * _ORIENTATIONS, (SIDE // 4) ** 2, _COLOUR_LEVELS**3, 54
_BLOCK = 128


def describe(thumbnails: Pixels, progress: Progress) -> Floats:
    """A row for each image, with the kinds of descriptor side by side."""
    described = np.empty((len(thumbnails), sum(_WIDTHS)), np.float32)
    task = tr("Describing images")

    def describe_block(start: int) -> None:
        progress(task, start / len(thumbnails))
        images = thumbnails[start : start + _BLOCK]
        grey = images @ (np.array([0.299, 0.587, 0.114], np.float32) / 255)
        described[start : start + _BLOCK] = np.hstack([_gradients(grey), _layout(grey), _colours(images), _spots(grey)])

    in_parallel(describe_block, range(0, len(thumbnails), _BLOCK), rows=thumbnails.size)
    return described


def evenly_weighted(described: Floats) -> tuple[Floats, Floats]:
    """The centre, and the scales that give each kind of descriptor the same total variance."""
    variances = np.add.reduceat(described.var(axis=0), np.cumsum([0, *_WIDTHS[:-1]]))
    return described.mean(axis=0), (1 / (np.sqrt(variances) + 1e-4)).repeat(_WIDTHS)


def for_distances(described: Floats) -> Floats:
    """With fixed weights, so that the distance of two images does not depend on any other."""
    gradients, layout, colours, spots = np.split(described, np.cumsum(_WIDTHS[:-1]), axis=1)
    return np.hstack([gradients, (layout - layout.mean(axis=1, keepdims=True)) / 4, colours, spots / 2])


def _histograms(bins: Ints, count: int, weights: Floats | None = None) -> Floats:
    """The square root of each image's histogram as shares, which tames its largest bins."""
    images = len(bins)
    flat = (bins.reshape(images, -1) + count * np.arange(images)[:, None]).ravel()
    totals = np.bincount(flat, None if weights is None else weights.ravel(), images * count).reshape(images, -1)
    shares: Floats = np.sqrt(totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-9))
    return shares


def _gradients(grey: Floats) -> Floats:
    """How strong the edges of each direction are, in each cell of a grid."""
    down, across = np.gradient(grey, axis=(1, 2))
    direction = np.rint(np.arctan2(down, across) * (_ORIENTATIONS / np.pi)).astype(np.intp) % _ORIENTATIONS
    cell = np.arange(grey.shape[1]) * _CELLS // grey.shape[1]
    bins = (cell[:, None] * _CELLS + cell) * _ORIENTATIONS + direction
    return _histograms(bins, _CELLS**2 * _ORIENTATIONS, np.hypot(down, across))


def _layout(grey: Floats) -> Floats:
    images, side, _ = grey.shape
    coarse: Floats = grey.reshape(images, side // 4, 4, side // 4, 4).mean(axis=(2, 4))
    return coarse.reshape(images, -1)


def _colours(images: Pixels) -> Floats:
    level = images // (256 // _COLOUR_LEVELS)
    bins = (level[..., 0] * _COLOUR_LEVELS + level[..., 1]) * _COLOUR_LEVELS + level[..., 2]
    return _histograms(bins, _COLOUR_LEVELS**3)


def _spots(grey: Floats) -> Floats:
    """How many of a ring of eight points are clearly lighter or darker than its centre, wherever that is.

    This sees spots, lines and corners whatever their position or turn.
    """
    side = grey.shape[1]
    kinds = []
    margin = 0.5 * grey.std(axis=(1, 2), keepdims=True) + 0.01
    for radius in 1, 2, 4:
        inner = slice(radius, side - radius)
        slant = round(0.75 * radius)
        centre = grey[:, inner, inner]
        above, below = centre + margin, centre - margin
        lighter, darker = np.zeros(centre.shape, np.uint8), np.zeros(centre.shape, np.uint8)
        for sign in 1, -1:
            for y, x in sign * np.array([(0, radius), (radius, 0), (slant, slant), (slant, -slant)]):
                ring = grey[:, radius + y : side - radius + y, radius + x : side - radius + x]
                lighter += ring > above
                darker += ring < below
        kinds += [_histograms(lighter, 9), _histograms(darker, 9)]
    return np.concatenate(kinds, axis=1)
