"""Wrapped text that changes during a drag."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

_WRAPPED = int(Qt.TextFlag.TextWordWrap)


class SteadyText(QWidget):
    """It grows when it must, and shrinks only when told to, so that what lies below it keeps still."""

    def __init__(self, name: str, colour: QColor) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._text = ""
        self._colour = colour
        self.setFixedHeight(0)

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, *, may_shrink: bool = False) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self._fit(may_shrink)
            self.update()

    def _fit(self, may_shrink: bool) -> None:
        needed = self.fontMetrics().boundingRect(QRect(0, 0, self.width(), 0), _WRAPPED, self._text).height()
        if needed > self.height() or may_shrink:
            self.setFixedHeight(needed if self._text else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit(may_shrink=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self._colour)
            painter.drawText(self.rect(), _WRAPPED, self._text)
