"""Any picture as a small upright RGB square."""

import stat
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from ...base.arrays import Pixels
from ...base.limits import MAX_IMAGE_PIXELS
from ...base.translation import tr, trn
from .pixel_limit import allowing, stated_pixels
from .thumbnail_size import SIDE

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "AVIF")
_BACKDROP = (128, 128, 128, 255)  # grey, so that both black and white drawings show on it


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
        with path.open("rb") as file, _opened(file, path) as image:
            pixels = image.width * image.height
            if pixels > MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError
            # Pillow's AVIF decoder is given only half of its limit.
            with allowing(2 * pixels if image.format == "AVIF" else pixels):
                image.draft(None, (least_side, least_side))  # JPEG can decode at a fraction of its size
                ImageOps.exif_transpose(image, in_place=True)
                return np.asarray(shrink(_as_rgb(image)))
    except UnidentifiedImageError as error:
        raise UnreadableImage(tr("empty, or not an image")) from error
    except Image.DecompressionBombError as error:
        reason = trn("larger than {count:,} megapixel", "larger than {count:,} megapixels", MAX_IMAGE_PIXELS // 10**6)
        raise UnreadableImage(reason) from error
    except Exception as error:  # decoders raise many types for damaged data
        raise UnreadableImage(getattr(error, "strerror", None) or tr("damaged or cut off")) from error


def _opened(file: IO[bytes], path: Path) -> Image.Image:
    """Unlike `Image.open`, it needs no HEIF opener to be registered, and does not warn of a large picture."""
    for image_format, opener in _openers(file.read(16)):
        with suppress(SyntaxError, IndexError, TypeError, struct.error):  # how a plugin says that it is not its file
            pixels = stated_pixels(file, image_format)
            if pixels > MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError
            file.seek(0)
            with allowing(pixels):
                return opener(file, str(path))
    raise UnidentifiedImageError


def _openers(prefix: bytes) -> Iterator[tuple[str, Callable[[IO[bytes], str], Image.Image]]]:
    """Those that may read a file with these first bytes."""
    Image.preinit()
    for image_format in _FORMATS:
        if image_format not in Image.OPEN:
            Image.init()
        opener, accepts = Image.OPEN[image_format]
        verdict = accepts is None or accepts(prefix)
        if verdict and not isinstance(verdict, str):  # text says that this build of Pillow lacks the format
            yield image_format, opener
    if pillow_heif.is_supported(prefix):
        yield "HEIF", pillow_heif.HeifImageFile


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # convert() would clip deep images to white, and few of them fill their 16 bits.
        deep = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        deep = deep - min(float(deep.min()), 0)
        image = Image.fromarray((deep * (255 / (deep.max() or 1))).round().astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
