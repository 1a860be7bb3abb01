"""Images whose classes stand in a table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

import numpy as np

from ...base.errors import InputError
from ...base.formatting import quoted, sentences
from ...base.progress import Progress
from ...base.settings import Roles, Settings, change
from ...base.translation import tr
from ...data import known_names as names
from ...data.dataset import Dataset
from ...data.known_names import IMAGE_NAME
from ...data.skipped_rows import SkippedRows
from ..columns.roles import column_listing, informative
from ..files.file_tables import dataset_of, read_files
from ..formats.table import Table
from .image_folder import ImageFolder

_ABSENT = -1
_SEVERAL = -2


class NameIndex:
    """Finds a file by its path or the end of it, with or without the extension, and in any letter case."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._places: dict[str, int] = {}
        self._exact: dict[str, int] = {}
        for place, path in enumerate(paths):
            self._exact[path] = place
            for end in self._ends(path):
                for name in {end, IMAGE_NAME.sub("", end)}:
                    self._places[name] = _SEVERAL if name in self._places else place

    @staticmethod
    def _ends(path: str) -> list[str]:
        """Longest first."""
        parts = normalize("NFC", path.strip().casefold()).replace("\\", "/").split("/")
        return ["/".join(parts[start:]) for start in range(len(parts))]

    def find(self, name: str) -> int:
        """Negative unless exactly one file has the name."""
        if name in self._exact:
            return self._exact[name]
        return next((self._places[end] for end in self._ends(name) if end in self._places), _ABSENT)


def labelled_by_table(folder: ImageFolder, path: Path, settings: Settings, progress: Progress) -> Dataset:
    settings = replace(settings, truth_file=None, sheet=settings.truth_sheet or settings.sheet)
    files = read_files([path], settings, progress)
    table = files.tables[0]
    index = NameIndex(folder.paths)
    roles = _label_roles(table, settings.roles, index)
    rows = dataset_of(files, replace(settings, roles=roles), needs_predictions=False, progress=progress)

    ids = rows.ids()
    places = np.array([index.find(name) for name in ids])
    kept = np.flatnonzero(places >= 0)
    kept = kept[np.argsort(places[kept], kind="stable")]
    if not len(kept):
        cause = tr("No name in {column} of {file} is that of one image.", column=quoted(str(roles.id)), file=table.name)
        raise InputError(cause, change("id"))
    reasons = {_ABSENT: tr("no image has this name"), _SEVERAL: tr("several images have this name")}
    left_out = [(f"{table.name}: {ids[row]}", reasons[int(places[row])]) for row in np.flatnonzero(places < 0).tolist()]
    unlabelled = tr("no label in {file}", file=table.name)
    left_out += [(name, unlabelled) for name in _without(folder.paths, places[kept].tolist())]
    return replace(
        rows.take(kept),
        source=replace(folder.take(places[kept]), labels=(rows.source, rows.positions[kept])),
        positions=np.arange(len(kept)),
        models=(),
        own_split=rows.own_split and rows.own_split.take(kept),
        skipped=SkippedRows.joined([rows.skipped, SkippedRows.of_files(left_out)]),
    )


def _label_roles(table: Table, roles: Roles, index: NameIndex) -> Roles:
    roles = replace(roles, id=roles.id or _name_column(table, index))
    others = [column for column in informative(list(table.columns.values())) if column.name != roles.id]
    if roles.truth is None and len(others) == 1 and not names.means(others[0].name, names.FOLD | names.PART):
        roles = replace(roles, truth=others[0].name)
    # Taken for predictions, these would make the training rows drop out.
    outputs = [
        column.name
        for column in others
        if column.seems_fractional or names.mentions(column.name, names.PREDICTED | names.SCORE)
    ]
    return replace(roles, ignored=(*roles.ignored, *(name for name in outputs if name not in roles.by_column())))


def _without(paths: Sequence[str], used: Iterable[int]) -> list[str]:
    return [paths[place] for place in sorted(set(range(len(paths))).difference(used))]


def _name_column(table: Table, index: NameIndex) -> str:
    def matches(column: str) -> tuple[int, bool]:
        """A row counter can match as many files as their real names do."""
        sample = table.columns[column].sample
        return sum(index.find(cell) != _ABSENT for cell in set(sample)), not table.columns[column].is_numeric

    best = max(reversed(table.columns), key=matches)
    if not matches(best)[0]:
        finding = tr("No column of {file} holds the names of the images.", file=table.name)
        raise InputError(sentences(finding, column_listing(table)))
    return best
