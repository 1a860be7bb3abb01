"""Weka's and OpenML's ARFF. liac-arff reads it, except that plain rows take the faster way of CSV."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.translation import tr
from .delimited import read_rows
from .dialect import Dialect, sample_rows
from .places import Places, place_in_file
from .read_options import ReadOptions
from .table import Table, unique_names

_START = re.compile(rb"(?:\s|%.*)*+@relation\b", re.IGNORECASE)
_DATE = re.compile(r"^(@attribute .+) date(?: +['\"].*| +\S+)?$", re.IGNORECASE)  # a type that liac-arff lacks
_BATCH_ROWS = 10_000

Attributes = list[tuple[str, str | list[str]]]  # each a name, and a type or the values allowed


class _Lines:
    """The text line by line, counting."""

    def __init__(self, text: bytes) -> None:
        self.stream = io.BytesIO(text)
        self.number = 0

    def __iter__(self) -> Iterator[str]:
        for line in map(bytes.decode, self.stream):
            self.number += 1
            yield _DATE.sub(r"\1 string", line.expandtabs(1).strip()) if line.lstrip().startswith("@") else line


def read_arff(name: str, text: bytes, options: ReadOptions) -> Table | None:
    if not _START.match(text):
        return None
    import arff

    lines = _Lines(text)
    try:
        content = arff.ArffDecoder().decode(lines, return_type=arff.DENSE_GEN)
        attributes: Attributes = content["attributes"]
        names = unique_names([title for title, _ in attributes])
        marks = {mark for mark in "'\"{%\\" if text.find(mark.encode(), lines.stream.tell()) >= 0}
        if marks - {"'"} and marks - {'"'}:  # more than one kind of quote, so the rows are not plain CSV
            return _decoded(name, names, content["data"], lines, options)
    except InputError:
        raise
    except (arff.ArffException, ValueError, IndexError, OverflowError) as error:
        place = place_in_file(name, lines.number)
        causes = {
            arff.BadDataFormat: tr("{place}: the row has too few or too many cells.", place=place),
            arff.BadNominalValue: tr("{place}: a value is not among those that its attribute lists.", place=place),
            arff.BadNumericalValue: tr("{place}: a value is not a number.", place=place),
        }
        raise InputError(causes.get(type(error), tr("{place}: this is not ARFF.", place=place))) from error
    text = text.replace(b"'", b'"') if "'" in marks else text
    sample = sample_rows(islice(io.BytesIO(text), lines.number, None), len(names))
    dialect = Dialect(",", names, len(names), lines.number, sample)
    return _checked(read_rows(name, text, dialect, options.progress), attributes).noting("ARFF")


def _decoded(name: str, names: list[str], rows: Iterator[list[Any]], lines: _Lines, options: ReadOptions) -> Table:
    numbered = ((lines.number, row) for row in rows)
    frames = [pl.DataFrame(schema=names)]
    numbers = []
    while batch := list(islice(numbered, _BATCH_ROWS)):
        options.progress(tr("Reading {file}", file=name), None)
        numbers += [number for number, _ in batch]
        frames.append(pl.DataFrame([row for _, row in batch], names, orient="row", infer_schema_length=None))
    frame = pl.concat(frames, how="vertical_relaxed")
    return Table(name, frame, Places.in_file(name, np.array(numbers, np.uint32)), ("ARFF",))


def _checked(table: Table, attributes: Attributes) -> Table:
    for column, (_, allowed) in zip(table.columns.values(), attributes, strict=True):
        if isinstance(allowed, list) and column.cells.dtype == pl.String:
            for cell in column.distinct().sort():
                if cell.strip() not in ("", "?", *allowed):
                    place = column.place((column.text() == cell).arg_true()[0])
                    raise InputError(
                        tr(
                            "{place}: {cell} is not among the values that its attribute lists.",
                            place=place,
                            cell=quoted(cell),
                        )
                    )
    return table
