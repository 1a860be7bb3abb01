"""Finding the separator and the header, under whatever title, comments or blank rows precede them."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from .cells import as_number, is_fraction, mostly_numbers

# In order of preference: commas last, because they also occur in text and as decimal marks.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}

_SAMPLE_LINES = 200
_SAMPLE_BYTES = 1 << 17
_FEWEST_SAMPLE_LINES = 20


@dataclass(frozen=True)
class Layout:
    separator: str
    header: list[str] | None  # as wide as the rows
    width: int
    lines_before_data: int
    sample: list[list[str]]  # the first rows of data


class Row(NamedTuple):
    line: int
    last_line: int
    cells: list[str]


def numbered_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank, with their cells stripped. Lines count from 1."""
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    for raw in reader:
        cells = [cell.strip() for cell in raw]
        if any(cells):
            yield Row(line, reader.line_num, cells)
        line = reader.line_num + 1


def find_layout(text: bytes, is_known_name: Callable[[str], bool]) -> Layout | None:
    """The reading under which the header has the most known names, then the rows the evenest width."""
    lines = _first_lines(text)
    readings = [
        _reading(rows, separator, is_known_name) for separator in SEPARATORS if (rows := _split(lines, separator))
    ]
    return max(readings, key=lambda reading: reading[0])[1] if readings else None


def _first_lines(text: bytes) -> list[str]:
    lines, filled, size = [], 0, 0
    for line in io.BytesIO(text):
        lines.append(line.decode())
        if line.strip(b' \t\n,;|"') and not line.startswith(b"#"):
            filled, size = filled + 1, size + len(line)
        if filled >= _SAMPLE_LINES or (size > _SAMPLE_BYTES and filled >= _FEWEST_SAMPLE_LINES):
            break
    return lines


def _split(lines: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):  # a cell of absurd length; reading the whole file will name its line
        rows.extend(numbered_rows(lines, separator))
    return rows


def _reading(rows: list[Row], separator: str, is_known_name: Callable[[str], bool]) -> tuple[tuple[float, ...], Layout]:
    later = rows[len(rows) // 2 :]
    width, even = Counter(len(row.cells) for row in later).most_common(1)[0]
    body = [row for row in rows if len(row.cells) == width]
    header, known = _find_header(rows, body, is_known_name)
    if header is None:
        layout = Layout(separator, None, width, body[0].line - 1, [row.cells for row in body])
    else:
        data = [row.cells for row in body if row.line > header.line]
        names = _aligned(header.cells, data, width)
        data = [cells for cells in data if len(cells) == len(names)]
        layout = Layout(separator, names, len(names), header.last_line, data)
    return (width > 1, known, even / len(later), separator == "," and width == 1), layout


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
        known, repeats = sum(map(is_known_name, set(fresh))), len(fresh) < len(filled)
        if any(is_fraction(cell) for _, cell in filled) or (
            not known and (repeats or all(as_number(cell) is not None for _, cell in filled))
        ):
            data_has_begun |= is_full and len(filled) > 1
            continue
        fits = filled[-1][0] < width <= len(row.cells) + 1
        # Settings above the header, such as `rate,0.01`, can pass for data.
        if (known >= 2 and has_numbers) if data_has_begun else (known >= 2 or fits):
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
