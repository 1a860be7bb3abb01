"""Spreadsheets. A sheet is written out as text, so that titles, blank rows and totals are handled as in CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.translation import tr
from ...data.known_names import is_output_name
from .compressed import damaged
from .delimited import read_delimited
from .dialect import Dialect, find_dialect
from .formulas import without_uncalculated
from .merged_cells import filled_down, is_ods, merges_of
from .places import Numbering
from .read_options import ReadOptions
from .table import Table

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_BATCH_ROWS = 5000
_SAMPLE_ROWS = 200
_ROWS_OF_A_SUMMARY = 20


def read_workbook(name: str, data: bytes, options: ReadOptions) -> Table:
    sheets = _filled_sheets(name, data, options)
    if not sheets:
        raise InputError(tr("{file} is empty.", file=name))
    choice = options.choose_sheet(name, list(sheets), lambda: _only_sheet_of_data(sheets, options))
    sheet = sheets[choice.chosen]
    rows = _rows(name, data, sheet, options)
    pieces: list[bytes] = []
    while batch := list(islice(rows, _BATCH_ROWS)):
        options.progress(tr("Reading {file}", file=name), len(pieces) * _BATCH_ROWS / (sheet.total_height + 1) / 2)
        pieces.append(_as_text(batch))
    table = read_delimited(name, b"".join(pieces), options, separator="\t", numbering=Numbering.ROW)
    first_column = sheet.start[1] if sheet.start else 0
    table = without_uncalculated(table, data, sheet.name, first_column, options.is_known_name)
    return table.offering(choice).noting(tr("sheet {sheet}", sheet=quoted(choice.chosen)))


def _rows(name: str, data: bytes, sheet: CalamineSheet, options: ReadOptions) -> Iterator[Sequence[object]]:
    merges = merges_of(name, data, sheet)
    if not merges:
        return sheet.iter_rows()
    dialect = _dialect(sheet, options)
    return filled_down(sheet.iter_rows(), merges, dialect.lines_before_data if dialect else 0)


def _dialect(sheet: CalamineSheet, options: ReadOptions) -> Dialect | None:
    return find_dialect(_as_text(islice(sheet.iter_rows(), _SAMPLE_ROWS)), options.is_known_name, "\t")


def _filled_sheets(name: str, data: bytes, options: ReadOptions) -> dict[str, CalamineSheet]:
    """Hidden sheets count only when they are asked for."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for each in book.sheets_metadata:
            options.progress(tr("Reading {file}", file=name), None)
            is_wanted = each.visible == SheetVisibleEnum.Visible or each.name == options.sheet
            if is_wanted and each.typ == SheetTypeEnum.WorkSheet:
                sheets[each.name] = book.get_sheet_by_name(each.name, load_merged_cells=not is_ods(data))
    except PasswordError as error:
        raise InputError(tr("{file} has a password. Save a copy without it.", file=name)) from error
    except CalamineError as error:
        raise damaged(name, tr("a workbook")) from error
    return {title: sheet for title, sheet in sheets.items() if sheet.height}


def _only_sheet_of_data(sheets: dict[str, CalamineSheet], options: ReadOptions) -> str | None:
    """The only one with predictions; else the longest, if it alone has a header that is understood."""
    dialects = {title: _dialect(sheet, options) for title, sheet in sheets.items()}
    headers = {title: dialect.header for title, dialect in dialects.items() if dialect and dialect.header}
    longest = max(sheet.height for sheet in sheets.values())
    # A summary has such names too, as in `f1-score`, but few rows.
    long = [title for title in headers if sheets[title].height > min(_ROWS_OF_A_SUMMARY, longest // 2)]
    predicting = [title for title in long if any(map(is_output_name, headers[title]))]
    if len(predicting) == 1 and options.sheet_setting == "sheet":
        return predicting[0]
    understood = [title for title, header in headers.items() if sum(map(options.is_known_name, header)) >= 2]
    return understood[0] if len(understood) == 1 and sheets[understood[0]].height == longest else None


def _as_text(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    """Whole numbers as a spreadsheet shows them, and text on one line, so that lines number the rows."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) <= 2**53 else value
    return " ".join(value.split()) if isinstance(value, str) else value
