"""Groups from sub-folders or from parts of names."""

import re
from collections.abc import Sequence

import numpy as np

from ..base.arrays import Ints
from ..base.errors import InputError
from ..base.formatting import quoted
from ..base.settings import change
from ..base.translation import Phrase, tr
from ..data.dataset import Groups
from ..data.row_source import RowSource

BY_FOLDER = "folder"
NO_GROUPS = "none"
# Offered in the window, for those who would rather not write one.
PATTERN_TITLES = {
    r"^[^_-]+": Phrase("The name up to the first _ or -"),
    r"^(.+)[_-]": Phrase("The name up to the last _ or -"),
    r"\d+": Phrase("The first number in the name"),
}


def group_keys(source: RowSource, positions: Ints, how: str) -> list[str | None]:
    """By the sub-folder inside the class, or by what a regular expression finds in the last part of each id."""
    if how == BY_FOLDER:
        return source.inner_folders(positions)
    return keys_in(file_names(source, positions), how)


def file_names(source: RowSource, positions: Ints) -> list[str]:
    return [row_id.replace("\\", "/").rpartition("/")[2] for row_id in source.ids(positions)]


def keys_in(names: Sequence[str], how: str) -> list[str | None]:
    try:
        expression = re.compile(how)
    except re.error as error:
        cause = tr("{pattern} is no regular expression: {reason}.", pattern=quoted(how), reason=error)
        raise InputError(cause, change("group_from")) from error
    captured = min(expression.groups, 1)  # the first brackets, else the whole match
    return [(match[captured] or None) if match else None for match in map(expression.search, names)]


def groups_from(source: RowSource, positions: Ints, how: str) -> Groups:
    keys = group_keys(source, positions, how)
    if any(keys):
        return _groups(tr("the sub-folders") if how == BY_FOLDER else tr("the names"), keys)
    if how == BY_FOLDER:
        raise InputError(tr("No class has sub-folders."), change("group_from"))
    raise InputError(tr("{pattern} matches no file name or id.", pattern=quoted(how)), change("group_from"))


def numbered(keys: Sequence[str | None]) -> Ints:
    """Letter case does not count. A row with no group is its own group."""
    codes: dict[str | int, int] = {}
    return np.array([codes.setdefault(key.lower() if key else row, len(codes)) for row, key in enumerate(keys)])


def _groups(source: str, keys: Sequence[str | None]) -> Groups:
    row_codes = numbered(keys)
    firsts = np.unique(row_codes, return_index=True)[1]
    return Groups(source, row_codes, [keys[row] or "" for row in firsts.tolist()])
