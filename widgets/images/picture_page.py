"""All the pictures, by class, fold and error, and the copies side by side."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox

from ...engine import Folding
from ...engine.base.formatting import counted
from ...engine.base.lazy import Fetch, Pending, Request, if_ready
from ...engine.presentation.tiles import FilteredTiles, PictureFilter
from ...engine.results.outcome import Outcome
from ..common import theme
from ..common.view_input import fold_title
from .gallery import Gallery

_MOST_FOLDS_OFFERED = 1000


class PicturePage(theme.Card):
    def __init__(self) -> None:
        boxes = {name: QComboBox() for name in ("Pictures to show", "Class", "Fold")}
        super().__init__("", *boxes.values())
        self.which, self.label, self.fold = boxes.values()
        self.gallery = Gallery()
        self._state: tuple[Folding, Outcome | None, Fetch] | None = None
        self._offered: dict[QComboBox, list[str]] = {}
        self.body.addWidget(self.gallery, 1)
        for which in PictureFilter:
            self.which.addItem(str(which.value), which)
        for name, box in boxes.items():
            box.setAccessibleName(name)
            box.setMinimumContentsLength(12)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(self._choose)

    def show_pictures(self, folding: Folding | None, outcome: Outcome | None, fetch: Fetch) -> None:
        """`None` when the page is out of view."""
        if folding is None:
            if self._state is not None:
                self._state = None
                self.gallery.show_tiles(None, None)
            return
        self._state = folding, outcome, fetch
        self._offer(self.label, "Every class", folding.dataset.classes)
        self._offer(self.fold, "Every fold", list(map(fold_title, folding.split.names[:_MOST_FOLDS_OFFERED])))
        which, (label, fold) = self.which.currentData(), (box.currentIndex() - 1 for box in (self.label, self.fold))
        chosen = which, None if label < 0 else label, None if fold < 0 else fold
        tiles = if_ready(lambda: fetch(Request(FilteredTiles, (folding, outcome, *chosen))))
        if isinstance(tiles, Pending):
            return
        self.gallery.show_tiles(tiles, fetch)
        text = counted(len(tiles.rows), folding.dataset.source.row_unit)
        if which is PictureFilter.COPIES:
            text = (
                "Still looking for copies…"
                if folding.dataset.source.is_provisional
                else f"{text}; copies of one picture share a number"
            )
        self.heading.setText(text if outcome or which in (PictureFilter.ALL, PictureFilter.COPIES) else "No scores yet")

    def choose_copies(self) -> None:
        self.which.setCurrentIndex(self.which.findData(PictureFilter.COPIES))
        self._choose()

    def _offer(self, box: QComboBox, every: str, names: Sequence[str]) -> None:
        if self._offered.get(box) != list(names):
            self._offered[box] = list(names)
            box.clear()
            box.addItems([every, *names])

    def _choose(self) -> None:
        self.gallery.verticalScrollBar().setValue(0)
        if self._state is not None:
            self.show_pictures(*self._state)
