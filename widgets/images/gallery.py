"""Samples as pictures, which are read as they come into view."""

from contextlib import suppress

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QShowEvent

from ...engine.base.lazy import PROGRESS, Fetch, NotReady, Request
from ...engine.base.translation import tr
from ...engine.presentation.tiles import Tiles
from ...engine.results.samples import pictures
from ..common import theme
from ..common.box_list import BoxList

_SIDE = 72
_GAP = 6
_MOST_KEPT = 2000
_AT_ONCE = 12
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Gallery(BoxList):
    def __init__(self) -> None:
        super().__init__(tr("Pictures of the samples"))
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor)
        self.tiles: Tiles | None = None
        self.images: dict[int, QImage | None] = {}  # by place in the source
        self._fetch: Fetch | None = None
        self._pictures_each = 1
        self.verticalScrollBar().valueChanged.connect(self._ask_for_pictures)

    def show_tiles(self, tiles: Tiles | None, fetch: Fetch | None) -> None:
        if tiles is not None and (self.tiles is None or tiles.dataset.source is not self.tiles.dataset.source):
            self.images = {}
            self._pictures_each = max(len(tiles.dataset.source.picture_paths(0)), 1)
        self.tiles = tiles
        self._fetch = fetch
        self.rearrange()

    def rearrange(self) -> None:
        super().rearrange()
        self._ask_for_pictures()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask_for_pictures()

    def arrangement(self, room: QSize) -> tuple[int, int, QSize]:
        box = QSize(self._pictures_each * _SIDE + 4 * _GAP, _SIDE + _GAP + 2 * self.fontMetrics().height())
        return len(self.tiles.rows) if self.tiles else 0, max(room.width() // box.width(), 1), box

    def _ask_for_pictures(self) -> None:
        """A few at a time, so that large photos appear as they are read."""
        if self.tiles is None or self._fetch is None or not self.isVisible():
            return
        if len(self.images) > _MOST_KEPT:
            self.images = {}
        side = round(_SIDE * self.devicePixelRatioF())
        with suppress(NotReady):
            while missing := [at for at in map(self.tiles.position, self.in_view()) if at not in self.images]:
                request = Request(pictures, (self.tiles.dataset.source, missing[:_AT_ONCE], side, PROGRESS))
                for position, pixels in self._fetch(request).items():
                    self.images[position] = None if pixels is None else theme.image_of(pixels)

    def paint_item(self, painter: QPainter, box: QRect, item: int) -> None:
        assert self.tiles is not None
        position = self.tiles.position(item)
        metrics = painter.fontMetrics()
        if self.tiles.is_shaded(item):
            painter.fillRect(box.adjusted(0, 0, 0, -2), theme.SELECTED)
        frame = QRect(box.left() + 2 * _GAP, box.top() + _GAP // 2, box.width() - 4 * _GAP, _SIDE)
        painter.setPen(theme.MUTED)
        if (image := self.images.get(position)) is None:
            painter.fillRect(frame, theme.WINDOW)
            if position in self.images:
                painter.drawText(frame, _CENTRED, tr("no picture"))
        else:
            target = QRect(QPoint(), image.size() / self.devicePixelRatioF())
            target.moveCenter(frame.center())
            painter.drawImage(target, image)
        line = QRect(box.left() + 2, frame.bottom() + 2, box.width() - 4, metrics.height())
        name = metrics.elidedText(self.tiles.name(item), Qt.TextElideMode.ElideLeft, line.width())
        caption = metrics.elidedText(self.tiles.caption(item), Qt.TextElideMode.ElideRight, line.width())
        painter.setPen(theme.WARNING if self.tiles.is_flagged(item) else theme.MUTED)
        painter.drawText(line.translated(0, line.height()), _CENTRED, caption)
        painter.setPen(theme.INK)
        painter.drawText(line, _CENTRED, name)

    def describe(self, item: int, pixel: QPoint) -> list[str]:
        assert self.tiles is not None
        return self.tiles.describe(item)
