"""Compressed files, unpacked no further than the limit."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

from ...base.errors import InputError
from ...base.limits import check_unpacked
from ...base.progress import Progress
from ...base.translation import tr

_PIECE = 1 << 22
_KEPT_UNMEASURED = 1 << 29
# zipfile raises RuntimeError for a password or an unknown method.
_UNPACKING_ERRORS = OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile


@dataclass(frozen=True)
class Packer:
    name: str
    mark: re.Pattern[bytes]
    open: Callable[[io.BytesIO], io.BufferedIOBase]


PACKERS = (
    Packer("gzip", re.compile(rb"\x1f\x8b"), gzip.open),
    Packer("bzip2", re.compile(rb"BZh\d1AY"), bz2.open),
    Packer("xz", re.compile(rb"\xfd7zXZ"), lzma.open),
    Packer("zstd", re.compile(rb"\x28\xb5\x2f\xfd"), zstd.open),
)


def damaged(name: str, format_title: str) -> InputError:
    return InputError(
        tr("{file} cannot be read as {format}: it is cut off or damaged.", file=name, format=format_title)
    )


def unpack(name: str, data: bytes, packer: Packer, progress: Progress) -> bytes:
    def pieces() -> Iterator[bytes]:
        source = io.BytesIO(data)
        with packer.open(source) as stream:
            while piece := stream.read(_PIECE):
                progress(tr("Unpacking {file}", file=name), source.tell() / len(data))
                yield piece

    unpacked = io.BytesIO()
    is_measured = False
    try:
        for piece in pieces():
            check_unpacked(name, unpacked.tell() + len(piece))
            unpacked.write(piece)
            if unpacked.tell() > _KEPT_UNMEASURED and not is_measured:
                # These formats do not state their size, so a large one is first unpacked without being kept.
                for size in accumulate(map(len, pieces())):
                    check_unpacked(name, size)
                is_measured = True
    except _UNPACKING_ERRORS as error:
        raise damaged(name, packer.name) from error
    return unpacked.getvalue()


@contextmanager
def open_zip(name: str, data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacked(name, sum(member.file_size for member in archive.infolist()))
            yield archive
    except InputError:
        raise
    except (*_UNPACKING_ERRORS, ValueError) as error:
        raise damaged(name, tr("xlsx, NPZ or zip")) from error
