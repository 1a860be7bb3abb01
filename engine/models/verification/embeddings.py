"""The user's own embeddings: a table with a row for each sample, a column of identities, and many of numbers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.formatting import quoted_list
from ...base.limits import MAX_IMAGES
from ...base.progress import Progress
from ...base.questions import Answer, Question
from ...base.settings import Changes, Roles, Settings
from ...data import known_names as names
from ...data.dataset import Dataset
from ...data.skipped_rows import SkippedRows
from ...reading.columns.labels import merge_spellings, read_labels
from ...reading.columns.roles import as_in_header, column_listing
from ...reading.columns.table_source import TableSource
from ...reading.columns.table_with_roles import TableWithRoles
from ...reading.files.file_tables import read_files
from ...reading.files.paths import PathOrPasted
from ...reading.files.truth_file import with_truth
from ...reading.formats.table import Column, Table

_IDENTITY = names.TRUTH | names.LABEL | names.GROUP


def read_embeddings(sources: Sequence[PathOrPasted], settings: Settings, progress: Progress) -> tuple[Dataset, Floats]:
    files = read_files(sources, settings, progress)
    if len(files.tables) > 1:
        raise InputError("Verification takes one file of embeddings.", "Give their identities as --truth-file.")
    shaped = TableWithRoles(files.tables[0], settings.roles)
    shaped = shaped if files.truth is None else with_truth(shaped, files.truth, settings)
    table = shaped.table
    roles = as_in_header(table, replace(shaped.roles, scores=(), ignored=settings.roles.ignored))
    free = [column for name, column in table.columns.items() if name not in roles.by_column()]
    identity = table.columns[roles.truth] if roles.truth else _identity_column(table, free)
    numbers = _dimensions(
        [each for each in free if each is not identity and each.name not in shaped.from_truth_file], table.has_header
    )
    if len(numbers) < 2:
        raise InputError(f"{table.name} holds no embeddings, which are columns of numbers. {column_listing(table)}")
    labels = merge_spellings(read_labels(identity, most=MAX_IMAGES, noun="identities"), None, ())[0]
    values = np.stack([column.numbers() for column in numbers], axis=1)
    is_kept = np.isfinite(values).all(axis=1) & (labels.codes >= 0)
    rows, left_out = np.flatnonzero(is_kept), np.flatnonzero(~is_kept)
    named = (each.name for each in free if each is not identity and not each.is_numeric)
    found = Roles(truth=identity.name, scores=tuple(each.name for each in numbers), id=roles.id or next(named, None))
    reasons = ["a number is missing", "no identity"]
    dataset = Dataset(
        name=table.name,
        source=TableSource(table, found, folder=sources[0].absolute().parent if isinstance(sources[0], Path) else None),
        positions=rows,
        classes=tuple(labels.names),
        truth=labels.codes[rows],
        skipped=SkippedRows.of_rows(
            table.places.brief, left_out, (labels.codes[left_out] < 0).astype(np.int8), reasons
        ),
    )
    return dataset, values[rows]


def _dimensions(columns: list[Column], has_header: bool) -> list[Column]:
    """Whole numbers count only when they are named like the fractions, as a dimension that is always 0 is."""

    def stem(column: Column) -> str:
        return column.name.rstrip("0123456789[]) ")

    stems = {stem(column) for column in columns if column.seems_fractional}
    # A column that is named like the others but holds text is a faulty dimension, and is refused when it is read.
    numbers = (each for each in columns if each.is_numeric or (has_header and stem(each) in stems))
    return [each for each in numbers if not names.means(each.name, names.ID) and (not stems or stem(each) in stems)]


def _identity_column(table: Table, free: list[Column]) -> Column:
    repeating = [each for each in free if not each.seems_fractional and 1 < each.cells.n_unique() < len(each.cells)]
    for found in [each for each in repeating if names.mentions(each.name, _IDENTITY)], repeating:
        if len(found) == 1:
            return found[0]
    if not repeating:
        raise InputError(f"No column of {table.name} holds identities that repeat.", "Give them as --truth-file.")
    choices = [each.name for each in repeating]
    answers = [Answer(name, Changes(roles=Roles(truth=name))) for name in choices]
    raise Question(
        f"{table.name}: which of {quoted_list(choices)} holds the identities?", "Name it with --truth.", answers
    )
