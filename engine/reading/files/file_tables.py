"""Reading the files, and then making one dataset of their tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...base.errors import InputError
from ...base.formatting import listed, quoted, quoted_list
from ...base.limits import MAX_MODELS
from ...base.progress import Progress
from ...base.questions import Alternatives, Answer, MissingColumn, Preview, Question
from ...base.settings import Changes, Roles, Settings
from ...data.dataset import Dataset
from ...data.known_names import is_known_name
from ...data.label_spelling import find_label
from ..columns.alignment import Unaligned
from ..columns.assemble import assemble
from ..columns.labels import read_labels
from ..columns.roles import column_listing, columns_called
from ..columns.table_with_roles import TableWithRoles
from ..formats.containers import read_table
from ..formats.read_options import ReadOptions
from ..formats.table import Table
from ..tools.catalogue import OF_PREDICTIONS, OF_TRUTH, TEXT_READERS
from . import stacking
from .paths import PathOrPasted, contents, names_of
from .truth_file import require_truth, with_truth

_MOST_VALUES = 100_000  # in a column that selects rows


@dataclass(frozen=True, eq=False)
class FileTables:
    sources: Sequence[PathOrPasted]
    tables: Sequence[Table]  # one for each source
    truth: Table | None
    impostor: Table | None

    @property
    def header(self) -> tuple[str, ...]:
        """What files of one kind have in common. Empty when there are no names to go by."""
        tables = [self.tables[0], *filter(None, [self.truth])]
        return tuple(name for table in tables for name in table.columns) if tables[0].has_header else ()

    def preview(self) -> Preview:
        return self.tables[0].preview()


def read_files(sources: Sequence[PathOrPasted], settings: Settings, progress: Progress) -> FileTables:
    options = ReadOptions(
        encoding=settings.encoding,
        sheet=settings.sheet,
        is_known_name=is_known_name,
        text_readers=TEXT_READERS,
        progress=progress,
    )
    truth, impostor = (None if path is None else Path(path) for path in (settings.truth_file, settings.impostor))
    sources = [source for source in sources if source not in (truth, impostor)] or sources
    if impostor is not None and (len(sources) > 1 or truth is not None):
        raise InputError("Impostor scores go with one file of genuine scores, and need no truth file.")
    everything = [*sources, *filter(None, [truth, impostor])]
    name_of = dict(zip(everything, names_of(everything), strict=True))

    def read(source: PathOrPasted, options: ReadOptions) -> Table:
        return read_table(name_of[source], contents(source), options)

    of_truth = replace(options, sheet=settings.truth_sheet, sheet_setting="truth_sheet")
    tables = [read(source, options) for source in sources]
    return FileTables(
        sources, tables, read(truth, of_truth) if truth else None, read(impostor, options) if impostor else None
    )


def dataset_of(files: FileTables, settings: Settings, *, needs_predictions: bool, progress: Progress) -> Dataset:
    if settings.files_as is None and stacking.parts_by_name(files.tables):
        cause = f"{_listing(files)} are named like validation and test parts. What are they?"
        raise Question(cause, "Say so with --as val-test, --as models or --as folds.", _ways_to_combine(files))
    try:
        each = [_in_plain_form(shaped, files, settings, progress) for shaped in _combined(files, settings)]
        folder = first.absolute().parent if isinstance(first := files.sources[0], Path) else None
        return assemble(each, folder, settings, needs_predictions=needs_predictions, progress=progress)
    except Unaligned as error:
        cause = f"{_listing(files)} do not match row for row. {error.cause}"
        if settings.files_as is not None:
            raise InputError(cause) from error
        remedy = "Say so with --as models, --as folds or --as val-test."
        raise Question(f"{cause} What are they?", remedy, _ways_to_combine(files)) from error
    except MissingColumn as error:
        if len(files.tables) != 2 or settings.files_as is not None or files.truth is not None:
            raise
        remedy = "Give one of them as --truth-file or --impostor, or name the columns."
        raise Question(f"{error.cause} What are the two files?", remedy, _ways_to_pair(files)) from error


def _listing(files: FileTables) -> str:
    return listed([table.name for table in files.tables])


def _combined(files: FileTables, settings: Settings) -> list[TableWithRoles]:
    """One table for each model."""
    tables, roles, kind = list(files.tables), settings.roles, settings.files_as or "models"
    if files.impostor is not None:
        return [stacking.as_genuine_and_impostor(tables[0], files.impostor, roles)]
    if len(tables) == 1:
        return [TableWithRoles(tables[0], roles)]
    ways = _ways_to_combine(files)
    current = next((index for index, way in enumerate(ways) if way.changes.files_as == kind), len(ways) - 1)
    tables[0] = tables[0].offering(Alternatives("Files", ways, current))
    if kind == "folds":
        return [stacking.as_folds(tables, roles)]
    if kind != "models":
        return [stacking.as_parts(tables, roles, test_first=kind == "test-val")]
    if len(tables) > MAX_MODELS:
        raise InputError(f"These are {len(tables):,} files; the limit is {MAX_MODELS:,} models.")
    return [
        TableWithRoles(table, _roles_within(table, roles, tables), model_name=name)
        for table, name in zip(tables, stacking.short_names(tables), strict=True)
    ]


def _roles_within(table: Table, roles: Roles, tables: Sequence[Table]) -> Roles:
    """A column that the user names need not be in every model's file."""

    def applies(name: str) -> bool:
        return bool(columns_called(table, name)) or not any(columns_called(other, name) for other in tables)

    kept: dict[str, Any] = {
        role: tuple(filter(applies, value)) if isinstance(value, tuple) else value if value and applies(value) else None
        for role, value in vars(roles).items()
    }
    return replace(roles, **kept)


def _ways_to_combine(files: FileTables) -> list[Answer]:
    ways = {"Models": "models", "Folds": "folds"}
    if stacking.parts_by_name(files.tables):
        ways["Validation and test"] = "val-test"
    elif len(files.tables) == 2:
        first, second = stacking.short_names(files.tables)
        ways |= {f"Validation {first}, test {second}": "val-test", f"Validation {second}, test {first}": "test-val"}
    return [Answer(title, Changes(files_as=kind)) for title, kind in ways.items()]


def _ways_to_pair(files: FileTables) -> list[Answer]:
    ways = []
    both = list(zip(files.tables, files.sources, strict=True))
    orders = [
        (one.name, two.name, source) for (one, _), (two, source) in (both, both[::-1]) if isinstance(source, Path)
    ]
    for one, two, source in orders:
        ways.append(Answer(f"Predictions in {one}, truth in {two}", Changes(truth_file=source)))
    for one, two, source in orders if files.tables[0].frame.width == files.tables[1].frame.width else ():
        ways.append(Answer(f"Genuine scores in {one}, impostor scores in {two}", Changes(impostor=source)))
    return ways + _ways_to_combine(files)


def _in_plain_form(shaped: TableWithRoles, files: FileTables, settings: Settings, progress: Progress) -> TableWithRoles:
    progress("Finding the layout", None)
    for layout in OF_PREDICTIONS:
        shaped = layout(shaped, settings)
    if files.truth is not None:
        progress(f"Joining {files.truth.name}", None)
        shaped = with_truth(shaped, files.truth, settings)
    for condition in settings.where:
        shaped = replace(shaped, table=_rows_where(shaped.table, condition))
    for layout in OF_TRUTH:
        shaped = layout(shaped, settings)
    if files.truth is not None:
        require_truth(shaped, files.truth)
    return shaped


def _rows_where(table: Table, condition: str) -> Table:
    name, equals, value = condition.partition("=")
    found = columns_called(table, name)
    if not equals or len(found) != 1:
        cause = f"{table.name}: {quoted(condition)} is not a column, = and a value. {column_listing(table)}"
        raise InputError(cause, "Change --where.")
    labels = read_labels(table.columns[found[0]], most=_MOST_VALUES, noun="values")
    if (code := find_label(value, labels.names)) is None:
        cause = f"{table.name}: {quoted(found[0])} is never {quoted(value)}, only {quoted_list(labels.names, most=12)}."
        raise InputError(cause, "Change --where.")
    return table.take(np.flatnonzero(labels.codes == code)).noting(
        f"only rows where {found[0]} is {labels.names[code]}"
    )
