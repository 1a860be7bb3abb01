"""The tabs of metrics by class and by fold."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QTabWidget

from ..engine.display import percent
from ..engine.sheets import ClassSheet, FoldSheet
from . import theme
from .sheet_view import SheetView
from .shown import Shown


class ResultTables(QTabWidget):
    fold_selected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.by_class = SheetView("class_table", "Metrics by class")
        self.by_fold = SheetView("fold_table", "Results by fold")
        self._shown: Shown | None = None
        self._caption = theme.label("", "muted")
        self.addTab(self.by_class, "Metrics by class")
        self.addTab(self.by_fold, "Results by fold")
        self.setCornerWidget(self._caption, Qt.Corner.TopRightCorner)
        self.currentChanged.connect(self._draw)
        for signal in self.by_fold.clicked, self.by_fold.activated:
            signal.connect(self._choose_fold)

    def show_result(self, shown: Shown | None) -> None:
        self._shown = shown
        self._draw()

    def _draw(self) -> None:
        """Only the tab in view, so that a drag does no work for the other."""
        shown = self._shown
        if shown is None:
            self.by_class.show_sheet(None, None)
            self.by_fold.show_sheet(None, None)
            self._caption.setText("")
            return
        evaluation = shown.outcome.evaluation
        if self.currentWidget() is self.by_class:
            sheet = ClassSheet(shown.in_focus)
            self.by_class.show_sheet(sheet, evaluation.positive, shown.colours.__getitem__)
            rows = shown.fold_title if shown.fold_outcome else "Pooled"
            basis = "by predicted class rather than threshold" if evaluation.decisions else "at the threshold"
            accuracy = percent(shown.in_focus.confusion().accuracy)
            self._caption.setText(f"{rows}, {basis}: accuracy {accuracy} ")
        else:
            self.by_fold.show_sheet(FoldSheet(shown.outcome), shown.fold)
            self._caption.setText(f"Split: {evaluation.split.description} ")

    def _choose_fold(self, index: QModelIndex) -> None:
        self.fold_selected.emit(self.by_fold.item_at(index))
