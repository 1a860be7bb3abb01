"""A table of metrics, whose cells are worded only when they come into view."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from ..engine.display import UNDEFINED
from ..engine.sheets import Sheet
from . import theme

Index = QModelIndex | QPersistentModelIndex
_TEXT, _TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_ROOT = QModelIndex()


class _SheetModel(QAbstractTableModel):
    sheet: Sheet | None = None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.sheet.row_count if self.sheet else 0

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.sheet.titles) if self.sheet else 0

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if self.sheet is None or role not in (_TEXT, _TOOLTIP):
            return None
        text, metric = self.sheet.text(index.row(), index.column()), self.sheet.metrics[index.column()]
        if role == _TEXT:
            return text
        return theme.metric_tooltip(metric, undefined=text == UNDEFINED) if metric else theme.tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if self.sheet is None or orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _RIGHT if section else _LEFT
        if role == _TOOLTIP and (metric := self.sheet.metrics[section]):
            return theme.metric_tooltip(metric)
        return self.sheet.titles[section] if role == _TEXT else None


class _CellPainter(QStyledItemDelegate):
    """Qt's own delegate asks the model seven questions a cell, which is too slow during a drag."""

    def __init__(self, view: "SheetView") -> None:
        super().__init__(view)
        self._paint_cell = view.paint_cell

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint_cell(painter, option.rect, index.row(), index.column())


class SheetView(QTableView):
    def __init__(self, name: str, description: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(description)
        self._model = _SheetModel(self)
        self._marked: int | None = None
        self._colour_of: Callable[[str], QColor] | None = None
        self.setModel(self._model)
        self.setItemDelegate(_CellPainter(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

    def item_at(self, index: QModelIndex) -> int | None:
        """The class or fold of a row; `None` for a summary."""
        item = index.row() - (self._model.sheet.summary_rows if self._model.sheet else 0)
        return item if item >= 0 else None

    def show_sheet(
        self, sheet: Sheet | None, marked: int | None, colour_of: Callable[[str], QColor] | None = None
    ) -> None:
        earlier = self._model.sheet
        if sheet and earlier and (sheet.row_count, sheet.titles) == (earlier.row_count, earlier.titles):
            self._model.sheet = sheet
        else:
            self._model.beginResetModel()
            self._model.sheet = sheet
            self._model.endResetModel()
            if sheet:
                for column, lines in enumerate([11 if colour_of else 6, 6]):
                    self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
                    self.setColumnWidth(column, lines * self.fontMetrics().height())
        row = None if marked is None or sheet is None else sheet.summary_rows + marked
        if row is not None and row != self._marked and colour_of is None:
            self.scrollTo(self._model.index(row, 0))
        self._marked, self._colour_of = row, colour_of
        self.viewport().update()

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int) -> None:
        sheet = self._model.sheet
        assert sheet is not None
        text, is_summary = sheet.text(row, column), row < sheet.summary_rows
        if is_summary or row == self._marked:
            painter.fillRect(box, theme.WINDOW if is_summary else theme.SELECTED)
        inner = box.adjusted(5, 0, -5, 0)
        if column == 0 and self._colour_of and not is_summary:
            painter.fillRect(QRect(inner.left(), inner.center().y() - 4, 9, 9), self._colour_of(text))
            inner.adjust(15, 0, 0, 0)
        painter.setFont(self.font())
        if len(text) > 8 and (width := painter.fontMetrics().horizontalAdvance(text)) > inner.width():
            if column:  # a figure should shrink before it loses digits
                painter.setFont(theme.scaled(self.font(), max(0.95 * inner.width() / width, 0.7)))
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
        painter.setPen(theme.INK)
        painter.drawText(inner, _RIGHT if column else _LEFT, text)
