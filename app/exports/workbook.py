"""The report's tables as an xlsx workbook."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from xlsxwriter import Workbook

from ...engine.base.progress import Progress
from .contents import Report
from .provenance import provenance
from .row_tables import valid
from .tables import LONG, TABLES, ReportTables

MOST_ROWS = 100_000  # a sheet holds ten times as many, but would take a minute to write


def write_workbook(report: Report, file: BinaryIO, progress: Progress) -> None:
    tables, about, is_long = ReportTables(report), provenance(report, progress), len(report.first.scored) > MOST_ROWS
    frames = {name: tables.frame(name) for name in TABLES if not (is_long and name in LONG)}
    too_long = [name for name in TABLES if name not in frames or frames[name].height > MOST_ROWS]
    about += [(f"Not here: {name}", f"It may have over {MOST_ROWS:,} rows; export it as CSV.") for name in too_long]
    # In memory, because its temporary files would outlast a cancelled export.
    with Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        _fill(book.add_worksheet("about"), ["About", report.first.details.sentence], about, bold, progress)
        for name, frame in frames.items():
            if frame.height and name not in too_long:
                _fill(book.add_worksheet(name), frame.columns, frame.iter_rows(), bold, progress)
    file.write(buffer.getbuffer())


def _fill(sheet: Any, header: Sequence[str], rows: Iterable[Sequence[Any]], bold: Any, progress: Progress) -> None:
    """Text is written as text, never as a formula or a link."""
    sheet.freeze_panes(1, 0)
    for column, title in enumerate(header):
        sheet.write_string(0, column, valid(title), bold)
        sheet.set_column(column, column, min(max(len(title) + 2, 14), 100))
    for number, row in enumerate(rows, 1):
        progress(f"Writing the sheet {sheet.name}", None)
        for column, value in enumerate(row):
            if isinstance(value, bool):
                sheet.write_boolean(number, column, value)
            elif isinstance(value, int | float) and math.isfinite(value):
                sheet.write_number(number, column, value)
            elif value is not None:
                sheet.write_string(number, column, valid(str(value)))
