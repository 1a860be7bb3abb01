"""Which rows fall in which fold, in the order of the source."""

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...engine.base.arrays import Floats, Ints
from ...engine.base.translation import tr
from ..common import theme


def _image(colours: Floats) -> QImage:
    return theme.image_of(colours.round().astype(np.uint8))


class FoldStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Rows in each fold"))
        tip = tr("The rows from first to last: their classes, then a line for each fold, dark where it tests them.")
        self.setToolTip(theme.tooltip(tip))
        self.setFont(theme.scaled(self.font(), 0.88))
        self.setFixedHeight(6 * self.fontMetrics().height())
        self.tested: Floats | None = None
        self._images: tuple[QImage, QImage] | None = None

    def show_strip(self, strip: tuple[Ints, Floats], classes: tuple[str, ...], colours: theme.ClassColours) -> None:
        commonest, self.tested = strip
        paper, ink = (np.array(colour.getRgb())[:3] for colour in (theme.WINDOW, theme.RIGHT))
        of_classes = np.array([[colours[classes[index]].getRgb() for index in commonest.tolist()]], float)[..., :3]
        self._images = _image(of_classes), _image(paper + self.tested[..., None] * (ink - paper))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._images is None:
            return
        titles = tr("Class"), tr("Folds")
        line = self.fontMetrics().height()
        left = max(map(self.fontMetrics().horizontalAdvance, titles)) + 8
        width = self.width() - left
        boxes = QRect(left, line + 2, width, line - 4), QRect(left, 2 * line, width, self.height() - 2 * line)
        with QPainter(self) as painter:
            painter.setPen(theme.MUTED)
            painter.drawText(QRect(left, 0, width, line), Qt.AlignmentFlag.AlignLeft, tr("Rows, first to last"))
            for title, box, image in zip(titles, boxes, self._images, strict=True):
                painter.drawText(QRect(0, box.center().y() - line // 2, left, line), Qt.AlignmentFlag.AlignLeft, title)
                painter.drawImage(box, image)
