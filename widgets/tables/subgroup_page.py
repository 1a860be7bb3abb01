"""The rates for each value of a column that the user picks."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from ...engine.presentation.detail_tables import SubgroupSheet
from ..common import theme
from ..common.table_view import SheetView
from ..common.view_input import Shown


class SubgroupPage(theme.SidedPage):
    changed = Signal(object)  # new values for some settings

    def __init__(self) -> None:
        self.column, self.table = QComboBox(), SheetView("subgroup_table", "Rates by subgroup")
        self.message = theme.label("", "muted", wraps=True)
        super().__init__([theme.label("For each value of"), self.column, self.message], [self.table])
        self._columns: list[str] = []
        self.column.setAccessibleName("Column of the subgroups")
        self.column.activated.connect(lambda: self.changed.emit({"subgroup": self.column.currentText()}))

    @staticmethod
    def columns_of(shown: Shown) -> list[str]:
        offered, named = list(shown.outcome.evaluation.dataset.source.subgroup_columns), shown.settings.subgroup
        return offered if named is None or named in offered else [named, *offered]

    def show_result(self, shown: Shown | None) -> str:
        """Returns a caption."""
        if shown is None:
            self.table.show_sheet(None)
            return ""
        if (columns := self.columns_of(shown)) != self._columns:
            self._columns = columns
            self.column.clear()
            self.column.addItems(columns)
        self.column.setCurrentText(name := shown.settings.subgroup or columns[0])
        further, subgroups = shown.further, shown.further.subgroups(name)
        intervals = further.subgroup_intervals(subgroups) if subgroups else None
        self.table.show_sheet(SubgroupSheet(subgroups, shown.outcome, intervals) if subgroups else None)
        self.message.setText("" if subgroups else further.later.failure("subgroups") or "Working it out…")
        return f"At the shared threshold; {shown.about_intervals}"
