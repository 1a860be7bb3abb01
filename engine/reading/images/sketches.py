"""A picture in grey, in enough detail to find its altered copies. It comes from the decoding that gives a thumbnail."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...base.arrays import Pixels
from .decoding import _decoded
from .thumbnail_size import SIDE, SKETCH_SIDE

_FEWEST_PIXELS = 56 * 56  # fewer give too few keypoints


class Sketch(NamedTuple):
    grey: Pixels  # squeezed to a square
    width: int
    height: int


def thumbnail_and_sketch(path: Path) -> tuple[Pixels, Sketch | None]:
    """A tiny picture has no sketch."""
    sketch = None

    def shrink(image: Image.Image) -> Image.Image:
        nonlocal sketch
        if image.width * image.height >= _FEWEST_PIXELS:
            grey = image.convert("L").resize((SKETCH_SIDE, SKETCH_SIDE), Image.Resampling.BICUBIC, reducing_gap=3)
            sketch = Sketch(np.asarray(grey), *image.size)
        return image.resize((SIDE, SIDE), Image.Resampling.BILINEAR, reducing_gap=4)

    return _decoded(path, 4 * SIDE, shrink), sketch
