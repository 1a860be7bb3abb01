"""The user's own embeddings: a table with a row for each sample, a column of identities, and many of numbers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.formatting import quoted_list, sentences
from ...base.limits import MAX_IMAGES
from ...base.progress import Progress
from ...base.questions import Answer, Question
from ...base.settings import Changes, Roles, Settings, named
from ...base.translation import Phrase, tr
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
        raise InputError(
            tr("Verification takes one file of embeddings."),
            Phrase("Give their identities as {truth_file}.", truth_file=named("truth_file")),
        )
    with_roles = TableWithRoles(files.tables[0], settings.roles)
    if files.truth is not None:
        with_roles = with_truth(with_roles, files.truth, settings)
    table = with_roles.table
    roles = as_in_header(table, replace(with_roles.roles, scores=(), ignored=settings.roles.ignored))
    free = [column for name, column in table.columns.items() if name not in roles.by_column()]
    identity = table.columns[roles.truth] if roles.truth else _identity_column(table, free)
    others = [column for column in free if column is not identity]
    numbers = _dimensions(
        [column for column in others if column.name not in with_roles.from_truth_file], table.has_header
    )
    if len(numbers) < 2:
        finding = tr("{file} holds no embeddings, which are columns of numbers.", file=table.name)
        raise InputError(sentences(finding, column_listing(table)))
    labels = merge_spellings(read_labels(identity, most=MAX_IMAGES, noun="identities"), None, ())[0]
    values = np.stack([column.numbers() for column in numbers], axis=1)
    is_kept = np.isfinite(values).all(axis=1) & (labels.codes >= 0)
    rows, left_out = np.flatnonzero(is_kept), np.flatnonzero(~is_kept)
    text_columns = (column.name for column in others if not column.is_numeric)
    found = Roles(
        truth=identity.name, scores=tuple(column.name for column in numbers), id=roles.id or next(text_columns, None)
    )
    reasons = [tr("a number is missing"), tr("no identity")]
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
    numbers = (column for column in columns if column.is_numeric or (has_header and stem(column) in stems))
    return [
        column for column in numbers if not names.means(column.name, names.ID) and (not stems or stem(column) in stems)
    ]


def _identity_column(table: Table, free: list[Column]) -> Column:
    repeating = [
        column for column in free if not column.seems_fractional and 1 < column.cells.n_unique() < len(column.cells)
    ]
    for found in [column for column in repeating if names.mentions(column.name, _IDENTITY)], repeating:
        if len(found) == 1:
            return found[0]
    if not repeating:
        cause = tr("No column of {file} holds identities that repeat.", file=table.name)
        raise InputError(cause, Phrase("Give them as {truth_file}.", truth_file=named("truth_file")))
    choices = [column.name for column in repeating]
    answers = [Answer(name, Changes(roles=Roles(truth=name))) for name in choices]
    cause = tr("{file}: which of {columns} holds the identities?", file=table.name, columns=quoted_list(choices))
    raise Question(cause, Phrase("Name it with {setting}.", setting=named("truth")), answers)
