"""The elements that a .mat file is made of. SciPy trusts their sizes and types, and a wrong one can crash it."""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ...base.limits import MAX_NESTING, check_memory, check_unpacked
from ...base.progress import Progress
from ...base.translation import tr
from .compressed import damaged

_HEADER_BYTES = 128
_PIECE = 1 << 16  # packed, so up to a thousand times as much when unpacked
_BYTES_A_CELL = 300  # of memory, once SciPy has made an array of it

# The types of elements.
_MATRIX = 14
_COMPRESSED = 15
_DATA_TYPES = frozenset([1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18])

# The classes of matrices. Those that are left out hold characters or numbers.
_CELL, _STRUCT, _OBJECT, _CHAR, _SPARSE = range(1, 6)
_FUNCTION = 16
_OPAQUE = 17
_TWO_DIMENSIONS = 8  # bytes; every matrix has at least two
_IS_COMPLEX = 0x800
# How many elements of data come first: flags, dimensions and name, then what the class adds.
_LEADING = {_CELL: 3, _STRUCT: 5, _OBJECT: 6, _SPARSE: 6, _FUNCTION: 3, _OPAQUE: 4}


class _Element(NamedTuple):
    type: int
    content: memoryview


def checked_and_unpacked(name: str, data: bytes, progress: Progress) -> bytes:
    """The same file without compression, once its structure is known to be sound."""
    order = "<" if data[_HEADER_BYTES - 2 : _HEADER_BYTES] == b"IM" else ">"
    plain = io.BytesIO()
    plain.write(data[:_HEADER_BYTES])
    try:
        for element in _elements(memoryview(data)[_HEADER_BYTES:], order):
            if element.type == _COMPRESSED:
                for piece in _inflated(element.content):
                    progress(tr("Unpacking {file}", file=name), None)
                    check_unpacked(name, plain.tell() + len(piece))
                    plain.write(piece)
            else:
                plain.write(struct.pack(f"{order}II", element.type, len(element.content)))
                plain.write(element.content)
        unpacked = plain.getvalue()
        for element in _elements(memoryview(unpacked)[_HEADER_BYTES:], order):
            progress(tr("Reading {file}", file=name), None)
            _check_matrix(name, element, order, depth=0)
    except (struct.error, zlib.error, EOFError, IndexError) as error:
        raise damaged(name, "MATLAB") from error
    return unpacked


def _inflated(packed: memoryview) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    for start in range(0, len(packed), _PIECE):
        yield stream.decompress(packed[start : start + _PIECE])
    if not stream.eof:
        raise EOFError


def _elements(data: memoryview, order: str) -> Iterator[_Element]:
    start = 0
    while start < len(data):
        kind, size = struct.unpack_from(f"{order}II", data, start)
        if kind >> 16:  # up to four bytes share the tag's eight
            yield _Element(kind & 0xFFFF, data[start + 4 : start + 8][: kind >> 16])
            start += 8
            continue
        stop = start + 8 + size
        if stop > len(data):
            raise EOFError
        yield _Element(kind, data[start + 8 : stop])
        start = stop if kind == _COMPRESSED else stop + -size % 8


def _check_matrix(name: str, matrix: _Element, order: str, depth: int) -> None:
    if matrix.type != _MATRIX or depth > MAX_NESTING:
        raise damaged(name, "MATLAB")
    parts = list(_elements(matrix.content, order))
    if not parts and depth:  # an empty cell
        return
    flags, _ = struct.unpack(f"{order}II", parts[0].content)
    kind = flags & 0xFF
    leading = _LEADING.get(kind, 4) + (_CHAR < kind < _FUNCTION and bool(flags & _IS_COMPLEX))
    members = parts[leading:]
    is_sound = len(parts) >= leading and all(part.type in _DATA_TYPES for part in parts[:leading])
    has_shape = kind == _OPAQUE or (_CELL <= kind < _OPAQUE and len(parts[1].content) >= _TWO_DIMENSIONS)
    if not is_sound or not has_shape or len(members) != _member_count(name, kind, parts, order):
        raise damaged(name, "MATLAB")
    for member in members:
        _check_matrix(name, member, order, depth + 1)


def _member_count(name: str, kind: int, parts: list[_Element], order: str) -> int:
    """How many matrices a matrix says that it holds."""
    if kind in (_FUNCTION, _OPAQUE):
        return 1
    if kind > _CHAR:
        return 0
    size = math.prod(each for (each,) in struct.iter_unpack(f"{order}I", parts[1].content))
    # SciPy makes room for this many before it reads any.
    check_memory(tr("{file} cannot be read.", file=name), size * (4 if kind == _CHAR else _BYTES_A_CELL))
    if kind in (_STRUCT, _OBJECT):
        name_length, field_names = parts[_LEADING[kind] - 2 : _LEADING[kind]]
        (length,) = struct.unpack(f"{order}I", name_length.content)
        return size * (len(field_names.content) // length) if length else -1
    return size if kind == _CELL else 0
