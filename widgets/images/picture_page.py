"""All the pictures, by class, fold and error, and the copies side by side."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox

from ...engine import Folding
from ...engine.base.lazy import Fetch, Pending, Request, if_ready
from ...engine.base.translation import tr
from ...engine.data.dataset import Dataset
from ...engine.presentation.tiles import FilteredTiles, PictureFilter
from ...engine.results.outcome import Outcome
from ..common import theme
from ..common.view_input import fold_title
from .gallery import Gallery

_MOST_FOLDS_OFFERED = 1000


class PicturePage(theme.Card):
    def __init__(self) -> None:
        boxes = _box(tr("Pictures to show")), _box(tr("Class")), _box(tr("Fold"))
        super().__init__("", *boxes)
        self.filter, self.label, self.fold = boxes
        self.gallery = Gallery()
        self._state: tuple[Folding, Outcome | None, Fetch] | None = None
        self._offered: dict[QComboBox, list[str]] = {}
        self.body.addWidget(self.gallery, 1)
        for picture_filter in PictureFilter:
            self.filter.addItem(str(picture_filter.value), picture_filter)
        for box in boxes:
            box.activated.connect(self._choose)

    def show_pictures(self, folding: Folding | None, outcome: Outcome | None, fetch: Fetch) -> None:
        """`None` when the page is out of view."""
        if folding is None:
            if self._state is not None:
                self._state = None
                self.gallery.show_tiles(None, None)
            return
        self._state = folding, outcome, fetch
        self._offer(self.label, tr("Every class"), folding.dataset.classes)
        self._offer(self.fold, tr("Every fold"), list(map(fold_title, folding.split.names[:_MOST_FOLDS_OFFERED])))
        picture_filter = self.filter.currentData()
        chosen = picture_filter, _chosen_index(self.label), _chosen_index(self.fold)
        tiles = if_ready(lambda: fetch(Request(FilteredTiles, (folding, outcome, *chosen))))
        if isinstance(tiles, Pending):
            return
        self.gallery.show_tiles(tiles, fetch)
        self.heading.setText(_heading(picture_filter, len(tiles.rows), folding.dataset, has_scores=outcome is not None))

    def choose_copies(self) -> None:
        self.filter.setCurrentIndex(self.filter.findData(PictureFilter.COPIES))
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


def _box(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMinimumContentsLength(12)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def _chosen_index(box: QComboBox) -> int | None:
    """`None` for the first item, which stands for all of them."""
    return box.currentIndex() - 1 if box.currentIndex() > 0 else None


def _heading(picture_filter: PictureFilter, count: int, dataset: Dataset, *, has_scores: bool) -> str:
    samples = dataset.source.row_unit.counted(count)
    if picture_filter is not PictureFilter.COPIES:
        return samples if has_scores or picture_filter is PictureFilter.ALL else tr("No scores yet")
    if dataset.source.is_provisional:
        return tr("Still looking for copies…")
    return tr("{samples}; copies of one picture share a number", samples=samples)
