"""A gallery in which pictures are selected as files are: by click, Ctrl, Shift and the arrow keys."""

import numpy as np
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QWheelEvent

from ...engine.base.arrays import Ints
from ...engine.base.lazy import Fetch
from ...engine.base.translation import tr
from ...engine.presentation.tiles import Tiles
from ..common import theme
from ..common.box_list import BoxList
from .gallery import Gallery

_CONTROL = Qt.KeyboardModifier.ControlModifier
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class SelectingGallery(Gallery):
    """It holds places in the source, so that a list which is ranked anew never puts another picture under a key."""

    selection_changed = Signal()
    enlarging_toggled = Signal()
    zoomed = Signal(int)  # by so many steps

    def __init__(self) -> None:
        super().__init__("gallery", tr("Pictures"))
        self.current: int | None = None  # shown large; it may have left the list
        self.chosen: set[int] = set()
        self._anchor: int | None = None
        self._keys = Qt.KeyboardModifier.NoModifier  # held with the arrow key
        self.item_selected.connect(lambda item: self._click(item, self._keys & _SHIFT))

    @property
    def _positions(self) -> Ints:
        return np.zeros(0, int) if self.tiles is None else self.tiles.positions

    def chosen_items(self) -> list[int]:
        items: list[int] = np.flatnonzero(np.isin(self._positions, list(self.chosen))).tolist()
        return items

    def _item_of(self, position: int | None) -> int | None:
        if position is None:
            return None
        items = np.flatnonzero(self._positions == position)
        return int(items[0]) if len(items) else None

    def show_tiles(self, tiles: Tiles | None, fetch: Fetch | None) -> None:
        is_other_list = tiles is not self.tiles
        super().show_tiles(tiles, fetch)
        if is_other_list and tiles is not None:
            if len(self.chosen) > 1:  # nothing is corrected unseen
                self.chosen &= {self.current, *self._positions.tolist()}
            self.select(self._item_of(self.current))

    def choose(self, position: int | None) -> None:
        self._anchor = position
        self._set(position, set() if position is None else {position})

    def move_on(self) -> None:
        """To the picture after those selected, so that a list can be worked through by keys alone."""
        items = self.chosen_items()
        if items:
            following = self._positions[items[-1] + 1 :]
            self.choose(int(following[0]) if len(following) else None)

    def _set(self, current: int | None, chosen: set[int]) -> None:
        self.current = current
        self.chosen = chosen
        self.select(self._item_of(current))
        self.viewport().update()
        self.selection_changed.emit()

    def _click(self, item: int, keys: Qt.KeyboardModifier) -> None:
        position = int(self._positions[item])
        anchor = self._item_of(self._anchor)
        if keys & _SHIFT and anchor is not None:
            between = set(self._positions[min(anchor, item) : max(anchor, item) + 1].tolist())
            self._set(position, self.chosen | between if keys & _CONTROL else between)
        elif keys & _CONTROL:
            self._anchor = position
            chosen = self.chosen ^ {position}
            self._set(position if position in chosen else min(chosen, default=None), chosen)
        else:
            self.choose(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item = self.item_at(event.position().toPoint())
        if item is None:
            self.choose(None)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._click(item, event.modifiers())
        elif self._positions[item] not in self.chosen:  # the menu is for what is under the pointer
            self.choose(int(self._positions[item]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.modifiers() or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
        elif self.current is not None:
            self.enlarging_toggled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.SelectAll) and len(self._positions):
            current = int(self._positions[self.selected or 0])
            self._set(current, set(self._positions.tolist()))
        elif event.key() == Qt.Key.Key_Space:
            self.enlarging_toggled.emit()
        else:
            self._keys = event.modifiers()
            BoxList.keyPressEvent(self, event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & _CONTROL:
            self.zoomed.emit(int(np.sign(event.angleDelta().y())))
        else:
            super().wheelEvent(event)

    def paint_mark(self, painter: QPainter, box: QRect, position: int) -> None:
        if position in self.chosen:
            painter.fillRect(box.adjusted(1, 1, -1, -1), theme.HIGHLIGHT)
