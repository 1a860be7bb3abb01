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
from ...base.settings import Changes, Settings, named
from ...base.translation import Phrase, tr
from ..columns.ids import id_text
from ..columns.roles import column_listing, columns_called, informative
from ..files.file_tables import read_files
from ..files.paths import PathOrPasted
from ..formats.table import Table
from .filing import has_class_folders
from .folder_names import part_named
from .image_set import ImageSet
from .name_index import ABSENT, NameIndex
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
        for scope in [part, None] if has_folder else [None]:
            index, places = self._index(scope)
            column = next(iter(columns_called(table, given or "")), None) or _name_column(table, index)
            if column is None:
                continue
            found = np.array([index.find(name) for name in id_text(table.columns[column])])
            if (found != ABSENT).any():
                return NamingTable(
                    source, table, column, np.where(found < 0, found, places.take(found, mode="clip")), part
                )
        return None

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


def no_names(table: Table, images: ImageSet) -> InputError:
    finding = tr("No column of {file} holds the names of the images in {folder}.", file=table.name, folder=images.name)
    return InputError(sentences(finding, column_listing(table)))


def read_one(source: PathOrPasted, settings: Settings, progress: Progress) -> Table:
    alone = replace(settings, truth_file=None, sheet=settings.truth_sheet or settings.sheet)
    return read_files([source], alone, progress).tables[0]


def part_of_table(source: PathOrPasted, images: ImageSet) -> int | None:
    """By the folder that it is in, else by its name."""
    if isinstance(source, Path) and source.absolute().is_relative_to(images.root.absolute()):
        part = images.part_of(source.absolute().relative_to(images.root.absolute()).as_posix())
        if part is not None:
            return part
    return part_named(source.name)


def label_tables(images: ImageSet, found: Sequence[str], settings: Settings, progress: Progress) -> list[NamingTable]:
    """The truth file, or else those of the `found` tables that name the images."""
    finder = NameFinder(images)

    def naming(source: Path, table: Table) -> NamingTable | None:
        return finder.naming(source, table, settings.roles.id, part_of_table(source, images))

    if settings.truth_file is not None:
        source = Path(settings.truth_file)
        table = read_one(source, settings, progress)
        if given := naming(source, table):
            return [given]
        raise no_names(table, images)
    sources = {images.root / path: path for path in found[:_MOST_TRIED]}
    tables = []
    for source, path in sources.items():
        try:
            table = read_one(source, settings, progress)
        except InputError:
            if len(sources) == 1 and not has_class_folders(images):
                raise
            continue
        if each := naming(source, _called(table, path)):
            tables.append(each)
    tables = [each for each in tables if _other_columns(each)]
    return _one_for_each_part(tables) if len(tables) > 1 else tables


def _called(table: Table, path: str) -> Table:
    """By its path in the set, since each part's table may have the same name."""
    if path == file_name(path):
        return table
    return replace(table, name=path, places=replace(table.places, files=((path, table.places.files[0][1]),)))


def _other_columns(each: NamingTable) -> set[str]:
    return {column.name for column in informative(list(each.table.columns.values()))} - {each.column}


def _one_for_each_part(tables: list[NamingTable]) -> list[NamingTable]:
    parts = [each.part for each in tables]
    if None not in parts and len(set(parts)) == len(parts):
        return sorted(tables, key=lambda each: each.part or 0)
    answers = [Answer(each.table.name, Changes.of("truth_file", each.source)) for each in tables]
    names = quoted_list(each.table.name for each in tables)
    cause = tr("Which table holds the labels of the images? There are {tables}.", tables=names)
    raise Question(cause, Phrase("Name it with {setting}.", setting=named("truth_file")), answers)
