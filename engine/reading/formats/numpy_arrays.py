"""NPY and NPZ. Nothing is ever unpickled."""

import io
import math
import zipfile
from collections import defaultdict
from tokenize import TokenError
from typing import Any

import numpy as np
import polars as pl
from numpy.lib import format as npy
from numpy.typing import NDArray

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import check_table
from ...base.translation import tr
from .compressed import damaged
from .nested import member_name, side_by_side
from .places import Places
from .read_options import ReadOptions
from .table import Table, frame_of, other_length

Array = NDArray[Any]


class _Unusable(Exception):
    """An array that is whole, but no table. The message has no full stop, since it may be one of a list."""


def read_npy(name: str, data: bytes, options: ReadOptions) -> Table:
    try:
        array = _load(name, data, array_title=name)
    except _Unusable as error:
        raise InputError(tr("{statement}.", statement=error)) from error
    frame = frame_of(_columns("values", array, {}))
    places = Places.counted(name, frame.height)
    return Table(name, frame, places, (tr("NumPy array"),), has_header=bool(array.dtype.names))


def read_npz(name: str, archive: zipfile.ZipFile, options: ReadOptions) -> Table:
    """Arrays of one length make a table."""
    arrays = {}
    unread = []
    for member in archive.namelist():
        options.progress(tr("Reading {file}", file=name), None)
        key = member.removesuffix(".npy")
        try:
            arrays[key] = _load(name, archive.read(member), array_title=quoted(key))
        except _Unusable as error:
            unread.append(str(error))
    if not arrays:
        raise InputError(tr("{file}: {statement}.", file=name, statement=unread[0]))
    vectors = [_series(key, array) for key, array in arrays.items() if array.ndim == 1]
    if measured := side_by_side(vectors, len(arrays)):
        return Table(name, frame_of(measured), Places.counted(name, len(measured[0])), (tr("NumPy arrays"),))
    by_length: defaultdict[int, list[str]] = defaultdict(list)
    for key, array in arrays.items():
        by_length[len(array)].append(key)
    longest = max(by_length)
    # A lone short array is no table of its own: it holds class names, or a figure for each epoch.
    sets = {"+".join(keys): keys for length, keys in by_length.items() if len(keys) > 1 or length == longest}
    widths = {array.shape[1] for array in arrays.values() if array.ndim == 2} - {longest}
    sets = {title: keys for title, keys in sets.items() if len(arrays[keys[0]]) not in widths}
    choice = options.choose_sheet(name, list(sets), lambda: None)
    keys = sets[choice.chosen]
    others = {key: array for key, array in arrays.items() if key not in keys}
    headings = _headings(others, options)
    frame = frame_of([column for key in keys for column in _columns(key, arrays[key], headings)])
    unread += [
        other_length(key, len(array), frame.height) for key, array in others.items() if len(array) not in headings
    ]
    table = Table(name, frame, Places.counted(name, frame.height), (tr("NumPy arrays"),), unread=tuple(unread))
    return table.offering(choice)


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


def _headings(arrays: dict[str, Array], options: ReadOptions) -> dict[int, list[str]]:
    """By width, the names for a matrix's columns: those in the only list of that length."""
    lists: defaultdict[int, list[list[str]]] = defaultdict(list)
    for key, array in arrays.items():
        is_names = array.dtype.kind in "SU" or (array.dtype.kind in "iu" and options.is_known_name(key))
        if array.ndim == 1 and is_names and len(np.unique(array)) == len(array):
            lists[len(array)].append(_series("", array).cast(pl.String).to_list())
    return {width: each[0] for width, each in lists.items() if len(each) == 1}


def _columns(name: str, array: Array, headings: dict[int, list[str]]) -> list[pl.Series]:
    if array.dtype.names:
        return [column for field in array.dtype.names for column in _columns(field, array[field], headings)]
    if array.ndim == 1:
        return [_series(name, array)]
    keys = headings.get(array.shape[1]) or range(array.shape[1])
    return [
        column
        for key, values in zip(keys, array.swapaxes(0, 1), strict=True)
        for column in _columns(member_name(name, key), values, {})
    ]


def _series(name: str, values: Array) -> pl.Series:
    if values.dtype.kind == "S":
        values = np.strings.decode(values, "utf-8", "backslashreplace")
    elif values.dtype.kind == "f":
        values = values.astype(np.float32 if values.itemsize <= 4 else np.float64, copy=False)
    return pl.Series(name, np.require(values, values.dtype.newbyteorder("="), ["C", "A"]))
