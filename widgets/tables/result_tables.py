"""The tabs under the plots."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from ...engine import Cell
from ...engine.base.settings import Changes
from ...engine.metrics.many_classes import most_confused
from ...engine.presentation.detail_tables import MOST_CONFUSED
from ..common import theme
from ..common.table_view import TextTableView
from ..common.view_input import ViewInput
from . import tabs
from .sample_page import SamplePage
from .subgroup_page import SubgroupPage


class ResultTables(QTabWidget):
    fold_selected = Signal(object)
    changed = Signal(Changes)
    pin_chosen = Signal(str)  # a rule or a threshold to go to

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Tables")
        self.tabBar().setAccessibleName("Table")
        self.views = {tab: TextTableView(tab.name, tab.title) for tab in tabs.TABS}
        self.by_class, self.by_fold = self.views[tabs.BY_CLASS], self.views[tabs.BY_FOLD]
        self.samples, self.subgroups = SamplePage(), SubgroupPage()
        self._shown: ViewInput | None = None
        self._caption = theme.label("", "muted")
        for tab, view in self.views.items():
            self.addTab(view, tab.title)
            view.clicked.connect(partial(self._choose_row, tab))
            view.entered_row.connect(partial(self._choose_row, tab))
        self.insertTab(self.indexOf(self.views[tabs.PINNED]), self.subgroups, "Subgroups")
        self.insertTab(self.indexOf(self.views[tabs.PINNED]), self.samples, "Samples")
        self.setCornerWidget(self._caption, Qt.Corner.TopRightCorner)
        self.currentChanged.connect(self._draw)
        self.subgroups.changed.connect(self.changed)

    def show_result(self, shown: ViewInput | None) -> None:
        earlier, self._shown = self._shown, shown
        with QSignalBlocker(self):
            for tab, view in self.views.items():
                self._offer(view, tab.applies(shown) if shown else tab in (tabs.BY_CLASS, tabs.BY_FOLD))
            self._offer(self.samples, shown is not None)
            self._offer(self.subgroups, shown is not None and bool(SubgroupPage.columns_of(shown)))
            if shown and earlier and len(shown.settings.pins) > len(earlier.settings.pins):
                self.setCurrentWidget(self.views[tabs.PINNED])
        self._draw()

    def _offer(self, page: QWidget, applies: bool) -> None:
        if self.isTabVisible(index := self.indexOf(page)) != applies:
            if index == self.currentIndex():
                self.setCurrentIndex(0)
            self.setTabVisible(index, applies)

    def list_cell(self, cell: Cell) -> None:
        self.samples.choose(cell)
        self.setCurrentWidget(self.samples)

    def _draw(self) -> None:
        """Only the tab in view, so that a drag does no work for the others."""
        shown, page, caption = self._shown, self.currentWidget(), ""
        for tab, view in self.views.items():
            content = tab.content(shown) if shown and view is page else tabs.TabContent(None)
            view.show_table(content.sheet, content.marked, content.colour_of)
            caption += content.caption if content.sheet or not shown or view is not page else "Working it out…"
        for own in self.samples, self.subgroups:
            caption += own.show_result(shown if own is page else None)
        room = self.width() - self.tabBar().sizeHint().width() - 12
        self._caption.setText(self.fontMetrics().elidedText(f"{caption} ", Qt.TextElideMode.ElideRight, room))

    def _choose_row(self, tab: tabs.Tab, index: QModelIndex) -> None:
        shown, item = self._shown, self.views[tab].item_at(index)
        if tab is tabs.BY_FOLD:
            self.fold_selected.emit(item)
        elif shown is None or item is None:
            return
        elif tab is tabs.BY_CLASS and item != shown.outcome.evaluation.positive:
            self.changed.emit(Changes(positive=shown.outcome.evaluation.classes[item]))
        elif tab is tabs.LEVELS and (levels := shown.ask(lambda details: details.levels)):
            self.pin_chosen.emit(str(levels[item].rule))
        elif tab is tabs.PINNED and item:
            self.pin_chosen.emit(shown.settings.pins[item - 1])
        elif tab is tabs.COMPARE and item:
            self.changed.emit(Changes(model_name=index.siblingAtColumn(0).data()))
        elif tab is tabs.CONFUSED:
            self.list_cell(Cell(*most_confused(shown.outcome.confusion(), MOST_CONFUSED)[item][:2]))
