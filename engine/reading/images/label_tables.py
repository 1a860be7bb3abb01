"""The tables that name a set's images: one for the whole set, or one for each part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.formatting import quoted_list, sentences
from ...base.progress import Progress
from ...base.questions import Answer, Question
from ...base.settings import Changes, Roles, Settings, named
from ...base.translation import Phrase, tr
from ...data.row_source import RowSource
from ..columns.ids import id_text
from ..columns.roles import column_listing, columns_called
from ..columns.table_source import TableSource
from ..files.file_tables import read_files
from ..files.paths import PathOrPasted
from ..formats.places import Places
from ..formats.table import Table
from .filing import has_class_folders
from .folder_names import part_named
from .image_set import ImageSet
from .name_index import ABSENT, SEVERAL, NameIndex
from .table_contents import free_columns, truth_columns
from .tree import file_name

_MOST_TRIED = 20


@dataclass(frozen=True, eq=False)
class NamingTable:
    """A table with a column of the images' names."""

    source: PathOrPasted
    table: Table
    column: str
    places: Ints  # for each row, its image's place in `ImageSet.paths`; negative as `NameIndex.find` has it
    part: int | None  # if its name or its folder says so


class NameFinder:
    """A table of one part looks in that part, since `train/1.jpg` and `test/1.jpg` may both be there."""

    def __init__(self, images: ImageSet) -> None:
        self._images = images
        self._indexes: dict[int | None, tuple[NameIndex, Ints]] = {}

    def naming(self, source: PathOrPasted, table: Table, given: str | None, part: int | None) -> NamingTable | None:
        """`given` is the column that the user named. `None` if no column names an image."""
        has_folder = part is not None and any(section.part == part for section in self._images.sections)
        scopes = [part, None] if has_folder else [None]
        found = [each for scope in scopes if (each := self._within(scope, table, given))]
        if not found:
            return None
        return NamingTable(source, table, *max(found, key=lambda each: np.count_nonzero(each[1] >= 0)), part)

    def _within(self, part: int | None, table: Table, given: str | None) -> tuple[str, Ints] | None:
        index, places = self._index(part)
        column = next(iter(columns_called(table, given or "")), None) or _name_column(table, index)
        if column is None:
            return None
        names = id_text(table.columns[column])
        found = np.array([index.find(name) for name in names])
        several = np.flatnonzero(found == SEVERAL)
        if len(several) and (labels := truth_columns(free_columns(table, column, Roles()))):
            # Each class may have its own 1.jpg.
            in_class = np.array([index.find(name) for name in (labels[0].text() + "/" + names).gather(several)])
            found[several] = np.where(in_class < 0, SEVERAL, in_class)
        if (found == ABSENT).all():
            return None
        return column, np.where(found < 0, found, places.take(found, mode="clip"))

    def _index(self, part: int | None) -> tuple[NameIndex, Ints]:
        if part not in self._indexes:
            images = self._images
            places = [at for at, path in enumerate(images.paths) if part is None or images.part_of(path) == part]
            self._indexes[part] = NameIndex(images.paths[at] for at in places), np.array(places)
        return self._indexes[part]


def _name_column(table: Table, index: NameIndex) -> str | None:
    def matches(column: str) -> tuple[int, bool]:
        """A row counter can match as many files as their real names do."""
        sample = table.columns[column].sample
        return sum(index.find(cell) != ABSENT for cell in set(sample)), not table.columns[column].is_numeric

    best = max(reversed(table.columns), key=matches)
    return best if matches(best)[0] else None


def _read_one(source: PathOrPasted, settings: Settings, progress: Progress) -> Table:
    alone = replace(settings, truth_file=None, sheet=settings.truth_sheet or settings.sheet)
    return read_files([source], alone, progress).tables[0]


def _part_of(source: PathOrPasted, images: ImageSet) -> int | None:
    """By the folder that it is in, else by its name."""
    if isinstance(source, Path) and source.absolute().is_relative_to(images.root.absolute()):
        part = images.part_of(source.absolute().relative_to(images.root.absolute()).as_posix())
        if part is not None:
            return part
    return part_named(source.name)


def given_tables(
    images: ImageSet, files: Sequence[PathOrPasted], settings: Settings, progress: Progress
) -> list[NamingTable]:
    """Those of `files`, and the truth file."""
    truth_file = None if settings.truth_file is None else Path(settings.truth_file)
    others = [source for source in files if source != truth_file]
    tables = read_files(others, replace(settings, truth_file=None), progress).tables if others else ()
    read = dict(zip(others, tables, strict=True))
    if truth_file is not None:
        read[truth_file] = _read_one(truth_file, settings, progress)
    finder = NameFinder(images)

    def naming(source: PathOrPasted, table: Table) -> NamingTable:
        if found := finder.naming(source, table, settings.roles.id, _part_of(source, images)):
            return found
        cause = tr(
            "No column of {file} holds the names of the images in {folder}.", file=table.name, folder=images.name
        )
        raise InputError(sentences(cause, column_listing(table)))

    return [naming(source, table) for source, table in read.items()]


def own_tables(images: ImageSet, paths: Sequence[str], settings: Settings, progress: Progress) -> list[NamingTable]:
    """Of the set's tables at `paths`, those that name its images and say something of them."""
    finder = NameFinder(images)
    tables = []
    for path in paths[:_MOST_TRIED]:
        source = images.root / path
        try:
            table = _called(_read_one(source, settings, progress), path)
        except InputError:
            if len(paths) == 1 and not has_class_folders(images):
                raise
            continue
        each = finder.naming(source, table, settings.roles.id, _part_of(source, images))
        if each is not None and free_columns(table, each.column, Roles()):
            tables.append(each)
    return one_for_each_part(tables)


def rows_in(whole: Places, source: RowSource) -> Ints:
    """For each position in a table that has been read, its row in the `whole` from which it was chosen."""

    def keys(places: Places) -> Ints:
        numbers = places.numbers.astype(np.int64)
        return numbers if places.file_of_row is None else numbers + (places.file_of_row.astype(np.int64) << 40)

    assert isinstance(source, TableSource)
    return keys(whole).searchsorted(keys(source.table.places))


def _called(table: Table, path: str) -> Table:
    """By its path in the set, since each part's table may have the same name."""
    if path == file_name(path):
        return table
    return replace(table, name=path, places=replace(table.places, files=((path, table.places.files[0][1]),)))


def one_for_each_part(tables: list[NamingTable]) -> list[NamingTable]:
    """Or one for all. Otherwise it asks which holds the labels."""
    parts = [each.part for each in tables]
    if len(tables) < 2 or (None not in parts and len(set(parts)) == len(parts)):
        return sorted(tables, key=lambda each: each.part or 0)
    answers = [Answer(each.table.name, Changes.of("truth_file", each.source)) for each in tables]
    names = quoted_list(each.table.name for each in tables)
    cause = tr("Which table holds the labels of the images? There are {tables}.", tables=names)
    raise Question(cause, Phrase("Name it with {setting}.", setting=named("truth_file")), answers)
