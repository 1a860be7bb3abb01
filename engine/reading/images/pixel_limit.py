"""Reading pictures that are within rocfold's limit but beyond Pillow's, which is usually 89 megapixels.

Pillow's limit is one for the whole process, and belongs to the caller. Its JPEG, TIFF, GIF, WebP and AVIF plugins
consult it themselves, and take no other. So it is raised only while such a picture is read, and only as far as needed.
"""

import os
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import Image

_JPEG_FRAME_MARKERS = {*range(0xC0, 0xD0), 0xDE} - {0xC4, 0xC8, 0xCC}
_JPEG_BARE_MARKERS = {0x00, 0x01, *range(0xD0, 0xDA)}  # no length follows these

_lock = threading.Lock()
_needs: list[int] = []  # of the pictures for which the limit is raised now
_callers_limit: int | None = None


@contextmanager
def allowing(pixels: int) -> Iterator[None]:
    """Any thread may call it."""
    with _lock:
        _note_callers_limit()
        is_beyond = _callers_limit is not None and pixels > _callers_limit
        if is_beyond:
            _needs.append(pixels)
            _set_limit()
    try:
        yield
    finally:
        if is_beyond:
            with _lock:
                _note_callers_limit()
                _needs.remove(pixels)
                _set_limit()


def _note_callers_limit() -> None:
    """Also one that the caller set while it was raised."""
    global _callers_limit
    if not _needs or max(_needs) != Image.MAX_IMAGE_PIXELS:
        _callers_limit = Image.MAX_IMAGE_PIXELS


def _set_limit() -> None:
    Image.MAX_IMAGE_PIXELS = None if _callers_limit is None else max([_callers_limit, *_needs])


def stated_pixels(file: IO[bytes], image_format: str) -> int:
    """From the header, for the formats whose plugin consults the limit before it gives the size. Else 0."""
    file.seek(0)
    match image_format:
        case "JPEG":
            width, height = _jpeg_size(file)
        case "TIFF":
            width, height = _tiff_size(file)
        case "WEBP":
            width, height = _webp_size(file.read(30))
        case "GIF":
            width, height = struct.unpack("<6xHH", file.read(10))
        case _:
            return 0
    return width * height


def _jpeg_size(file: IO[bytes]) -> tuple[int, int]:
    previous = 0
    while byte := file.read(1):
        marker = byte[0]
        if previous == 0xFF and marker in _JPEG_FRAME_MARKERS:
            height, width = struct.unpack(">3xHH", file.read(7))
            return width, height
        if previous == 0xFF and marker != 0xFF and marker not in _JPEG_BARE_MARKERS:
            length = int.from_bytes(file.read(2))
            file.seek(max(length - 2, 0), os.SEEK_CUR)
        previous = marker
    return 0, 0


def _tiff_size(file: IO[bytes]) -> tuple[int, int]:
    from PIL.TiffImagePlugin import IMAGELENGTH, IMAGEWIDTH, ImageFileDirectory_v2

    header = file.read(16)
    is_big_tiff = b"+" in header[2:4]
    tags = ImageFileDirectory_v2(header if is_big_tiff else header[:8])
    file.seek(tags.next)
    tags.load(file)
    return int(tags.get(IMAGEWIDTH, 0)), int(tags.get(IMAGELENGTH, 0))


def _webp_size(header: bytes) -> tuple[int, int]:
    match header[12:16]:
        case b"VP8X":
            return int.from_bytes(header[24:27], "little") + 1, int.from_bytes(header[27:30], "little") + 1
        case b"VP8L":
            bits = int.from_bytes(header[21:25], "little")
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack("<26xHH", header)
    return width & 0x3FFF, height & 0x3FFF
