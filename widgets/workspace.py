"""All the views of an open source, laid out together."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from .confusion_grid import ConfusionGrid
from .fold_chart_panel import FoldChartPanel
from .notice_bar import NoticeBar
from .picture_page import PicturePage
from .result_tables import ResultTables
from .roc_panel import RocPanel
from .shown import Shown
from .source_bar import SourceBar
from .split_page import SplitPage
from .split_panel import SplitPanel
from .threshold_panel import ThresholdPanel
from .training_page import TrainingPage


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation)
    splitter.setHandleWidth(6)
    splitter.setChildrenCollapsible(False)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([100 * weight for _, weight in parts])
    return splitter


class Workspace(QWidget):
    def __init__(self, source: SourceBar, notices: NoticeBar) -> None:
        super().__init__()
        self.source, self.notices = source, notices
        self.threshold, self.split = ThresholdPanel(), SplitPanel()
        self.roc, self.confusion, self.folds = RocPanel(), ConfusionGrid(), FoldChartPanel()
        self.tables = ResultTables()

        for view in self.threshold, self.confusion:
            view.cell_chosen.connect(self.tables.list_cell)

        controls, inside = QScrollArea(), QWidget()
        controls.setFixedWidth(18 * self.fontMetrics().height())
        controls.setFrameShape(QFrame.Shape.NoFrame)
        controls.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        controls.setWidgetResizable(True)
        controls.setWidget(inside)
        column = QVBoxLayout(inside)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.threshold)
        column.addWidget(self.split, 1)
        right = _splitter(Qt.Orientation.Vertical, (self.confusion, 56), (self.folds, 44))
        plots = _splitter(Qt.Orientation.Horizontal, (self.roc, 45), (right, 55))
        body = QHBoxLayout()
        body.addWidget(controls)
        self.results = _splitter(Qt.Orientation.Vertical, (plots, 76), (self.tables, 24))
        self.splits, self.pictures, self.training = SplitPage(), PicturePage(), TrainingPage()
        self.pages = QStackedWidget()
        pages = {"Results": self.results, "Folds": self.splits, "Pictures": self.pictures, "Training": self.training}
        for title, widget in pages.items():
            self.pages.addWidget(widget)
            source.pages.addTab(title)
        source.pages.currentChanged.connect(self._turn_to)
        body.addWidget(self.pages, 1)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(source)
        page.addWidget(notices)
        page.addLayout(body, 1)

    def _turn_to(self, index: int) -> None:
        self.pages.setCurrentIndex(index)
        self.threshold.setVisible(self.pages.currentWidget() is self.results)

    def turn_to(self, page: QWidget) -> None:
        self.source.pages.setCurrentIndex(self.pages.indexOf(page))

    def offer(self, page: QWidget, applies: bool) -> None:
        if not applies and page is self.pages.currentWidget():
            self.turn_to(self.results)
        self.source.pages.setTabVisible(self.pages.indexOf(page), applies)

    def show_result(self, shown: Shown | None, why_none: str) -> None:
        self.threshold.show_result(shown)
        self.roc.show_result(shown, why_none)
        self.confusion.show_result(shown, why_none)
        self.tables.show_result(shown)
