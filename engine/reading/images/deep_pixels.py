"""Pictures with more than 8 bits a channel, of which few fill their range."""

import re
import sys
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageFile, ImageOps

from ...base.arrays import Floats

_DEEP_COLOUR = re.compile(r"(RGB[AX]?;16)([BLN])")  # Pillow's raw modes, which end in the byte order
_OTHER_ORDER = {"B": "L", "L": "B", "N": "B" if sys.byteorder == "little" else "L"}
_STRAY = 1e-4  # the share of pixels, at each end, that may be hot or dead


def is_deep(image: ImageFile.ImageFile) -> bool:
    """Only before it is loaded."""
    return _is_deep_grey(image) or any(_DEEP_COLOUR.fullmatch(_raw_mode(tile.args)) for tile in image.tile[:1])


def _is_deep_grey(image: Image.Image) -> bool:
    return image.mode.startswith(("I", "F"))


def _raw_mode(arguments: object) -> str:
    return str(arguments[0] if isinstance(arguments, tuple) and arguments else arguments)


def deep_values(image: ImageFile.ImageFile, open_again: Callable[[], ImageFile.ImageFile]) -> Floats:
    """Upright, and with no alpha."""
    ImageOps.exif_transpose(image, in_place=True)
    if _is_deep_grey(image):
        return np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    # Of colour, Pillow keeps each value's high byte. Told the other byte order, it keeps the low one.
    high_bytes = np.asarray(image, np.float32)[..., :3]
    again = open_again()
    again.tile = [tile._replace(args=_in_other_order(tile.args)) for tile in again.tile]
    ImageOps.exif_transpose(again, in_place=True)
    values: Floats = 256 * high_bytes + np.asarray(again)[..., :3]
    return values


def _in_other_order(arguments: tuple[object, ...] | str | None) -> tuple[object, ...] | str:
    mode = _DEEP_COLOUR.sub(lambda match: match[1] + _OTHER_ORDER[match[2]], _raw_mode(arguments))
    return (mode, *arguments[1:]) if isinstance(arguments, tuple) else mode


def range_of(values: Floats) -> tuple[float, float]:
    """From 0, or from below it, to the brightest pixel that is no stray."""
    low, high = np.quantile(values, [_STRAY, 1 - _STRAY], method="nearest").tolist()
    if high <= low:  # the strays are all that it shows
        high = float(values.max())
    return min(low, 0), high


def in_own_range(values: Floats) -> Image.Image:
    low, high = range_of(values)
    return Image.fromarray(((values - low) * (255 / (high - low or 1))).round().clip(0, 255).astype(np.uint8))
