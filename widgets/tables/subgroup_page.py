"""The rates for each value of a column that the user picks."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from ...engine.base.lazy import Pending
from ...engine.base.settings import Changes
from ...engine.base.translation import tr
from ...engine.presentation.detail_tables import SubgroupTextTable
from ..common import theme
from ..common.table_view import TextTableView
from ..common.view_input import ViewInput


class SubgroupPage(theme.SidedPage):
    changed = Signal(Changes)

    def __init__(self) -> None:
        self.column = QComboBox()
        self.table = TextTableView("subgroup_table", tr("Rates by subgroup"))
        self.message = theme.label("", "muted", wraps=True)
        super().__init__([theme.label(tr("For each value of")), self.column, self.message], [self.table])
        self._columns: list[str] = []
        self.column.setAccessibleName(tr("Column of the subgroups"))
        self.column.activated.connect(lambda index: self.changed.emit(Changes(subgroup=self._columns[index])))

    @staticmethod
    def columns_of(result: ViewInput) -> list[str]:
        offered = list(result.outcome.evaluation.dataset.source.subgroup_columns)
        named = result.settings.subgroup
        return offered if named is None or named in offered else [named, *offered]

    def show_result(self, result: ViewInput | None) -> str:
        """Returns a caption."""
        if result is None:
            self.table.show_table(None)
            return ""
        columns = self.columns_of(result)
        if columns != self._columns:
            self._columns = columns
            self.column.clear()
            self.column.addItems(columns)
        name = result.settings.subgroup or columns[0]
        self.column.setCurrentIndex(columns.index(name))
        subgroups = result.ask(lambda details: details.subgroups_by(name))
        if isinstance(subgroups, Pending):
            self.table.show_table(None)
            self.message.setText(subgroups.failure or tr("Working it out…"))
        else:
            intervals = result.ask(lambda details: details.subgroup_intervals(subgroups))
            self.table.show_table(SubgroupTextTable(subgroups, result.outcome, intervals or None))
            self.message.clear()
        return tr("At the shared threshold; {intervals}", intervals=result.about_intervals)
