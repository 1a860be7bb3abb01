"""The report's tables as an xlsx workbook."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from xlsxwriter import Workbook

from ...engine.base.formatting import valid_text
from ...engine.base.progress import Progress
from ...engine.base.translation import tr, trn
from .contents import Report
from .provenance import provenance
from .tables import LONG, TABLES, ReportTables

MOST_ROWS = 100_000  # a sheet holds ten times as many, but would take a minute to write


def write_workbook(report: Report, file: BinaryIO, progress: Progress) -> None:
    tables = ReportTables(report)
    about = provenance(report, progress)
    is_long = len(report.first.scored) > MOST_ROWS
    frames = {name: tables.frame(name) for name in TABLES if not (is_long and name in LONG)}
    too_long = [name for name in TABLES if name not in frames or frames[name].height > MOST_ROWS]
    advice = trn(
        "It may have over {count:,} row; export it as CSV.",
        "It may have over {count:,} rows; export it as CSV.",
        MOST_ROWS,
    )
    about += [(tr("Not here: {table}", table=name), advice) for name in too_long]
    buffer = io.BytesIO()
    # In memory, because its temporary files would outlast a cancelled export.
    with Workbook(buffer, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        _fill(book.add_worksheet("about"), [tr("About"), report.first.details.sentence], about, bold, progress)
        for name, frame in frames.items():
            if frame.height and name not in too_long:
                _fill(book.add_worksheet(name), frame.columns, frame.iter_rows(), bold, progress)
    file.write(buffer.getbuffer())


def _fill(worksheet: Any, header: Sequence[str], rows: Iterable[Sequence[Any]], bold: Any, progress: Progress) -> None:
    """Text is written as text, never as a formula or a link."""
    worksheet.freeze_panes(1, 0)
    for column, title in enumerate(header):
        worksheet.write_string(0, column, valid_text(title), bold)
        worksheet.set_column(column, column, min(max(len(title) + 2, 14), 100))
    activity = tr("Writing the sheet {name}", name=worksheet.name)
    for number, row in enumerate(rows, 1):
        progress(activity, None)
        for column, value in enumerate(row):
            if isinstance(value, bool):
                worksheet.write_boolean(number, column, value)
            elif isinstance(value, int | float) and math.isfinite(value):
                worksheet.write_number(number, column, value)
            elif value is not None:
                worksheet.write_string(number, column, valid_text(str(value)))
