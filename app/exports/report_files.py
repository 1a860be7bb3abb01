"""Writing a report in the format that its file's extension names."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine import InputError
from ...engine.atomic import written
from ...engine.progress import Progress, silent
from . import as_json
from .contents import Report
from .tables import Tables

if TYPE_CHECKING:
    from .report_plots import Figure

PAGES = ".html", ".pdf"
SUFFIXES = *PAGES, ".xlsx", ".csv", ".json"


def write_report(
    report: Report, destination: Path, figures: Sequence["Figure"], table: str, progress: Progress = silent
) -> None:
    """`figures` are for the pages, and `table` names the one that a CSV holds."""
    suffix = destination.suffix.lower()
    with written(destination) as file:
        if suffix in PAGES:
            from .pages import as_html, as_pdf, sections

            title, parts = f"{report.first.dataset.name} – rocfold", sections(report, figures, progress)
            file.write(as_pdf(title, parts, progress) if suffix == ".pdf" else as_html(title, parts).encode())
        elif suffix == ".xlsx":
            from .workbook import write_workbook

            write_workbook(report, file, progress)
        elif suffix == ".csv":
            from .row_tables import write_csv

            if not (frame := Tables(report).frame(table)).width:
                raise InputError(f"This analysis has no table of {table}.", "Change --table.")
            write_csv(frame, file, progress)
        else:
            file.write(json.dumps(as_json.report(report), allow_nan=False).encode())
        progress(f"Writing {destination.name}", None)
