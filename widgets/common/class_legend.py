"""One line of class names with their colours."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from . import theme


class ClassLegend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(theme.scaled(self.font(), 0.88))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._classes: Sequence[str] = ()
        self._colours = theme.ClassColours()
        self._remark = ""

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def show_classes(self, classes: Sequence[str], colours: theme.ClassColours, remark: str) -> None:
        self._classes, self._colours, self._remark = classes, colours, remark
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, x = self.fontMetrics(), 3
        line, limit = metrics.height(), self.width() - metrics.horizontalAdvance(self._remark)
        with QPainter(self) as painter:
            painter.setPen(theme.MUTED)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, self._remark)
            painter.setPen(theme.INK)
            for index, name in enumerate(self._classes):
                text, more = (
                    metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, 9 * line),
                    len(self._classes) - index,
                )
                width = line + metrics.horizontalAdvance(text) + 8
                if x + width > limit - (5 * line if more > 1 else 0):
                    painter.drawText(x, metrics.ascent(), f"+{more:,} more")
                    break
                painter.fillRect(QRect(x, line // 5, line * 2 // 3, line * 2 // 3), self._colours[name])
                painter.drawText(x + line - 2, metrics.ascent(), text)
                x += width
