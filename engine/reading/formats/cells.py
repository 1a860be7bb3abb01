"""What the text of one cell can mean."""

import re

# In lower case. "none" is absent because it is a common class name.
MISSING = frozenset(
    ["", "na", "n/a", "nan", "-nan", "null", "?", "<na>", "#n/a", "#div/0!", "#value!", "#num!", "#ref!"]
)
# Where a number should be, these mean missing too.
MISSING_NUMBER = MISSING | {"none", "missing", "-", "--", "–", "—", "."}
EXACT_INTEGERS = 2**53  # from here on, floats skip whole numbers

_NUMBER = re.compile(r"[+\-−]?(?:(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,4})?\s*%?|inf(?:inity)?)", re.IGNORECASE)


BEYOND_LIMIT = r"^(?:[<>]=?|[≤≥])\s*"  # before a number, as a laboratory writes what it cannot measure
_BEYOND_LIMIT = re.compile(BEYOND_LIMIT + _NUMBER.pattern, re.IGNORECASE)


def as_number(cell: str) -> float | None:
    """For telling what a column holds; `Column.numbers` reads whole columns."""
    if len(cell) > 400 or not _NUMBER.fullmatch(cell):
        return None
    number = float(cell.replace(",", ".").replace("−", "-").removesuffix("%"))
    return number / 100 if cell.endswith("%") else number


def is_fraction(cell: str) -> bool:
    number = as_number(cell)
    return number is not None and not number.is_integer()


def is_number_or_missing(cell: str) -> bool:
    return as_number(cell) is not None or cell.lower() in MISSING


def mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.lower() not in MISSING_NUMBER and not _BEYOND_LIMIT.fullmatch(cell)]
    return 2 * sum(as_number(cell) is not None for cell in filled) > len(filled)
