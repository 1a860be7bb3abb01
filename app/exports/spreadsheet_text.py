"""Users' text in a file that a spreadsheet may open."""

from ...engine.tables.cells import as_number


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    is_formula = len(cell) > 1 and cell.startswith(("=", "+", "-", "@")) and as_number(cell) is None
    return f"'{cell}" if is_formula else cell
