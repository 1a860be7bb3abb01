"""Any picture as a small upright RGB square."""

import stat
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from ...base.arrays import Pixels
from ...base.limits import MAX_IMAGE_PIXELS
from .image_folder import SIDE

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "AVIF", "HEIF")
_BACKDROP = (128, 128, 128, 255)  # grey, so that both black and white drawings show on it

pillow_heif.register_heif_opener()
# Pillow refuses at twice this number, and only warns below that.
Image.MAX_IMAGE_PIXELS = MAX_IMAGE_PIXELS // 2
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class UnreadableImage(Exception):
    """The message is the reason."""


def thumbnail(path: Path, side: int = SIDE) -> Pixels:
    """The picture squeezed to shape (side, side, 3)."""
    least_side = max(4 * SIDE, 2 * side)
    return _decoded(
        path, least_side, lambda image: image.resize((side, side), Image.Resampling.BILINEAR, reducing_gap=4)
    )


def preview(path: Path, side: int) -> Pixels | None:
    """For people: in its own proportions, within a square. `None` when it is missing or unreadable."""
    with suppress(UnreadableImage):
        return _decoded(path, 2 * side, lambda image: ImageOps.contain(image, (side, side)))
    return None


def _decoded(path: Path, least_side: int, shrink: Callable[[Image.Image], Image.Image]) -> Pixels:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe would never end
            raise UnidentifiedImageError
        with Image.open(path, formats=_FORMATS) as image:
            image.draft(None, (least_side, least_side))  # JPEG can decode at a fraction of its size
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(shrink(_as_rgb(image)))
    except UnidentifiedImageError as error:
        raise UnreadableImage("empty, or not an image") from error
    except Image.DecompressionBombError as error:
        raise UnreadableImage(f"larger than {MAX_IMAGE_PIXELS // 10**6} megapixels") from error
    except Exception as error:  # decoders raise many types for damaged data
        raise UnreadableImage(getattr(error, "strerror", None) or "damaged or cut off") from error


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # convert() would clip deep images to white, and few of them fill their 16 bits.
        deep = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        deep = deep - min(deep.min(), 0)
        image = Image.fromarray((deep * (255 / (deep.max() or 1))).round().astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
