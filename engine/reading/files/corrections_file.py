"""A CSV of `id,label`. Every cell is text as it stands, since `007` is an id and `NA` can be a class."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.progress import Progress
from ...base.settings import change
from ...base.translation import tr
from ..formats.text_encoding import read_text
from .paths import contents

_LABEL = "label"
_ID = "id"


def read_corrections(path: Path, progress: Progress) -> dict[str, str]:
    """Labels by id. Other columns are passed over, so that exported folds can be edited and given back."""
    text = read_text(path.name, contents(path), None, progress)[0].decode().lstrip("\n")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    lines = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return _labels_by_id(path.name, ((lines.line_num, cells) for cells in lines if "".join(cells).strip()))
    except csv.Error as error:
        cause = tr("{file}, line {line}: this is not CSV.", file=path.name, line=lines.line_num)
        raise InputError(cause, change("corrections")) from error


def _labels_by_id(file: str, lines: Iterable[tuple[int, list[str]]]) -> dict[str, str]:
    lines = iter(lines)
    header = [cell.strip().casefold() for cell in next(lines, (0, []))[1]]
    if _LABEL not in header or not (_ID in header or len(header) == 2):
        cause = tr("{file} needs a header with the columns {id} and {label}.", file=file, id=_ID, label=_LABEL)
        raise InputError(cause, change("corrections"))
    label_at = header.index(_LABEL)
    id_at = header.index(_ID) if _ID in header else 1 - label_at
    labels: dict[str, str] = {}
    for line, cells in lines:
        if len(cells) != len(header):  # a missing label must not pass for a blank one
            cause = tr("{file}, line {line}: the cells do not match the header.", file=file, line=line)
            raise InputError(cause, change("corrections"))
        label = cells[label_at].strip()
        if labels.setdefault(cells[id_at], label) != label:
            cause = tr("{file}, line {line}: {id} has a second label.", file=file, line=line, id=quoted(cells[id_at]))
            raise InputError(cause, change("corrections"))
    return labels
