"""NPY and NPZ. Nothing is ever unpickled."""

import io
import math
import zipfile
from tokenize import TokenError

import numpy as np
from numpy.lib import format as npy

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import check_table
from ...base.translation import tr
from .compressed import damaged
from .places import Places
from .read_options import ReadOptions
from .table import Table, frame_of
from .variables import Array, Variable, Variables, columns_of, table_of_variables


class _Unusable(Exception):
    """An array that is whole, but no table. The message has no full stop, since it may be one of a list."""


def read_npy(name: str, data: bytes, options: ReadOptions) -> Table:
    try:
        array = _load(name, data, array_title=name)
    except _Unusable as error:
        raise InputError(tr("{statement}.", statement=error)) from error
    frame = frame_of(columns_of("values", array, {}))
    places = Places.counted(name, frame.height)
    return Table(name, frame, places, (tr("NumPy array"),), has_header=bool(array.dtype.names))


def read_npz(name: str, archive: zipfile.ZipFile, options: ReadOptions) -> Table:
    """Arrays of one length make a table."""
    arrays: dict[str, Variable] = {}
    unread = []
    for member in archive.namelist():
        options.progress(tr("Reading {file}", file=name), None)
        key = member.removesuffix(".npy")
        try:
            arrays[key] = _load(name, archive.read(member), array_title=quoted(key))
        except _Unusable as error:
            unread.append(str(error))
    return table_of_variables(name, [Variables(by_name=arrays)], unread, tr("NumPy arrays"), options)


def _load(name: str, data: bytes, *, array_title: str) -> Array:
    """A view of `data` with one or two dimensions. `np.load` would first allocate what the header claims."""
    stream = io.BytesIO(data)
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(stream)
        if dtype.hasobject:
            raise _Unusable(
                tr(
                    "{array} holds Python objects, which are never unpickled; save it as numbers, or with dtype=str",
                    array=array_title,
                )
            )
        array = np.frombuffer(data, dtype, math.prod(shape), stream.tell())
        array = array.reshape(shape, order="F" if by_column else "C")
    except (ValueError, SyntaxError, TokenError, OverflowError) as error:
        raise damaged(name, tr("a NumPy array")) from error
    array = array.reshape([size for axis, size in enumerate(shape) if size != 1 or not axis])
    kinds = {dtype[field].base.kind for field in dtype.names or ()} or {dtype.kind}
    if not 1 <= array.ndim <= 2 or not kinds <= set("biufSU"):
        raise _Unusable(
            tr(
                "{array} holds {dtype} in the shape {shape}, not rows of numbers or text",
                array=array_title,
                dtype=dtype,
                shape=shape,
            )
        )
    check_table(name, len(array), array.size // max(len(array), 1))
    return array
