"""A table on its way to a plain form, with the roles that are known so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from ...base.notices import Notice
from ...base.settings import Roles
from ..formats.table import Table
from .roles import columns_called


@dataclass(frozen=True, eq=False)
class TableWithRoles:
    table: Table
    roles: Roles  # the user's, then those that layouts imply
    notices: tuple[Notice, ...] = ()
    model_name: str | None = None  # when each file is a model
    identities: tuple[str, str] | None = None  # the columns that name the two sides of each pair
    from_truth_file: Mapping[str, str] = field(default_factory=dict)  # such columns, with their names there

    def role_of(self, column: str) -> str | None:
        named = self.roles.by_column().items()
        return next((role for name, role in named if column in columns_called(self.table, name)), None)

    def implying(self, **implied: str | Iterable[str] | None) -> TableWithRoles:
        """What the user has said, of a role or of a column, stands."""
        taken = {column for name in self.roles.by_column() for column in columns_called(self.table, name)}
        roles = vars(self.roles).copy()
        for role, value in implied.items():
            columns = [value] if isinstance(value, str) else list(value or ())
            free = [name for name in columns if name not in taken]
            if role == "ignored" or (free and not roles[role]):
                roles[role] = (*roles[role], *free) if isinstance(roles[role], tuple) else free[0]
                taken.update(free)
        return replace(self, roles=Roles(**roles))

    def replacing(self, **roles: Any) -> TableWithRoles:
        """For a column that is made from the one that had the role."""
        return replace(self, roles=replace(self.roles, **roles))

    def with_columns(self, *added: pl.Series, without: Iterable[str] = ()) -> TableWithRoles:
        return replace(self, table=self.table.with_columns(*added, without=without))

    def noting(self, peculiarity: str) -> TableWithRoles:
        return replace(self, table=self.table.noting(peculiarity))

    def with_notices(self, *found: Notice) -> TableWithRoles:
        return replace(self, notices=(*self.notices, *found))
