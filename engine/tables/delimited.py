"""CSV and TSV files. polars reads regular ones; the csv module reads the rest and names the faulty line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import polars as pl

from ..arrays import Ints
from ..display import counted
from ..errors import InputError
from ..progress import Progress
from .cells import MISSING, as_number, is_fraction
from .layout import SEPARATORS, Layout, Row, find_layout, numbered_rows
from .table import Table
from .text import read_text

_BATCH_CELLS = 100_000
_NOT_DATA = ("#", "```")
_SUMMARY = re.compile(r"(grand )?totals?:?|sum:?|average:?|mean:?|[合总總][计計]", re.IGNORECASE)
_FEWEST_ROWS_SUMMED = 3
_END_MARK = "\x03end"


def read_delimited(
    path: Path, *, encoding: str | None, is_known_name: Callable[[str], bool], progress: Progress
) -> Table:
    """`is_known_name` helps to tell the header from a title above it."""
    text, encoding = read_text(path, encoding, progress)
    layout = find_layout(text, is_known_name)
    if layout is None:
        raise InputError(f"{path.name} is empty.")
    progress(f"Reading {path.name}", 0.5)
    names = _unique_names(layout)
    frame, lines = _read_regular(text, layout, names) or _read_irregular(text, layout, names, path, progress)

    filled = pl.any_horizontal(pl.all().is_not_null())
    if layout.header is not None and all(dtype == pl.String for dtype in frame.dtypes):
        # Files that were joined end to end repeat their header.
        cells = zip(range(layout.width), layout.header, strict=True)
        filled &= pl.any_horizontal(pl.nth(index).fill_null("") != name for index, name in cells)
    keep = frame.select(filled).to_series()
    if not keep.all():
        frame, lines = frame.filter(keep), lines[keep.to_numpy()]
    if frame.is_empty():
        raise InputError(f"{path.name} has a header but no rows.")
    peculiarities = _describe(layout, encoding)
    while _ends_with_summary(frame):
        peculiarities += (f"line {lines[-1]} is a summary",)
        frame, lines = frame.head(-1), lines[:-1]
    return Table(path.name, frame, lines, peculiarities)


def _ends_with_summary(frame: pl.DataFrame) -> bool:
    """A spreadsheet's row of totals. A class that is called "total" would occur above it too."""
    first = next((column for column in frame if column[-1] not in (None, "")), None)
    if first is None or frame.height < _FEWEST_ROWS_SUMMED or not _SUMMARY.fullmatch(str(first[-1]).strip()):
        return False
    return bool((first == first[-1]).sum() == 1)


def _describe(layout: Layout, encoding: str) -> tuple[str, ...]:
    """What differs from plain CSV."""
    unusual = {
        encoding: encoding.lower() not in ("ascii", "utf-8", "utf-8-sig"),
        SEPARATORS[layout.separator]: layout.separator != ",",
        "no header": layout.header is None,
        f"rows from line {layout.lines_before_data + 1}": layout.lines_before_data > bool(layout.header),
    }
    return tuple(text for text, applies in unusual.items() if applies)


def _unique_names(layout: Layout) -> list[str]:
    header = list(layout.header or [""] * layout.width)
    header[0] = header[0].removeprefix("#").strip()  # as numpy.savetxt writes a header
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for number, cell in enumerate(header, 1):
        name = base = " ".join(cell.split()) or f"column {number}"
        while name in names:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = None
    return list(names)


def _read_regular(text: bytes, layout: Layout, names: list[str]) -> tuple[pl.DataFrame, Ints] | None:
    """`None` unless every line is one whole row or empty."""
    # Only measurements are parsed at once; anything that may be a label stays text, so 007 is not 7.
    measured = [index for index, cells in enumerate(zip(*layout.sample, strict=True)) if _is_measured(cells)]
    for floats in dict.fromkeys([frozenset(measured), frozenset[int]()]):
        schema = {name: pl.Float64 if index in floats else pl.String for index, name in enumerate(names)}
        try:
            frame = pl.read_csv(
                text,
                has_header=False,
                separator=layout.separator,
                skip_lines=layout.lines_before_data,
                schema=schema,
                null_values=None if not floats else {names[index]: "NA" for index in floats},
                decimal_comma=layout.separator != "," and _has_decimal_commas(layout.sample, floats),
            )
        except pl.exceptions.PolarsError:
            continue
        start = sum(map(len, islice(io.BytesIO(text), layout.lines_before_data)))
        if not _one_row_a_line(text, start, frame, layout):
            return None
        first = layout.lines_before_data + 1
        return frame, np.arange(first, first + frame.height, dtype=np.uint32)
    return None


def _is_measured(cells: tuple[str, ...]) -> bool:
    numeric = all(cell.lower() in MISSING or as_number(cell) is not None for cell in cells)
    return numeric and any(map(is_fraction, cells))


def _has_decimal_commas(sample: list[list[str]], columns: frozenset[int]) -> bool:
    """Whether the commas cannot be thousands. Doubtful ones stay text, for `Column.numbers` to judge."""
    cells = [[row[index] for row in sample] for index in columns]
    has_points = any("." in cell for column in cells for cell in column)
    return not has_points and all(any(cell.startswith(("0,", "-0,")) for cell in column) for column in cells)


def _one_row_a_line(text: bytes, start: int, frame: pl.DataFrame, layout: Layout) -> bool:
    """polars pads short rows silently, keeps blanks that hold spaces, and does not number lines."""
    data = np.frombuffer(text, np.uint8, offset=start)
    has_quotes = text.find(b'"', start) >= 0
    if has_quotes:
        spaced_quote = text.find(f'{layout.separator} "'.encode(), start) >= 0
        if spaced_quote or np.count_nonzero(data == ord("\n")) != frame.height:
            return False
    if not frame.to_series(layout.width - 1).has_nulls():
        return True
    line_ends = np.flatnonzero(data == ord("\n"))
    filled_lines = np.count_nonzero(np.diff(line_ends, prepend=-1) > 1)
    separators = np.flatnonzero(data == ord(layout.separator))
    in_quotes = np.flatnonzero(data == ord('"')).searchsorted(separators) % 2
    return bool(len(separators) - in_quotes.sum() == filled_lines * (layout.width - 1))


def _read_irregular(
    text: bytes, layout: Layout, names: list[str], path: Path, progress: Progress
) -> tuple[pl.DataFrame, Ints]:
    source, schema = io.BytesIO(text), dict.fromkeys(names, pl.String)
    rows = _whole_rows(source, layout, path.name)
    frames, lines = [pl.DataFrame(schema=schema)], [np.empty(0, np.uint32)]
    while batch := list(islice(rows, _BATCH_CELLS // layout.width + 1)):
        progress(f"Reading {path.name}", 0.5 + source.tell() / len(text) / 2)
        frames.append(pl.DataFrame([row.cells for row in batch], schema=schema, orient="row"))
        lines.append(np.array([row.line for row in batch], np.uint32))
    return pl.concat(frames), np.concatenate(lines) + layout.lines_before_data


def _whole_rows(source: io.BytesIO, layout: Layout, name: str) -> Iterator[Row]:
    # The mark comes out as a row of its own unless an open quote swallows it.
    lines = chain(map(bytes.decode, islice(source, layout.lines_before_data, None)), [_END_MARK])
    before, width, line = layout.lines_before_data, layout.width, 1
    try:
        for row in numbered_rows(lines, layout.separator):
            line, cells = row.line, row.cells
            if cells[-1].endswith(_END_MARK):
                if cells != [_END_MARK]:
                    raise csv.Error
            elif _swallows_rows(row, layout):
                raise csv.Error
            elif len(cells) == width:
                yield row
            elif len(cells) > width and not any(cells[width:]):
                yield row._replace(cells=cells[:width])
            elif len(cells) == width - 1 and layout.header and not layout.header[-1]:
                yield row._replace(cells=[*cells, ""])
            elif not cells[0].startswith(_NOT_DATA):
                raise InputError(
                    f"{name}, line {before + line}: there should be {counted(width, 'cell')} separated by "
                    f"{SEPARATORS[layout.separator]}, but there {'is' if len(cells) == 1 else 'are'} {len(cells)}."
                )
            line = row.last_line + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {before + line}: a quote is never closed, or a cell is huge.") from error


def _swallows_rows(row: Row, layout: Layout) -> bool:
    """Whether a cell that spans lines holds whole rows, as when unquoted text happens to start with a quote.

    Commas are too common in real text to tell.
    """
    spanned = row.last_line - row.line
    if not spanned or layout.separator == ",":
        return False
    return sum(cell.count(layout.separator) for cell in row.cells) == spanned * (layout.width - 1)
