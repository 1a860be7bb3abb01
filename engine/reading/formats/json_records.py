"""JSON and JSON Lines. polars reads regular records; the json module reads the rest and names the faulty line."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import check_memory, check_nesting
from ...base.translation import tr, trn
from ...data.codes import may_be_codes
from .keyed_lists import records_by_class
from .nested import columns_of_values, side_by_side
from .places import Numbering, Places, place_in_file
from .read_options import ReadOptions
from .table import POLARS_ERRORS, Table, frame_of, other_length

_COMMENT = re.compile(rb"^(?://|#|```).*", re.MULTILINE)
_PREAMBLE = re.compile(rb"(?:\s|%b)*+" % _COMMENT.pattern, re.MULTILINE)
# A brace alone could open a title, and a bracket a cell of CSV.
_START = re.compile(rb'\s*+(?:\{\s*+["}]|\[\s*+(?:[\[{"\]]|[^\]\n]*+(?:\n|\Z|\][ \t]*+(?:\n|\Z))))')
# Looking ahead spares a document of one long line from backtracking, which would stall the window.
_SECOND_VALUE = re.compile(rb"\s*+(?=.*+\n\s*+[\[{])[\[{].*[\]}][ \t]*+\n")
_LIST_OF_RECORDS = re.compile(rb"\s*+\[\s*+\{")
_POINTED = re.compile(rb'"([^"\\\n]{1,100})"\s*:\s*(\d+\.\d+(?=\s*[,}])|\[[\d.,\s]+)')  # a key, and its number or list
_NUMBER = re.compile(rb"\d+(?:\.\d+)?")
_SAMPLE_BYTES = 1 << 15
_BATCH_LINES = 10_000
_BYTES_A_BYTE = 8  # of memory, while it is parsed


def read_json(name: str, text: bytes, options: ReadOptions) -> Table | None:
    preamble = _PREAMBLE.match(text)
    if preamble is None or not _START.match(text, preamble.end()):
        return None
    if preamble[0].strip():
        text = _COMMENT.sub(b"", text)
    check_nesting(name, text)
    check_memory(tr("{file} cannot be read.", file=name), _BYTES_A_BYTE * len(text))
    text = _with_codes_quoted(text)
    return _read_lines(name, text, options) if _SECOND_VALUE.match(text) else _read_document(name, text, options)


def _with_codes_quoted(text: bytes) -> bytes:
    """Parsed as numbers, the codes 1.1 and 1.10 would be one."""
    sampled: defaultdict[bytes, list[str]] = defaultdict(list)
    for key, value in _POINTED.findall(text, 0, _SAMPLE_BYTES):
        sampled[key] += map(bytes.decode, _NUMBER.findall(value))
    for key, cells in sampled.items():
        if may_be_codes(key.decode(), cells):
            start = rb'"%b"\s*:\s*' % re.escape(key)
            if re.search(start + rb"(?:\[[\d.,\s]*?|\d+)\.\d+0\b", text):
                text = re.sub(rb"(%b)(\d+(?:\.\d+)?(?=\s*[,}])|\[[\d.,\s]+\])" % start, _quoted_numbers, text)
    return text


def _quoted_numbers(match: re.Match[bytes]) -> bytes:
    return match[1] + _NUMBER.sub(rb'"\g<0>"', match[2])


def _regular(read: Callable[..., pl.DataFrame], text: bytes) -> pl.DataFrame | None:
    try:
        return read(io.BytesIO(text), infer_schema_length=None)
    except POLARS_ERRORS:  # NaN, mixed types or a fault
        return None


def _parsed(name: str, text: bytes, line: int = 1) -> Any:
    try:
        return json.loads(text.rstrip().decode())
    except json.JSONDecodeError as error:
        cause = tr(
            "{place}, character {character}: the JSON is cut off or faulty ({reason}).",
            place=place_in_file(name, line + error.lineno - 1),
            character=error.colno,
            reason=error.msg.lower(),  # the json module's own words, which are always English
        )
        raise InputError(cause) from error
    except ValueError as error:
        raise InputError(tr("{file}, line {line} or later: a number is too long.", file=name, line=line)) from error


def _read_lines(name: str, text: bytes, options: ReadOptions) -> Table:
    frame = _regular(pl.read_ndjson, text)
    lines = np.count_nonzero(np.frombuffer(text, np.uint8)[:-1] == ord("\n")) + 1
    if frame is not None and frame.height == lines:
        return Table(name, frame, Places.counted(name, frame.height, Numbering.LINE), ("JSON Lines",))
    records = []
    numbers = []
    for number, line in enumerate(io.BytesIO(text), 1):
        if not number % _BATCH_LINES:
            options.progress(tr("Reading {file}", file=name), number / lines)
        if line.strip():
            records.append(_parsed(name, line, number))
            numbers.append(number)
    return _of_rows(name, records, Places.in_file(name, np.array(numbers, np.uint32))).noting("JSON Lines")


def _read_document(name: str, text: bytes, options: ReadOptions) -> Table:
    if _LIST_OF_RECORDS.match(text) and (frame := _regular(pl.read_json, text)) is not None:
        return Table(name, frame, _records(name, frame.height), ("JSON",))
    return _of_value(name, _parsed(name, text), options).noting("JSON")


def _of_rows(name: str, rows: list[Any], places: Places) -> Table:
    has_header = any(isinstance(row, dict) for row in rows)
    if has_header:
        for index, row in enumerate(rows):
            if not isinstance(row, dict):
                raise InputError(
                    tr("{place}: this should be an object, like the other records.", place=places.in_full(index))
                )
        keys = dict.fromkeys(key for row in rows for key in row)
        return _of_columns(name, {key: [row.get(key) for row in rows] for key in keys}, places)
    return Table(name, frame_of(columns_of_values("values", rows)), places, (), has_header=False)


def _of_columns(name: str, columns: dict[str, list[Any]], places: Places, unread: tuple[str, ...] = ()) -> Table:
    series = [each for key, values in columns.items() for each in columns_of_values(key, values)]
    return Table(name, frame_of(series), places, (), unread=unread)


def _records(name: str, count: int) -> Places:
    return Places.counted(name, count, Numbering.RECORD)


def _of_value(name: str, value: Any, options: ReadOptions) -> Table:
    """The shapes that `json.dump` and each `orient` of pandas give."""
    if isinstance(value, list):
        return _of_rows(name, value, _records(name, len(value)))
    header = value.get("columns")
    rows = value.get("data")
    if isinstance(header, list) and isinstance(rows, list):
        for number, row in enumerate(rows, 1):
            if not isinstance(row, list) or len(row) != len(header):
                raise InputError(
                    trn(
                        "{place}: there should be {count:,} cell.",
                        "{place}: there should be {count:,} cells.",
                        len(header),
                        place=place_in_file(name, number, Numbering.RECORD),
                    )
                )
        return _of_value(name, [dict(zip(map(str, header), row, strict=True)) for row in rows], options)
    if options.sheet is None and (records := records_by_class(value)):
        return _of_value(name, records, options).noting(tr("a list for each class"))
    value = _with_inner_columns(value)
    if tables := _inner_tables(value, options):
        choice = options.choose_sheet(name, tables, lambda: None)
        table = _of_value(name, value[choice.chosen], options)
        return table.noting(tr("under {key}", key=quoted(choice.chosen))).offering(choice)
    lists = {key: each for key, each in value.items() if isinstance(each, list)}
    is_uneven = len(lists) == len({len(each) for each in lists.values()}) == 2
    pair = [cells for each in lists.items() for cells in columns_of_values(*each)] if is_uneven else []
    if measured := side_by_side(pair, len(lists)):
        return Table(name, frame_of(measured), _records(name, len(measured[0])), ())
    if any(map(options.is_known_name, lists)) or 0 < len(lists) < max(map(len, lists.values()), default=0):
        count = max(map(len, lists.values()))
        unread = (other_length(key, len(each), count) for key, each in lists.items() if len(each) < count)
        columns = {key: each for key, each in lists.items() if len(each) == count}
        return _of_columns(name, columns, _records(name, count), tuple(unread))
    return _of_keyed(name, value, options)


def _with_inner_columns(value: dict[str, Any]) -> dict[str, Any]:
    """Lists under a key are columns too, beside lists as long: `{"labels": […], "preds": {"svm": […]}}`."""
    lengths = {len(each) for each in value.values() if isinstance(each, list) and not _is_records(each)}
    columns: dict[str, Any] = {}
    for key, inner in value.items():
        members = inner.values() if isinstance(inner, dict) else ()
        if members and all(isinstance(each, list) and len(each) == max(lengths, default=-1) for each in members):
            columns |= {f"{key} {name}": each for name, each in inner.items()}
        else:
            columns[key] = inner
    return columns


def _inner_tables(value: dict[str, Any], options: ReadOptions) -> list[str]:
    """The keys under which whole tables stand, as in `{"model": "svm", "predictions": [{…}, …]}`."""
    lists = [each for each in value.values() if isinstance(each, list)]
    if len(lists) > 1 and len({len(each) for each in lists}) == 1 and not all(map(_is_records, lists)):
        return []  # columns, of which one holds objects
    return [key for key, each in value.items() if _is_records(each) or _is_columns(each, options)]


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _is_columns(value: Any, options: ReadOptions) -> bool:
    named = [each for key, each in value.items() if options.is_known_name(key)] if isinstance(value, dict) else []
    return len(named) > 1 and all(isinstance(each, list) for each in named) and len(set(map(len, named))) == 1


def _without_summaries(value: dict[str, Any], options: ReadOptions) -> dict[str, Any]:
    """Columns by id may stand beside settings and totals, which have other keys."""
    named = [each for key, each in value.items() if isinstance(each, dict) and options.is_known_name(key)]
    ids = max(named, key=len, default={}).keys()
    if len(ids) <= len(value):
        return value
    return {key: each for key, each in value.items() if isinstance(each, dict) and not ids.isdisjoint(each)}


def _of_keyed(name: str, value: dict[str, Any], options: ReadOptions) -> Table:
    """Rows by id, or columns whose cells are by row."""
    value = _without_summaries(value, options)
    inner = list(value.values())
    if inner and all(isinstance(each, dict) for each in inner):
        rows = dict.fromkeys(key for each in inner for key in each)
        # Columns have the known names, or else are fewer than the rows.
        merit_as_columns = sum(map(options.is_known_name, value)), len(rows)
        merit_as_rows = sum(map(options.is_known_name, rows)), len(value)
        if merit_as_columns > merit_as_rows:
            columns = {key: [cells.get(row) for row in rows] for key, cells in value.items()}
            return _of_columns(name, {"index": list(rows)} | columns, _records(name, len(rows)))
        return _of_value(name, [{"id": key} | row for key, row in value.items()], options)
    if any(map(options.is_known_name, value)):
        return _of_value(name, [value], options)
    return _of_columns(name, {"id": list(value), "values": inner}, _records(name, len(value)))
