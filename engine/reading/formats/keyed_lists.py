"""JSON with a list of results under the name of each true class."""

from collections.abc import Collection
from typing import Any

# Settings name these made columns, so they are the same in every language.
_CLASS = "class (key)"  # not for users
_PREDICTED = "predicted"  # not for users
_MOST_TRIED = 200  # records of each list


def records_by_class(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """One list of records that each have their class. The lists may stand at the top, or under one key.

    The keys are classes, and not models or parts, when they come back as the values of some field.
    """
    for lists in value, *(each for each in value.values() if isinstance(each, dict)):
        if len(lists) > 1 and all(isinstance(each, list) for each in lists.values()) and _keys_return(lists):
            return [{_CLASS: key} | _as_record(row) for key, rows in lists.items() for row in rows]
    return None


def _as_record(row: Any) -> dict[str, Any]:
    return row if isinstance(row, dict) else {_PREDICTED: row}


def _keys_return(lists: dict[str, list[Any]]) -> bool:
    tried = [(key, _as_record(row)) for key, rows in lists.items() for row in rows[:_MOST_TRIED]]
    if not tried or not all(isinstance(row, dict | str) for rows in lists.values() for row in rows[:_MOST_TRIED]):
        return False

    def holds_keys(field: str, keys: Collection[str]) -> bool:
        cells = [(key, str(record.get(field))) for key, record in tried]
        # A field that only repeats its key may as well name a model or a part.
        return 2 * sum(cell in keys for _, cell in cells) > len(cells) and any(key != cell for key, cell in cells)

    return any(holds_keys(field, lists) for field in tried[0][1])
