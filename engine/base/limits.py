"""Sizes past which input is refused, before the memory is spent. docs/inputs.md lists them for users."""

import re

import numpy as np

from .errors import InputError

MAX_ROWS = 200_000_000
MAX_CLASSES = 20_000
MAX_IMAGES = 1_000_000
MAX_IMAGE_PIXELS = 250_000_000
MAX_PAIRS = 50_000_000
MAX_NESTING = 100
MAX_UNPACKED_BYTES = 8 << 30
MAX_FOLDS = 100_000
MAX_FOLDS_TIMES_CLASSES = 50_000_000
MAX_MODELS = 200
MAX_SUBGROUPS = 500
MAX_REPEATS = 1_000

_ALWAYS_FITS, _PIECE = 1 << 28, 1 << 20
_BYTES_A_ROW, _BYTES_A_CELL = 35, 12  # for sorting and folds, and for the table
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEP = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)


def free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)


def check_memory(work: str, size: float) -> None:
    """`work` is the subject of a sentence."""
    if size > _ALWAYS_FITS and size > (free := free_memory()):
        raise InputError(f"{work} needs about {size / 2**30:,.1f} GiB of memory, and {free / 2**30:,.1f} GiB is free.")


def check_table(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{name} has {rows:,} rows; the limit is {MAX_ROWS:,}.")
    check_memory(f"Reading the {rows:,} rows of {name}", rows * (_BYTES_A_ROW + _BYTES_A_CELL * columns))


def check_unpacked(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GiB.")
    check_memory(f"Unpacking {name}", size)


def check_nesting(name: str, text: bytes) -> None:
    """Of JSON, before a parser recurses into it."""
    unescaped = re.sub(rb'\\[\\"]', b"", text) if b"\\" in text else text
    # In pieces, between which the window gets its turn.
    pieces = (unescaped[start : start + _PIECE] for start in range(0, len(unescaped), _PIECE))
    marks = np.frombuffer(
        b"".join(each.translate(None, _NOT_STRUCTURE).replace(b'""', b"") for each in pieces), np.uint8
    )
    is_quoted = np.logical_xor.accumulate(marks == ord('"'))
    if (_STEP[marks] * ~is_quoted).cumsum(dtype=np.int32).max(initial=0) > MAX_NESTING:
        raise InputError(f"{name} is nested more than the limit of {MAX_NESTING} deep.")
