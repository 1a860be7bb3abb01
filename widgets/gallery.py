"""Samples as pictures, which are read as they come into view."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent

from ..engine.arrays import Pixels
from ..engine.sample_sheet import SampleSheet
from . import theme
from .box_list import BoxList
from .further import Further

_SIDE, _GAP = 72, 6
_MOST_KEPT = 2000
_CENTRED = Qt.AlignmentFlag.AlignCenter


def _image(pixels: Pixels) -> QImage:
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


class Gallery(BoxList):
    def __init__(self) -> None:
        super().__init__("Pictures of the samples")
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor)
        self.sheet: SampleSheet | None = None
        self.images: dict[int, QImage | None] = {}  # by place in the source
        self._further: Further | None = None
        self._source: object = None

    def show_samples(self, sheet: SampleSheet | None, further: Further | None) -> None:
        source = further and further.outcome.evaluation.dataset.source
        if source is not self._source:
            self.images = {}
        self.sheet, self._further, self._source = sheet, further, source
        self.rearrange()

    def arrangement(self, room: QSize) -> tuple[int, int, QSize]:
        box = QSize(_SIDE + 4 * _GAP, _SIDE + _GAP + 2 * self.fontMetrics().height())
        return self.sheet.row_count if self.sheet else 0, max(room.width() // box.width(), 1), box

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sheet is not None and self._further is not None:
            if len(self.images) > _MOST_KEPT:
                self.images = {}
            missing = tuple(at for at in map(self.sheet.position, self.in_view()) if at not in self.images)
            found = self._further.pictures(missing, round(_SIDE * self.devicePixelRatioF())) if missing else None
            self.images |= {at: None if pixels is None else _image(pixels) for at, pixels in (found or {}).items()}
        super().paintEvent(event)

    def paint_item(self, painter: QPainter, box: QRect, item: int) -> None:
        assert self.sheet is not None
        position, metrics = self.sheet.position(item), painter.fontMetrics()
        square = QRect(box.center().x() - _SIDE // 2, box.top() + _GAP // 2, _SIDE, _SIDE)
        painter.setPen(theme.MUTED)
        if (image := self.images.get(position)) is None:
            painter.fillRect(square, theme.WINDOW)
            painter.drawText(square, _CENTRED, "no picture" if position in self.images else "")
        else:
            target = QRect(QPoint(), image.size() / self.devicePixelRatioF())
            target.moveCenter(square.center())
            painter.drawImage(target, image)
        line = QRect(box.left() + 2, square.bottom() + 2, box.width() - 4, metrics.height())
        name = metrics.elidedText(self.sheet.name(item), Qt.TextElideMode.ElideLeft, line.width())
        score = self.sheet.score(item)
        painter.drawText(line.translated(0, line.height()), _CENTRED, score and f"{float(score):.5g}")
        painter.setPen(theme.INK)
        painter.drawText(line, _CENTRED, name)

    def describe(self, item: int, pixel: QPoint) -> list[str]:
        assert self.sheet is not None
        return [f"{title}: {self.sheet.text(item, column)}" for column, title in enumerate(self.sheet.titles)]
