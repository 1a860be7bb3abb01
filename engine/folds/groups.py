"""Groups from sub-folders or from parts of names."""

import re
from collections.abc import Sequence

import numpy as np

from ..base.arrays import Ints
from ..base.errors import InputError
from ..base.formatting import quoted
from ..data.dataset import Groups
from ..data.row_source import RowSource

BY_FOLDER, NO_GROUPS = "folder", "none"
# Offered in the window, for those who would rather not write one.
PATTERNS = {
    "The name up to the first _ or -": r"^[^_-]+",
    "The name up to the last _ or -": r"^(.+)[_-]",
    "The first number in the name": r"\d+",
}


def group_keys(source: RowSource, positions: Ints, how: str) -> list[str | None]:
    """By the sub-folder inside the class, or by what a regular expression finds in the last part of each id."""
    if how == BY_FOLDER:
        return source.inner_folders(positions)
    try:
        expression = re.compile(how)
    except re.error as error:
        raise InputError(f"{quoted(how)} is no regular expression: {error}.", "Change --group-from.") from error
    matches = (expression.search(each.replace("\\", "/").rpartition("/")[2]) for each in source.ids(positions))
    return [match[min(expression.groups, 1)] or None if match else None for match in matches]


def groups_from(source: RowSource, positions: Ints, how: str) -> Groups:
    keys = group_keys(source, positions, how)
    if not any(keys):
        cause = "No class has sub-folders." if how == BY_FOLDER else f"{quoted(how)} matches no file name or id."
        raise InputError(cause, "Change --group-from.")
    return _numbered("the sub-folders" if how == BY_FOLDER else "the names", keys)


def _numbered(source: str, keys: Sequence[str | None]) -> Groups:
    """Letter case does not count. A row with no group is its own group."""
    codes: dict[str | int, int] = {}
    row_codes = np.array([codes.setdefault(key.lower() if key else row, len(codes)) for row, key in enumerate(keys)])
    firsts = np.unique(row_codes, return_index=True)[1]
    return Groups(source, row_codes, [keys[row] or "" for row in firsts.tolist()])
