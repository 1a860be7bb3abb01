"""Where a dataset's rows come from, and what else is known of them. A position is a row's place there."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from ..base.arrays import Ints
from ..base.errors import InputError
from ..base.formatting import Unit
from ..base.questions import Alternatives, Preview
from ..base.settings import Roles


class RowSource(ABC):
    row_unit = Unit.ROW
    can_train = False  # whether a model can be trained here on its rows
    has_row_files = False  # whether each row is a file, which `picture_paths` gives and its id names

    @property
    @abstractmethod
    def reading(self) -> str:
        """How it was read, in words."""

    @abstractmethod
    def ids(self, positions: Ints) -> list[str]: ...

    @property
    def is_provisional(self) -> bool:
        """Whether the folds may still change, because unreadable images and copies are not yet known."""
        return False

    @property
    def id_column(self) -> str | None:
        return None

    def place(self, position: int) -> str:
        return f"{self.row_unit} {position + 1}"

    @property
    def alternatives(self) -> tuple[Alternatives, ...]:
        return ()

    @property
    def has_columns(self) -> bool:
        """Whether there is a table whose roles can be chosen."""
        return False

    def columns(self) -> tuple[Preview, Roles]:
        raise LookupError

    @property
    def other_columns(self) -> Sequence[str]:
        """Those that hold neither truth, predictions nor ids."""
        return ()

    @property
    def subgroup_columns(self) -> Sequence[str]:
        """The other columns whose values repeat."""
        return ()

    def cell(self, column: str, position: int) -> str:
        """In one of `other_columns`."""
        raise KeyError(column)

    def values(self, name: str, positions: Ints) -> tuple[str, list[str], Ints]:
        """A column's name in the header, the values that it has in these rows, and each row's index among them."""
        raise InputError(f"Subgroups come from a table's column, and these {self.row_unit}s have none.")

    @property
    def has_pictures(self) -> bool:
        return False

    def picture_paths(self, position: int) -> list[Path]:
        """Two for a pair."""
        return []

    def inner_folders(self, positions: Ints) -> list[str | None]:
        """Each row's sub-folder inside its class, if it has one."""
        raise InputError(f"These {self.row_unit}s are not in folders.", "Use --group, or a pattern for --group-from.")
