"""One confusion matrix with its class names. With many classes the wheel zooms in on the numbers."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from ...engine.base.formatting import counted
from ..common import theme
from .matrix_cells import CellRange, MatrixCells, Units

_FEWEST_IN_VIEW, _MOST_NAMED_COLUMNS = 5, 20
_CHIP = 4  # the thickness of a class's colour beside its name
_KEY_STEPS = {  # down, right, and the change in the number of classes in view
    Qt.Key.Key_Up: (-1, 0, 1.0),
    Qt.Key.Key_Down: (1, 0, 1.0),
    Qt.Key.Key_Left: (0, -1, 1.0),
    Qt.Key.Key_Right: (0, 1, 1.0),
    Qt.Key.Key_Plus: (0, 0, 0.5),
    Qt.Key.Key_Minus: (0, 0, 2.0),
}
_CENTRED, _RIGHT = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class MatrixView(QWidget):
    cell_clicked = Signal(int, int)  # its row and column

    def __init__(self, description: str) -> None:
        super().__init__()
        self.setAccessibleName(description)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setProperty(theme.PICTURE, True)
        self.setProperty(theme.CELLS, True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._current = 0, 0  # the cell that the keys are on
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.cells: MatrixCells | None = None
        self.in_view = CellRange(0, 0, 1)
        self._names: Sequence[str] = ()
        self._colours = theme.ClassColours()
        self._grabbed: tuple[QPointF, CellRange] | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(12, 7) * self.fontMetrics().height()

    def show_matrix(self, cells: MatrixCells | None, names: Sequence[str], colours: theme.ClassColours) -> None:
        if len(names) != len(self._names):
            self.in_view, self._current = CellRange(0, 0, max(len(names), 1)), (0, 0)
        self.cells, self._names, self._colours = cells, names, colours
        self.update()

    def _names_in_view(self, first: int, extent: float) -> list[tuple[int, str]]:
        """Every name that has room, or evenly spaced ones."""
        metrics, pitch = self.fontMetrics(), max(extent, 1) / self.in_view.span
        step = 1 if pitch >= metrics.ascent() else math.ceil(1.4 * metrics.height() / pitch)
        return [(index, self._names[first + index]) for index in range(0, self.in_view.span, step)]

    @property
    def _names_columns(self) -> bool:
        """Many columns go unnamed, to leave room for the cells; their order is that of the rows."""
        return self.in_view.span <= _MOST_NAMED_COLUMNS

    def _layout(self) -> tuple[QRectF, bool]:
        """The cells' area, and whether the column names are turned on end."""
        metrics = self.fontMetrics()
        line, names = metrics.height(), self._names_in_view(self.in_view.row, self.height())
        longest = max(metrics.horizontalAdvance(name[:40]) for _, name in names) + 8
        left = line + min(longest, 0.31 * self.width()) + _CHIP
        turned = self.in_view.span > 4 and longest - 6 > (self.width() - left) / self.in_view.span
        names_height = min(longest, 0.2 * self.height()) if turned else line
        top = line + names_height * self._names_columns + _CHIP
        return QRectF(left, top, self.width() - left, self.height() - top), turned

    def cell_at(self, pixel: QPointF) -> tuple[int, int] | None:
        if self.cells is None or not (area := self._layout()[0]).contains(pixel):
            return None
        view, inside = self.in_view, pixel - area.topLeft()
        row = min(int(inside.y() / area.height() * view.span), view.span - 1)
        column = min(int(inside.x() / area.width() * view.span), view.span - 1)
        return view.row + row, view.column + column

    def describe(self, row: int, column: int) -> list[str]:
        assert self.cells is not None
        count, tag = self.cells.confusion.count(row, column), self.cells.tag(row, column)
        shares = [
            replace(self.cells, units=units).text(row, column, count) for units in (Units.OF_ROW, Units.OF_COLUMN)
        ]
        return [
            f"Actual {self._names[row]}, predicted {self._names[column]}" + (f" ({tag})" if tag else ""),
            f"{counted(count, 'row')}: {shares[0]} of the actual class, {shares[1]} of the predicted class",
            "Click to list them." if count else "",
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.cells is None:
            return
        area, turned = self._layout()
        with QPainter(self) as painter:
            self._paint_headings(painter, area, turned)
            if self.in_view.span > _FEWEST_IN_VIEW:
                painter.setFont(theme.scaled(self.font(), 0.85))
            self.cells.paint(painter, area, self.in_view)
            if self.hasFocus() and not theme.is_exporting():
                view, size = self.in_view, area.size() / self.in_view.span
                corner = QPointF(
                    (self._current[1] - view.column) * size.width(), (self._current[0] - view.row) * size.height()
                )
                painter.setPen(QPen(theme.INK, 2))
                painter.drawRect(QRectF(area.topLeft() + corner, size).adjusted(1, 1, -2, -2).intersected(area))

    def cell_rows(self, most: int) -> tuple[list[list[str]], bool]:
        """The header and as many cells as `most` rows of a usual table have; and whether that is all."""
        if self.cells is None:
            return [], True
        confusion, size = self.cells.confusion, len(self._names)
        rows = [["0"] * size for _ in range(min(size, 50 * most // size))]
        for row, column, count in zip(confusion.actual, confusion.predicted, confusion.counts, strict=True):
            if row < len(rows):
                rows[row][column] = str(count)
        named = ([name, *row] for name, row in zip(self._names, rows, strict=False))
        return [["Actual \\ predicted", *self._names], *named], len(rows) == size

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, view, (row, column) = Qt.Key(event.key()), self.in_view, self._current
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.cell_clicked.emit(row, column)
        elif key in _KEY_STEPS:
            down, right, zoom = _KEY_STEPS[key]
            row, column = (min(max(each, 0), len(self._names) - 1) for each in (row + down, column + right))
            self._current = row, column
            span = min(max(round(view.span * zoom), _FEWEST_IN_VIEW), len(self._names))
            self._move_view(
                min(max(view.row, row - span + 1), row), min(max(view.column, column - span + 1), column), span
            )
            self.setAccessibleDescription(". ".join(self.describe(row, column)[:2]))
        else:
            super().keyPressEvent(event)

    def _paint_headings(self, painter: QPainter, area: QRectF, turned: bool) -> None:
        view, line = self.in_view, self.fontMetrics().height()
        width, height = area.width() / view.span, area.height() / view.span
        hint = " (scroll to zoom)" if view.span > 12 else " (drag to pan)" if view.span < len(self._names) else ""
        hint *= not theme.is_exporting()
        painter.setPen(theme.MUTED)
        painter.drawText(QRectF(area.left(), 0, area.width(), line), _CENTRED, "Predicted" + hint)
        self._paint_turned(painter, QRectF(0, area.top(), line, area.height()), _CENTRED, "Actual")
        painter.setPen(theme.INK)
        for index, name in self._names_in_view(view.row, area.height()):
            top = area.top() + index * height
            painter.fillRect(QRectF(area.left() - _CHIP, top, _CHIP - 1, max(height - 1, 1)), self._colours[name])
            box = QRectF(
                line,
                min(top + (height - line) / 2, area.bottom() - line),
                area.left() - line - _CHIP - 3,
                line,
            )
            painter.drawText(box, _RIGHT, self._fitted(name, box.width()))
        for index, name in self._names_in_view(view.column, area.width()) if self._names_columns else ():
            left = area.left() + index * width
            painter.fillRect(QRectF(left, area.top() - _CHIP, max(width - 1, 1), _CHIP - 1), self._colours[name])
            if turned:
                box = QRectF(left + (width - line) / 2, line, line, area.top() - line - _CHIP - 2)
                self._paint_turned(painter, box, Qt.AlignmentFlag.AlignVCenter, name)
            else:
                painter.drawText(QRectF(left, line, width, line), _CENTRED, self._fitted(name, width))

    def _fitted(self, name: str, width: float) -> str:
        return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, int(width))

    def _paint_turned(self, painter: QPainter, box: QRectF, align: Qt.AlignmentFlag, text: str) -> None:
        painter.save()
        painter.translate(box.bottomLeft())
        painter.rotate(-90)
        painter.drawText(QRectF(0, 0, box.height(), box.width()), align, self._fitted(text, box.height()))
        painter.restore()

    def _move_view(self, row: float, column: float, span: int) -> None:
        last = len(self._names) - span
        self.in_view = CellRange(min(max(round(row), 0), last), min(max(round(column), 0), last), span)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        cell, view, turn = self.cell_at(event.position()), self.in_view, event.angleDelta().y()
        if cell is None or not turn or len(self._names) <= _FEWEST_IN_VIEW:
            event.ignore()
            return
        wanted = (math.floor if turn > 0 else math.ceil)(view.span * 1.4 ** (-turn / 120))
        span = min(max(wanted, _FEWEST_IN_VIEW), len(self._names))
        # The cell under the pointer stays there.
        row, column = (
            at - (at - first) * span // view.span for at, first in zip(cell, (view.row, view.column), strict=True)
        )
        self._move_view(row, column, span)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position(), self.in_view

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None and self.cells is not None:
            (start, view), area = self._grabbed, self._layout()[0]
            moved = (event.position() - start) * view.span
            self._move_view(view.row - moved.y() / area.height(), view.column - moved.x() / area.width(), view.span)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, self._grabbed = self._grabbed and self._grabbed[0], None
        is_click = start is not None and (event.position() - start).manhattanLength() < QApplication.startDragDistance()
        if is_click and event.button() == Qt.MouseButton.LeftButton and (cell := self.cell_at(event.position())):
            self._current = cell
            self.cell_clicked.emit(*cell)
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            cell = self.cell_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), theme.tooltip(*self.describe(*cell)) if cell else "", self)
            return True
        return super().event(event)
