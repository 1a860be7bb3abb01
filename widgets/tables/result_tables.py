"""The tabs under the plots."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from ...engine import Cell
from ...engine.base.settings import Changes
from ...engine.base.translation import tr
from ...engine.metrics.many_classes import most_confused
from ...engine.presentation.detail_tables import MOST_CONFUSED
from ..common import theme
from ..common.table_view import TextTableView
from ..common.view_input import ViewInput
from . import tabs
from .sample_page import SamplePage
from .subgroup_page import SubgroupPage
from .suspect_page import SuspectPage


def _has_new_pin(result: ViewInput, earlier: ViewInput) -> bool:
    """Another model's pins are not new."""
    before = earlier.analysis.settings.for_model(result.outcome.evaluation.model.name)
    return len(result.settings.pins) > len(before.pins)


class ResultTables(QTabWidget):
    fold_selected = Signal(int)
    fold_released = Signal()
    changed = Signal(Changes)
    pin_chosen = Signal(str)  # a rule or a threshold to go to

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Tables"))
        self.tabBar().setAccessibleName(tr("Table"))
        self.views = {tab: TextTableView(tab.name, str(tab.title)) for tab in tabs.TABS}
        self.by_class = self.views[tabs.BY_CLASS]
        self.by_fold = self.views[tabs.BY_FOLD]
        self.samples = SamplePage()
        self.subgroups = SubgroupPage()
        self.suspects = SuspectPage()
        self._result: ViewInput | None = None
        self._caption = theme.label("", "muted")
        for tab, view in self.views.items():
            if tab is tabs.PINNED:  # which stays last
                self._add_page("subgroups", tr("Subgroups"), self.subgroups)
                self._add_page("samples", tr("Samples"), self.samples)
                self._add_page("suspects", tr("Likely mislabelled"), self.suspects)
            self._add_page(tab.key, str(tab.title), view)
            view.clicked.connect(partial(self._choose_row, tab))
            view.entered_row.connect(partial(self._choose_row, tab))
        self.setCornerWidget(self._caption, Qt.Corner.TopRightCorner)
        self.currentChanged.connect(self._draw)
        self.subgroups.changed.connect(self.changed)

    def _add_page(self, key: str, title: str, page: QWidget) -> None:
        index = self.addTab(page, title)
        self.tabBar().setTabData(index, key)

    def show_result(self, result: ViewInput | None) -> None:
        earlier, self._result = self._result, result
        with QSignalBlocker(self):
            for tab, view in self.views.items():
                self._offer(view, tab.applies(result) if result else tab in (tabs.BY_CLASS, tabs.BY_FOLD))
            self._offer(self.samples, result is not None)
            self._offer(self.suspects, result is not None and result.outcome.evaluation.model.scores is not None)
            self._offer(self.subgroups, result is not None and bool(SubgroupPage.columns_of(result)))
            if result and earlier and _has_new_pin(result, earlier):
                self.setCurrentWidget(self.views[tabs.PINNED])
        self._draw()

    def _offer(self, page: QWidget, applies: bool) -> None:
        index = self.indexOf(page)
        if self.isTabVisible(index) != applies:
            if index == self.currentIndex():
                self.setCurrentIndex(0)
            self.setTabVisible(index, applies)

    def list_cell(self, cell: Cell) -> None:
        self.samples.choose(cell)
        self.setCurrentWidget(self.samples)

    def _draw(self) -> None:
        """Only the tab in view, so that a drag does no work for the others."""
        page = self.currentWidget()
        caption = ""
        for tab, view in self.views.items():
            if self._result is None or view is not page:
                view.show_table(None)
                continue
            content = tab.content(self._result)
            view.show_table(content.table, content.marked, content.colour_of)
            caption = content.caption if content.table else tr("Working it out…")
        for sided_page in self.samples, self.subgroups, self.suspects:
            if sided_page is page:
                caption = sided_page.show_result(self._result)
            else:
                sided_page.show_result(None)
        room = self.width() - self.tabBar().sizeHint().width() - 12
        self._caption.setText(self.fontMetrics().elidedText(f"{caption} ", Qt.TextElideMode.ElideRight, room))

    def _choose_row(self, tab: tabs.Tab, index: QModelIndex) -> None:
        result = self._result
        item = self.views[tab].item_at(index)
        if tab is tabs.BY_FOLD and item is None:
            self.fold_released.emit()
        elif tab is tabs.BY_FOLD:
            self.fold_selected.emit(item)
        elif result is None or item is None:
            return
        elif tab is tabs.BY_CLASS and item != result.outcome.evaluation.positive:
            self.changed.emit(Changes(positive=result.outcome.evaluation.classes[item]))
        elif tab is tabs.LEVELS and (levels := result.ask(lambda details: details.levels)):
            self.pin_chosen.emit(str(levels[item].rule))
        elif tab is tabs.PINNED and item:
            self.pin_chosen.emit(result.settings.pins[item - 1])
        elif tab is tabs.COMPARE and item:
            if others := result.ask(lambda details: details.other_outcomes):
                self.changed.emit(Changes(model_name=others[item - 1].evaluation.model.name))
        elif tab is tabs.CONFUSED:
            self.list_cell(Cell(*most_confused(result.outcome.confusion(), MOST_CONFUSED)[item][:2]))
