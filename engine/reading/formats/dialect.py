"""Finding the separator and the header, under whatever title, comments or blank rows precede them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ...base.translation import Phrase
from .cells import as_number, is_fraction, is_number_or_missing, mostly_numbers

# In order of preference: commas last, because they also occur in text and as decimal marks.
SEPARATORS = {"\t": Phrase("tabs"), ";": Phrase("semicolons"), "|": Phrase("bars"), ",": Phrase("commas")}
SPACES = " "  # any run of spaces or tabs
_NO_SEPARATOR = "\t"  # for one column whose commas are decimal marks

_QUOTED = re.compile(r'"[^"]*"')
_MARK = re.compile(r"[,;|]")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+(?:e[+-]?\d+)?%?", re.IGNORECASE)
_UNIT = re.compile(r"|[-=–—]+|%|\(\D*\)|\[\D*\]")
_SAMPLE_LINES = 200
_SAMPLE_BYTES = 1 << 17
_FEWEST_SAMPLE_LINES = 20


@dataclass(frozen=True)
class Dialect:
    separator: str
    header: list[str] | None  # as wide as the rows
    width: int
    lines_before_data: int
    sample: list[list[str]]  # the first rows of data

    @property
    def separator_name(self) -> str:
        return str(SEPARATORS.get(self.separator, Phrase("spaces")))


class Row(NamedTuple):
    line: int
    last_line: int
    cells: list[str]


class _Merit(NamedTuple):
    """Of a reading. The fields compare in this order."""

    has_columns: bool
    known_names: int
    evenness: float  # the share of rows that have the usual width
    is_plain_column: bool


def numbered_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank, with their cells stripped. Lines count from 1."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for raw in reader:
        cells = [cell.strip() for cell in raw]
        if any(cells):
            yield Row(line, reader.line_num, cells)
        line = reader.line_num + 1


def find_dialect(text: bytes, is_known_name: Callable[[str], bool], separator: str | None = None) -> Dialect | None:
    """The reading under which the header has the most known names, then the rows the evenest width."""
    lines = _first_lines(io.BytesIO(text))
    filled = [line.strip() for line in lines if line.strip() and not line.startswith("#")]
    last_half = filled[len(filled) // 2 :]  # clear of any title
    if separator is None and _is_one_column(lines, last_half):
        separator = _NO_SEPARATOR
    # Splitting wide rows is slow, and a separator that never occurs gives the same one column as any other.
    occurring = [each for each in SEPARATORS if each == "," or any(each in line for line in lines)]
    rows_by_separator = {each: _split(lines, each) for each in separator or occurring}
    readings = [_reading(rows, each, is_known_name) for each, rows in rows_by_separator.items() if rows]
    if not readings:
        return None
    best = max(readings, key=lambda reading: reading[0])[1]
    if separator is not None:
        return best
    return _spaced(lines, last_half, best, is_known_name) or best


def _is_one_column(lines: list[str], last_half: list[str]) -> bool:
    """Whether rows such as 0,25 are one number each: under one name, or too long after the comma for a label."""
    if not all(as_number(line) is not None for line in last_half) or not any("," in line for line in last_half):
        return False
    first = next(line.strip() for line in lines if line.strip() and not line.startswith("#"))
    if as_number(first) is None:
        return not any("," in line and as_number(line.strip()) is None for line in lines)
    return len({line.partition(",")[0] for line in last_half}) != 2 and all(len(line) > 3 for line in last_half[:2])


def _spaced(
    lines: list[str], last_half: list[str], other: Dialect, is_known_name: Callable[[str], bool]
) -> Dialect | None:
    """Spaces occur in names and labels, so they separate only where nothing else does."""
    words = [word for line in last_half for word in _QUOTED.sub("q", line).split()]
    if other.width > 1:
        has_marks = any(_MARK.search(word) and not _DECIMAL_COMMA.fullmatch(word) for word in words)
        fits = any(map(is_known_name, other.header or ())) and len(other.header or ()) > 1
        if has_marks or fits or (other.separator == "\t" and len(words) == other.width * len(last_half)):
            return None
    rows = _split([" ".join(line.removeprefix("#").split()) + "\n" for line in _without_comments(lines)], SPACES)
    if not rows:
        return None
    merit, spaced = _reading(rows, SPACES, is_known_name)
    columns = [list(column) for column in zip(*spaced.sample, strict=True)]
    has_ids = merit.evenness == 1 and (spaced.width > 2 or any(len(set(each)) == len(each) > 2 for each in columns))
    has_data = any(map(mostly_numbers, columns)) or merit.known_names >= 2 or has_ids
    is_table = merit.has_columns and merit.evenness >= 0.5 and has_data
    # `label` above `class 1` and `class 2` is one column, and so is a tabbed table with spaces in its labels.
    is_contradicted = spaced.header is None and other.header and any(map(is_known_name, other.header))
    is_tabbed = other.separator == "\t" and other.width > 1 and all("\t" in line for line in last_half)
    return spaced if is_table and not is_contradicted and not is_tabbed else None


def _without_comments(lines: list[str]) -> Iterator[str]:
    """With spaces for separators, a comment can pass for a row. The last one above the data may be the header."""
    first = next((at for at, line in enumerate(lines) if line.strip() and not line.startswith("#")), 0)
    return ("" if line.startswith("# ") and at != first - 1 else line for at, line in enumerate(lines))


def sample_rows(lines: Iterable[bytes], width: int) -> list[list[str]]:
    """The first whole rows of comma-separated data."""
    return [row.cells for row in _split(_first_lines(lines), ",") if len(row.cells) == width]


def _first_lines(source: Iterable[bytes]) -> list[str]:
    lines = []
    filled = size = 0
    for line in source:
        lines.append(line.decode())
        if line.strip(b' \t\n,;|"') and not line.startswith(b"#"):
            filled += 1
            size += len(line)
        if filled >= _SAMPLE_LINES or (size > _SAMPLE_BYTES and filled >= _FEWEST_SAMPLE_LINES):
            break
    return lines


def _split(lines: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):  # a cell of absurd length; reading the whole file will name its line
        rows.extend(numbered_rows(lines, separator))
    return rows


def _reading(rows: list[Row], separator: str, is_known_name: Callable[[str], bool]) -> tuple[_Merit, Dialect]:
    last_half = rows[len(rows) // 2 :]
    width, even = Counter(len(row.cells) for row in last_half).most_common(1)[0]
    body = [row for row in rows if len(row.cells) == width]
    units = _row_of_units(body)
    header, known = _find_header([row for row in rows if row is not units], body, is_known_name)
    if header is not None and units is not None and header is body[0]:
        header = header._replace(last_line=units.last_line)
    if header is None:
        dialect = Dialect(separator, None, width, body[0].line - 1, [row.cells for row in body])
    else:
        data = [row.cells for row in body if row.line > header.last_line]
        names = _aligned(header.cells, data, width)
        data = [cells for cells in data if len(cells) == len(names)]
        dialect = Dialect(separator, names, len(names), header.last_line, data)
    return _Merit(width > 1, known, even / len(last_half), separator == "," and width == 1), dialect


def _row_of_units(body: list[Row]) -> Row | None:
    """Dashes or units in brackets, in the second row of a table with numbers. It would pass for a class."""
    if len(body) < 4 or not all(map(_UNIT.fullmatch, body[1].cells)):
        return None
    below = [list(column) for column in zip(*(row.cells for row in body[2:]), strict=True)]
    is_alone = not any(cell and cell in column for cell, column in zip(body[1].cells, below, strict=True))
    return body[1] if is_alone and any(map(mostly_numbers, below)) else None


def _find_header(rows: list[Row], body: list[Row], is_known_name: Callable[[str], bool]) -> tuple[Row | None, int]:
    width = len(body[0].cells)
    columns = [list(column) for column in zip(*(row.cells for row in body), strict=True)]
    has_numbers = any(mostly_numbers(column[len(column) // 2 :]) for column in columns)
    # Counted over distinct rows, so that a header repeated in joined files does not pass for data.
    seen = Counter(pair for cells in {tuple(row.cells) for row in body} for pair in enumerate(cells))

    best: tuple[tuple[int, ...], Row] | None = None
    data_has_begun = False
    first_of_kind = {tuple(row.cells): row for row in reversed(rows)}
    for row in sorted(first_of_kind.values(), key=lambda row: row.line):
        filled = [(index, cell) for index, cell in enumerate(row.cells) if cell]
        is_full = len(row.cells) == width
        fresh = [cell for index, cell in filled if not is_full or seen[index, cell] == 1]
        has_fractions = any(is_fraction(cell) for _, cell in filled)
        known = 0 if has_fractions else sum(map(is_known_name, set(fresh)))
        has_repeats = len(fresh) < len(filled)
        cells = (cell for _, cell in filled)
        if has_fractions or (not known and (has_repeats or all(map(is_number_or_missing, cells)))):
            data_has_begun |= is_full and len(filled) >= min(width, 2)
            continue
        fits = filled[-1][0] < width <= len(row.cells) + 1
        # Settings above the header, such as `rate,0.01`, can pass for data.
        may_be_header = (known >= 2 and has_numbers) if data_has_begun else (known >= 2 or fits)
        if may_be_header:
            merit = known, fits, len(filled), row.line if has_numbers else -row.line
            if best is None or merit > best[0]:
                best = merit, row
    return (None, 0) if best is None else (best[1], best[0][0])


def _aligned(names: list[str], data: list[list[str]], width: int) -> list[str]:
    if len(names) == width - 1 and data:
        # Either every row ends with a separator, or R has left its column of row names unnamed.
        if not any(cells[-1] for cells in data):
            return [*names, ""]
        return ["", *names] if len({cells[0] for cells in data}) == len(data) > 1 else names
    return names if any(names[width:]) else names[:width]
