"""The table behind a dataset: its ids, its other columns, and how it was read."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..alternatives import Alternatives
from ..arrays import Ints
from ..dataset import Groups
from ..display import listed, quoted, quoted_list
from ..errors import InputError
from ..settings import Roles
from ..tables.cells import MISSING
from ..tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class TableSource:
    table: Table
    roles: Roles  # as found
    others: tuple["TableSource", ...] = ()  # the files of further models

    row_noun = "row"

    @property
    def reading(self) -> str:
        parts = [
            f"{role} {quoted_list(value if isinstance(value, tuple) else [value], most=4)}"
            for role, value in vars(self.roles).items()
            if value and role != "ignored"
        ]
        own = "; ".join([*parts, *self.table.peculiarities])
        if not self.others:
            return own
        alike = [self.table.name, *(other.table.name for other in self.others if other.reading == own)]
        rest = (f"{other.table.name}: {other.reading}" for other in self.others if other.reading != own)
        return ". ".join([f"a model in each file. {listed(alike)}: {own}", *rest])

    @property
    def alternatives(self) -> tuple[Alternatives, ...]:
        return self.table.alternatives

    def ids(self, positions: Ints) -> list[str]:
        if self.roles.id is None:
            return [str(number) for number in (positions + 1).tolist()]
        return self.table.columns[self.roles.id].text().gather(positions).to_list()

    def groups(self, positions: Ints, pattern: str) -> Groups:
        raise InputError("A table's groups come from a column.", "Use --group; --group-from is for images.")

    def own_groups(self, positions: Ints) -> Groups | None:
        """From the group column, else from ids that repeat. `None` when no two rows share one."""
        name = self.roles.group or self.roles.id
        if name is None:
            return None
        column = self.table.columns[name]
        text = column.text().gather(positions).str.strip_chars()
        if text.n_unique() == len(text) or (self.roles.group is None and _restarts(column)):
            return None
        # A row with no group is its own group.
        is_blank = text.str.to_lowercase().is_in(list(MISSING)).to_numpy()
        distinct = text.unique(maintain_order=True)
        codes = text.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.int32)
        codes[is_blank] = len(distinct) + np.arange(is_blank.sum())
        if np.bincount(codes).max() == 1:
            return None
        return Groups(f"column {quoted(name)}", codes, lambda code: distinct[code] if code < len(distinct) else "")


def _restarts(column: Column) -> bool:
    """Whether the column counts rows and starts again, as in each fold."""
    numbers = column.cells.cast(pl.Int64, strict=False)
    if numbers.has_nulls():
        return False
    values = numbers.to_numpy()
    return bool(((np.diff(values) == 1) | (values[1:] == values[0])).all())
