"""A table's groups and identities, found among all its parts so that those on both sides show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from ...base.arrays import Ints
from ...base.formatting import Unit, quoted, quoted_list
from ...base.notices import Notice
from ...base.settings import Roles
from ...base.translation import tr
from ...data import known_names as names
from ...data.dataset import Dataset, Groups
from ...data.id_names import IdKind, id_kind, is_sided
from ...data.row_source import Parts
from ...folds.parts import leaks_across
from .group_columns import GroupedRows, RowFacts, find_groups, grouped_by
from .ids import id_text, numbered, stacked_ids
from .model_rows import ModelRows, read_rows
from .pair_columns import Sides, find_sides, identities_of
from .table_source import TableSource


@dataclass(frozen=True, eq=False)
class DependentRows:
    """The arrays start with the dataset's rows. The training rows that it leaves out follow."""

    source: TableSource
    facts: RowFacts
    grouped: GroupedRows | None
    identities: Sides | None

    @property
    def group_column(self) -> str | None:
        """The id keeps its own role."""
        column = self.grouped.columns[0] if self.grouped else None
        return None if column == self.source.roles.id else column

    def or_of_other_files(self, models: Sequence[ModelRows]) -> DependentRows:
        """Where this model's file says nothing, that of another model with all the same rows may."""
        found = self
        for model in models:
            has_every_row = model.is_present is None or model.is_present.all()
            is_silent = found.grouped is None and found.identities is None
            if is_silent and model.table is not self.source.table and has_every_row:
                found = find_dependent_rows(TableSource(model.table, model.choice.roles), model.positions, model)
        return found

    def tying(self, dataset: Dataset, rows: Ints | slice) -> Dataset:
        """`dataset` consists of `rows`."""
        return replace(dataset, groups=self._groups_of(rows), identities=self._identities_of(rows))

    def _groups_of(self, rows: Ints | slice) -> Groups | None:
        """`None` when no two of these rows share one."""
        if self.grouped is None:
            return None
        codes = self.grouped.codes[rows]
        if np.bincount(codes).max() == 1:
            return None
        return Groups(_in_words(self.grouped.columns), codes, cast("Sequence[str]", self.grouped.names))

    def _identities_of(self, rows: Ints | slice) -> Sides | None:
        """`None` when no identity is in two of these pairs."""
        if self.identities is None:
            return None
        first, second = (side[rows] for side in self.identities)
        return (first, second) if np.bincount(np.r_[first, second[first != second]]).max() > 1 else None

    def samples(self) -> Ints | None:
        """A number for each row's sample, where an id shows that the table lists some more than once."""
        if self.identities is None and self._groups_of(slice(None)) is None:
            return None
        columns = self.source.table.columns.values()
        of_samples = [column for column in columns if id_kind(column.name) in (IdKind.SAMPLE, IdKind.COUNTER)]
        roles = self.source.roles
        grouped = find_groups((column for column in of_samples if column.name != roles.fold), self.facts)
        return grouped.codes if grouped else None

    def leaks(self) -> list[Notice]:
        found = []
        if self.parts is not None and self.grouped is not None:
            found += leaks_across(self.parts, [self.grouped.codes], Unit.GROUP, _in_words(self.grouped.columns))
        if self.parts is not None and self.identities is not None:
            found += leaks_across(self.parts, self.identities, Unit.IDENTITY, tr("the pairs"))
        return found

    @cached_property
    def parts(self) -> Parts | None:
        part = self.facts.part
        return None if part is None else Parts(self.facts.rows, part, self._runs())

    def _runs(self) -> Ints | None:
        """A number for each fold of each model or seed, where the table says that it has several."""
        roles = self.source.roles
        of_runs = names.VARIANT | names.REPEAT
        columns = [
            column
            for name, column in self.source.table.columns.items()
            if name in (roles.fold, roles.model) or names.means(name, of_runs)
        ]
        if not columns:
            return None
        return numbered([stacked_ids([id_text(column).gather(self.facts.rows) for column in columns])])[0][0]


def _in_words(columns: Sequence[str]) -> str:
    if len(columns) == 1:
        return tr("column {column}", column=quoted(columns[0]))
    return tr("columns {columns}", columns=quoted_list(columns))


def find_dependent_rows(source: TableSource, positions: Ints, model: ModelRows) -> DependentRows:
    """`positions` hold each sample once, however many models the table stacks."""
    table = source.table
    roles = source.roles
    choice = model.choice
    rows = positions
    part = None
    if model.part is not None:
        of_table = read_rows(table, replace(choice, roles=Roles(part=roles.part)), ()).part
        assert of_table is not None
        is_left_out = of_table == names.TRAIN
        is_left_out[positions] = False
        rows = np.r_[positions, np.flatnonzero(is_left_out)]
        part = of_table[rows]
    predicted = choice.predicted.codes[rows] if choice.predicted else None
    facts = RowFacts(rows, choice.truth.codes[rows], predicted, part)

    role_of = roles.by_column()
    # The window ignores every column that has no role, so ignoring says nothing of pairs.
    spare = [column for name, column in table.columns.items() if role_of.get(name) in (None, "id", "ignored")]
    if source.identity_columns is None:
        sides = find_sides(spare, choice.truth, has_header=table.has_header)
    else:
        sides = table.columns[source.identity_columns[0]], table.columns[source.identity_columns[1]]
    identities = sides and identities_of(sides, rows, choice.truth.take(rows))

    if roles.group is not None:
        grouped = grouped_by(table.columns[roles.group], rows, IdKind.PERSON)
        return DependentRows(source, facts, grouped, identities)
    free = [column for column in spare if column.name not in roles.ignored]
    if identities is not None:  # which say more than the id of one side, or of the pair
        free = [column for column in free if names.means(column.name, names.GROUP) and not is_sided(column.name)]
    return DependentRows(source, facts, find_groups(free, facts, roles.id), identities)
