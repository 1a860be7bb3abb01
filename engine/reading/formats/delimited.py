"""Text in separated cells. polars reads regular files; the csv module reads the rest and names the faulty line."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import polars as pl

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import check_table
from ...base.progress import Progress
from ...base.translation import tr, trn
from ...data.codes import may_be_codes
from .cells import EXACT_INTEGERS, MISSING, as_number, is_fraction, is_number_or_missing
from .dialect import SPACES, Dialect, Row, find_dialect, numbered_rows
from .places import Numbering, Places, numbered_place, place_in_file
from .read_options import ReadOptions
from .table import POLARS_ERRORS, Table, unique_names

_SURELY_WITHIN_LIMITS = 1 << 28  # bytes; counting the lines of less would only slow it
_BATCH_CELLS = 100_000
_NOT_DATA = ("#", "```")
_SUMMARY = re.compile(r"(grand )?totals?:?|sum:?|average:?|mean:?|[合总總][计計]", re.IGNORECASE)
_FEWEST_ROWS_SUMMED = 3
_START_BYTES = 1 << 17
_START_ROWS = 10
_END_MARK = "\x03end"


def read_delimited(
    name: str, text: bytes, options: ReadOptions, *, separator: str | None = None, numbering: Numbering = Numbering.LINE
) -> Table:
    """`separator` is given for text that was made from something else, such as a sheet."""
    dialect = find_dialect(text, options.is_known_name, separator)
    if dialect is None:
        raise InputError(tr("{file} is empty.", file=name))
    table = read_rows(name, text, dialect, options.progress, numbering)
    if separator is None and not text.endswith(b"\n"):
        _check_last_cell(table)
    is_separator_unusual = separator is None and dialect.separator != "," and dialect.width > 1
    peculiarities = []
    if is_separator_unusual:
        peculiarities.append(dialect.separator_name)
    if dialect.header is None:
        peculiarities.append(tr("no header"))
    if dialect.lines_before_data > bool(dialect.header):
        peculiarities.append(tr("data from {place}", place=numbered_place(numbering, dialect.lines_before_data + 1)))
    is_spaced = is_separator_unusual and dialect.separator == SPACES
    return replace(table, peculiarities=(*peculiarities, *table.peculiarities), is_spaced=is_spaced)


def read_rows(
    name: str, text: bytes, dialect: Dialect, progress: Progress, numbering: Numbering = Numbering.LINE
) -> Table:
    progress(tr("Reading {file}", file=name), 0.5)
    header = list(dialect.header or [""] * dialect.width)
    header[0] = header[0].removeprefix("#")  # as numpy.savetxt writes a header
    names = unique_names(header)
    if len(text) > _SURELY_WITHIN_LIMITS:
        check_table(name, text.count(b"\n") - dialect.lines_before_data, dialect.width)
    if not text.endswith(b"\n"):
        text += b"\n"
    if dialect.separator == SPACES:
        text = _single_spaced(text)
    frame, lines = _read_regular(text, dialect, names) or _read_irregular(text, dialect, names, name, progress)

    filled = pl.any_horizontal(pl.all().is_not_null())
    if dialect.header is not None and all(dtype == pl.String for dtype in frame.dtypes):
        # Files that were joined end to end repeat their header.
        cells = zip(range(dialect.width), dialect.header, strict=True)
        filled &= pl.any_horizontal(pl.nth(index).fill_null("") != name for index, name in cells)
        if dialect.separator == "|":  # the rule under the header of a table in Markdown
            filled &= ~pl.concat_str(pl.all().fill_null("")).str.contains(r"^[-: ]*$")
    keep = frame.select(filled).to_series()
    if not keep.all():
        frame = frame.filter(keep)
        lines = lines[keep.to_numpy()]
    frame = _without_bare_na(frame, text)
    summaries: tuple[str, ...] = ()
    while _ends_with_summary(frame):
        summaries += (tr("{place} is a summary", place=numbered_place(numbering, lines[-1])),)
        frame = frame.head(-1)
        lines = lines[:-1]
    return Table(name, frame, Places.in_file(name, lines, numbering), summaries, has_header=dialect.header is not None)


def _single_spaced(text: bytes) -> bytes:
    data = np.frombuffer(text, np.uint8)
    is_gap = data <= ord(" ")
    if not (text[:1].isspace() or b"\t" in text or b"\n# " in text or (is_gap[1:] & is_gap[:-1]).any()):
        return text
    lines = pl.Series([text]).cast(pl.String).str.split("\n").explode()
    tidy: bytes = (
        lines.str.replace("^# .*", "")
        .str.strip_chars()
        .str.replace_all(r"[ \t]+", " ")
        .str.join("\n")
        .cast(pl.Binary)
        .item()
    )
    return tidy


def _check_last_cell(table: Table) -> None:
    """A file with no last line end may stop in the middle of a label, which would pass for another class."""
    column = list(table.columns.values())[-1]
    last = column.cells[-1] if len(column.cells) else None
    if column.is_numeric or not last:
        return
    longer = column.cells.filter(column.cells.str.starts_with(last)).head(-1).str.strip_chars()
    if len(longer) > _FEWEST_ROWS_SUMMED and last.strip() not in longer and longer.is_duplicated().all():
        raise InputError(
            tr(
                "{place}: the file seems to be cut off, since it ends in {last} "
                "where other rows have {usual}. If it is whole, end its last line.",
                place=column.place(len(column.cells) - 1),
                last=quoted(last),
                usual=quoted(longer[0]),
            )
        )


def _ends_with_summary(frame: pl.DataFrame) -> bool:
    """A spreadsheet's row of totals. A class that is called "total" would occur above it too."""
    if frame.height < _FEWEST_ROWS_SUMMED:
        return False
    first = next((column for column in frame if column[-1] not in (None, "")), None)
    if first is None or not _SUMMARY.fullmatch(str(first[-1]).strip()):
        return False
    return bool((first == first[-1]).sum() == 1)


def _read_regular(text: bytes, dialect: Dialect, names: list[str]) -> tuple[pl.DataFrame, Ints] | None:
    """`None` unless every line is one whole row or empty."""
    # Only measurements are parsed at once; anything that may be a label stays text, so 007 is not 7.
    samples = enumerate(zip(*dialect.sample, strict=True))
    measured = [index for index, cells in samples if _is_measured(names[index], cells)]
    for floats in dict.fromkeys([frozenset(measured), frozenset[int]()]):
        schema = {name: pl.Float64 if index in floats else pl.String for index, name in enumerate(names)}
        try:
            frame = pl.read_csv(
                text,
                has_header=False,
                separator=dialect.separator,
                skip_lines=dialect.lines_before_data,
                schema=schema,
                null_values=None if not floats else {names[index]: "NA" for index in floats},
                decimal_comma=dialect.separator != "," and _has_decimal_commas(dialect.sample, floats),
            )
        except POLARS_ERRORS:
            continue
        start = sum(map(len, islice(io.BytesIO(text), dialect.lines_before_data)))
        if not _one_row_a_line(text, start, frame, dialect):
            return None
        first = dialect.lines_before_data + 1
        return frame, np.arange(first, first + frame.height, dtype=np.uint32)
    return None


def _is_measured(name: str, cells: tuple[str, ...]) -> bool:
    if not all(map(is_number_or_missing, cells)) or not any(map(is_fraction, cells)):
        return False
    filled = [cell for cell in cells if cell.lower() not in MISSING]
    has_long_integers = any(cell.isdecimal() and (as_number(cell) or 0) >= EXACT_INTEGERS for cell in filled)
    return not has_long_integers and not may_be_codes(name, filled)


def _without_bare_na(frame: pl.DataFrame, text: bytes) -> pl.DataFrame:
    """R quotes all text, so there an NA without quotes is missing, whatever it stands among."""
    start = text[:_START_BYTES]
    if b'"' not in start or b"NA" not in text or b'"NA"' in text:
        return frame

    def is_quoted(cells: pl.Series) -> bool:
        first = set(cells.head(_START_ROWS).drop_nulls()) - {"NA"}
        return bool(first) and all(f'"{cell}"'.encode() in start for cell in first)

    return frame.with_columns(each.replace("NA", None) for each in frame if each.dtype == pl.String and is_quoted(each))


def _has_decimal_commas(sample: list[list[str]], columns: frozenset[int]) -> bool:
    """Whether the commas cannot be thousands. Doubtful ones stay text, for `Column.numbers` to judge."""
    cells = [[row[index] for row in sample] for index in columns]
    has_points = any("." in cell for column in cells for cell in column)
    return not has_points and all(any(cell.startswith(("0,", "-0,")) for cell in column) for column in cells)


def _one_row_a_line(text: bytes, start: int, frame: pl.DataFrame, dialect: Dialect) -> bool:
    """polars pads short rows silently, keeps blanks that hold spaces, and does not number lines."""
    data = np.frombuffer(text, np.uint8, offset=start)
    if text.find(b'"', start) >= 0:
        spaced_quote = text.find(f'{dialect.separator} "'.encode(), start) >= 0
        if spaced_quote or np.count_nonzero(data == ord("\n")) != frame.height:
            return False
    if not frame.to_series(dialect.width - 1).has_nulls():
        return True
    line_ends = np.flatnonzero(data == ord("\n"))
    filled_lines = np.count_nonzero(np.diff(line_ends, prepend=-1) > 1)
    separators = np.flatnonzero(data == ord(dialect.separator))
    in_quotes = np.flatnonzero(data == ord('"')).searchsorted(separators) % 2
    return bool(len(separators) - in_quotes.sum() == filled_lines * (dialect.width - 1))


def _read_irregular(
    text: bytes, dialect: Dialect, names: list[str], name: str, progress: Progress
) -> tuple[pl.DataFrame, Ints]:
    source = io.BytesIO(text)
    schema = dict.fromkeys(names, pl.String)
    rows = _whole_rows(source, dialect, name)
    frames = [pl.DataFrame(schema=schema)]
    lines = [np.empty(0, np.uint32)]
    while batch := list(islice(rows, _BATCH_CELLS // dialect.width + 1)):
        progress(tr("Reading {file}", file=name), 0.5 + source.tell() / len(text) / 2)
        frames.append(pl.DataFrame([row.cells for row in batch], schema=schema, orient="row"))
        lines.append(np.array([row.line for row in batch], np.uint32))
    return pl.concat(frames), np.concatenate(lines) + dialect.lines_before_data


def _whole_rows(source: io.BytesIO, dialect: Dialect, name: str) -> Iterator[Row]:
    # The mark comes out as a row of its own unless an open quote swallows it.
    lines = chain(map(bytes.decode, islice(source, dialect.lines_before_data, None)), [_END_MARK])
    width = dialect.width
    line = 1
    try:
        for row in numbered_rows(lines, dialect.separator):
            line = row.line
            cells = row.cells
            if cells[-1].endswith(_END_MARK):
                if cells != [_END_MARK]:
                    raise csv.Error
            elif _swallows_rows(row, dialect):
                raise csv.Error
            elif len(cells) == width:
                yield row
            elif len(cells) > width and not any(cells[width:]):
                yield row._replace(cells=cells[:width])
            elif len(cells) == width - 1 and dialect.header and not dialect.header[-1]:
                yield row._replace(cells=[*cells, ""])
            elif not cells[0].startswith(_NOT_DATA):
                raise _wrong_width(place_in_file(name, dialect.lines_before_data + line), len(cells), dialect)
            line = row.last_line + 1
    except csv.Error as error:
        place = place_in_file(name, dialect.lines_before_data + line)
        raise InputError(tr("{place}: a quote is never closed, or a cell is huge.", place=place)) from error


def _wrong_width(place: str, width: int, dialect: Dialect) -> InputError:
    cause = trn(
        "{place}: there should be {cells} separated by {separators}, but there is {count:,}.",
        "{place}: there should be {cells} separated by {separators}, but there are {count:,}.",
        width,
        place=place,
        cells=trn("{count:,} cell", "{count:,} cells", dialect.width),
        separators=dialect.separator_name,
    )
    return InputError(cause)


def _swallows_rows(row: Row, dialect: Dialect) -> bool:
    """Whether a cell that spans lines holds whole rows, as when unquoted text happens to start with a quote.

    Commas are too common in real text to tell.
    """
    spanned = row.last_line - row.line
    if not spanned or dialect.separator == ",":
        return False
    return sum(cell.count(dialect.separator) for cell in row.cells) == spanned * (dialect.width - 1)
