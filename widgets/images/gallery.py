"""Samples as pictures, which are read as they come into view."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, update_wrapper

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QShowEvent

from ...engine.base.arrays import Pixels
from ...engine.base.lazy import PROGRESS, Fetch, NotReady, Request
from ...engine.base.translation import tr
from ...engine.data.row_source import RowSource
from ...engine.presentation.tiles import Tiles
from ...engine.results.samples import pictures
from ..common import theme
from ..common.box_list import BoxList

USUAL_SIDE = 72
_GAP = 6
_MOST_KEPT_PIXELS = 2000 * USUAL_SIDE**2
_AT_ONCE = 12
_CENTRED = Qt.AlignmentFlag.AlignCenter


def picture_reader(view: str) -> Callable[..., dict[int, Pixels | None]]:
    """Each function has one request at a time, so views that are shown together each need their own."""
    reader = partial(pictures)
    update_wrapper(reader, pictures)
    vars(reader)["__qualname__"] += f".{view}"
    return reader


def paint_fitted(painter: QPainter, frame: QRect, image: QImage) -> None:
    target = QRect(QPoint(), image.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
    target.moveCenter(frame.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)


class Gallery(BoxList):
    picture_chosen = Signal(int)  # its place in the source

    def __init__(self, name: str, description: str = "", side: int = USUAL_SIDE, *, shows_names: bool = True) -> None:
        super().__init__(description or tr("Pictures of the samples"))
        self.setObjectName(name)
        self.tiles: Tiles | None = None
        self.images: dict[int, QImage | None] = {}  # by place in the source
        self.side = side
        self._of_other_size: dict[int, QImage | None] = {}  # shown until they are read at this one
        self._shows_names = shows_names
        self._read = picture_reader(name)
        self._source: RowSource | None = None
        self._fetch: Fetch | None = None
        self._pictures_each = 1
        self.verticalScrollBar().valueChanged.connect(self._ask_for_pictures)
        self.item_selected.connect(self.select)

    def show_tiles(self, tiles: Tiles | None, fetch: Fetch | None) -> None:
        if tiles is not None and tiles.dataset.source is not self._source:
            self.images = {}
            self._of_other_size = {}
            self._pictures_each = max(len(tiles.dataset.source.picture_paths(0)), 1)
        self._source = tiles.dataset.source if tiles else None
        if self.selected is not None and (tiles is None or self.selected >= len(tiles.rows)):
            self.selected = None
        self.tiles = tiles
        self._fetch = fetch
        self.rearrange()

    def set_side(self, side: int) -> None:
        """The first picture in view stays there."""
        first = self.in_view().start
        self.side = side
        self._of_other_size |= self.images
        self.images = {}
        super().rearrange()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.box_of(first).top())
        self._ask_for_pictures()

    def rearrange(self) -> None:
        super().rearrange()
        self._ask_for_pictures()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask_for_pictures()

    def box_size(self) -> QSize:
        lines = 2 if self._shows_names else 1
        margin = 4 * _GAP if self._shows_names else 2 * _GAP
        return QSize(self._pictures_each * self.side + margin, self.side + _GAP + lines * self.fontMetrics().height())

    def arrangement(self, room: QSize) -> tuple[int, int, QSize]:
        box = self.box_size()
        columns = max(room.width() // box.width(), 1)
        box.setWidth(max(room.width() // columns, 1))  # what is spare goes to the captions
        return len(self.tiles.rows) if self.tiles else 0, columns, box

    def _ask_for_pictures(self) -> None:
        """A few at a time, so that large photos appear as they are read."""
        if self.tiles is None or self._fetch is None or not self.isVisible():
            return
        in_view = [self.tiles.position(item) for item in self.in_view()]
        if len(self.images) * self.side**2 > _MOST_KEPT_PIXELS:
            self.images = {at: self.images[at] for at in in_view if at in self.images}
        side = round(self.side * self.devicePixelRatioF())
        with suppress(NotReady):
            while missing := [at for at in in_view if at not in self.images]:
                request = Request(self._read, (self.tiles.dataset.source, missing[:_AT_ONCE], side, PROGRESS))
                for position, pixels in self._fetch(request).items():
                    self.images[position] = None if pixels is None else theme.image_of(pixels)
            self._of_other_size = {}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item = self.item_at(event.position().toPoint())
        if self.tiles is not None and item is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picture_chosen.emit(self.tiles.position(item))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_choice = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if is_choice and self.tiles is not None and self.selected is not None:
            self.picture_chosen.emit(self.tiles.position(self.selected))
        else:
            super().keyPressEvent(event)

    def paint_item(self, painter: QPainter, box: QRect, item: int) -> None:
        assert self.tiles is not None
        position = self.tiles.position(item)
        metrics = painter.fontMetrics()
        if self.tiles.is_shaded(item):
            painter.fillRect(box.adjusted(0, 0, 0, -2), theme.SELECTED)
        self.paint_mark(painter, box, position)
        frame = QRect(0, box.top() + _GAP // 2, self._pictures_each * self.side, self.side)
        frame.moveLeft(box.left() + (box.width() - frame.width()) // 2)
        painter.setPen(theme.MUTED)
        if (image := self.images.get(position, self._of_other_size.get(position))) is None:
            painter.fillRect(frame, theme.WINDOW)
            if position in self.images:
                painter.drawText(frame, _CENTRED, tr("no picture"))
        else:
            paint_fitted(painter, frame, image)
        line = QRect(box.left() + 2, frame.bottom() + 2, box.width() - 4, metrics.height())
        if self._shows_names:
            name = metrics.elidedText(self.tiles.name(item), Qt.TextElideMode.ElideLeft, line.width())
            painter.setPen(theme.INK)
            painter.drawText(line, _CENTRED, name)
            line.translate(0, line.height())
        cut = Qt.TextElideMode.ElideRight if self.tiles.suggestion(item) is None else Qt.TextElideMode.ElideLeft
        caption = metrics.elidedText(self.tiles.caption(item), cut, line.width())
        painter.setPen(theme.WARNING if self.tiles.is_flagged(item) else theme.MUTED)
        painter.drawText(line, _CENTRED, caption)

    def paint_mark(self, painter: QPainter, box: QRect, position: int) -> None:
        """Behind a picture."""

    def describe(self, item: int, pixel: QPoint) -> list[str]:
        assert self.tiles is not None
        return self.tiles.describe(item)
