"""The rates for each value of a column that the user picks."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from ...engine.base.lazy import Pending
from ...engine.base.settings import Changes
from ...engine.presentation.detail_tables import SubgroupTextTable
from ..common import theme
from ..common.table_view import TextTableView
from ..common.view_input import ViewInput


class SubgroupPage(theme.SidedPage):
    changed = Signal(Changes)

    def __init__(self) -> None:
        self.column, self.table = QComboBox(), TextTableView("subgroup_table", "Rates by subgroup")
        self.message = theme.label("", "muted", wraps=True)
        super().__init__([theme.label("For each value of"), self.column, self.message], [self.table])
        self._columns: list[str] = []
        self.column.setAccessibleName("Column of the subgroups")
        self.column.activated.connect(lambda: self.changed.emit(Changes(subgroup=self.column.currentText())))

    @staticmethod
    def columns_of(shown: ViewInput) -> list[str]:
        offered, named = list(shown.outcome.evaluation.dataset.source.subgroup_columns), shown.settings.subgroup
        return offered if named is None or named in offered else [named, *offered]

    def show_result(self, shown: ViewInput | None) -> str:
        """Returns a caption."""
        if shown is None:
            self.table.show_table(None)
            return ""
        if (columns := self.columns_of(shown)) != self._columns:
            self._columns = columns
            self.column.clear()
            self.column.addItems(columns)
        self.column.setCurrentText(name := shown.settings.subgroup or columns[0])
        subgroups = shown.ask(lambda details: details.subgroups_by(name))
        if isinstance(subgroups, Pending):
            self.table.show_table(None)
            self.message.setText(subgroups.failure or "Working it out…")
        else:
            intervals = shown.ask(lambda details: details.subgroup_intervals(subgroups))
            self.table.show_table(SubgroupTextTable(subgroups, shown.outcome, intervals or None))
            self.message.clear()
        return f"At the shared threshold; {shown.about_intervals}"
