"""Users' text in a file that a spreadsheet may open."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet skips spaces and control characters before the sign. A plain number is no formula.
FORMULA = r"^[\s\x00-\x1f]*[=+\-@]."
NUMBER = r"^\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*%?$"


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if re.match(FORMULA, cell, re.DOTALL) and not re.match(NUMBER, cell) else cell


def tab_separated(rows: Iterable[Iterable[str]]) -> str:
    """As spreadsheets take it from the clipboard."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(as_text, row) for row in rows)
    return text.getvalue()
