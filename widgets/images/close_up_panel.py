"""One picture, large, with its scores, its copies and its nearest neighbours."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from ...engine import Folding
from ...engine.base.declarations import Stage
from ...engine.base.formatting import Unit
from ...engine.base.lazy import PROGRESS, Fetch, Pending, Request, if_ready
from ...engine.base.settings import Settings
from ...engine.base.translation import tr, trn
from ...engine.data.copy_search import CopySearch
from ...engine.data.corrected_dataset import as_read
from ...engine.data.dataset import Dataset
from ...engine.data.row_source import RowSource
from ...engine.models.learners.catalogue import LEARNERS
from ...engine.models.learners.neighbours import directions
from ...engine.presentation.close_up import CloseUp, neighbours
from ...engine.presentation.copy_search import why_no_copies
from ...engine.results.suspects import Suspects
from ..common import theme
from ..common.view_input import ViewInput
from .gallery import Gallery, paint_fitted, picture_reader

_LARGE_SIDE = 1024
_SMALL_SIDE = 52


class LargePicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The selected picture"))
        self.image: QImage | None = None
        self._shown: tuple[RowSource, int] | None = None
        self._message = ""
        self._read = picture_reader("large")

    def show_message(self, message: str) -> None:
        self.image = None
        self._shown = None
        self._message = message
        self.update()

    def show_picture(self, source: RowSource, position: int, fetch: Fetch) -> None:
        if self._shown == (source, position):
            return
        found = if_ready(lambda: fetch(Request(self._read, (source, [position], _LARGE_SIDE, PROGRESS))))
        if isinstance(found, Pending):
            self.show_message(found.failure)
        elif (pixels := found[position]) is None:
            self.show_message(tr("This picture cannot be read."))
        else:
            self.image = theme.image_of(pixels)
            self._shown = source, position
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.WINDOW)
            if self.image is not None:
                paint_fitted(painter, self.rect(), self.image)
            else:
                painter.setPen(theme.MUTED)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(16, 0, -16, 0), flags, self._message)


class CloseUpPanel(QWidget):
    picture_chosen = Signal(int)  # a copy or a neighbour, by its place in the source

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # no name may widen it
        self.picture = LargePicture()
        self.name = theme.label("", "heading", wraps=True)
        self.facts = theme.label(wraps=True)
        self.scores = theme.label(wraps=True)
        self.about_copies = theme.label("", "muted", wraps=True)
        self.copies = Gallery("copies", tr("Its copies"), _SMALL_SIDE, shows_names=False)
        self.about_neighbours = theme.label("", "muted", wraps=True)
        self.neighbours = Gallery("neighbours", tr("Its nearest neighbours"), _SMALL_SIDE, shows_names=False)
        self._position: int | None = None
        self.name.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        column = QVBoxLayout()
        column.setSpacing(2)
        self._halves = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._halves.setContentsMargins(0, 0, 0, 0)
        self._halves.addWidget(self.picture, 2)
        self._halves.addLayout(column)
        self._texts = self.name, self.facts, self.scores, self.about_copies, self.about_neighbours
        for widget in *self._texts[:-1], self.copies, self.about_neighbours, self.neighbours:
            column.addWidget(widget)
        column.addStretch()
        for strip in self.copies, self.neighbours:
            strip.setFixedHeight(strip.box_size().height())
            strip.picture_chosen.connect(self.picture_chosen)

    def set_wide(self, is_wide: bool) -> None:
        """With the text beside it, the picture has the whole height."""
        self._halves.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)
        self._halves.setStretch(1, int(is_wide))

    def show_nothing(self, hint: str) -> None:
        self._position = None
        self.picture.show_message(hint)
        for text in self._texts:
            text.clear()
        for strip in self.copies, self.neighbours:
            strip.show_tiles(None, None)
            strip.hide()

    def show_picture(
        self, folding: Folding, result: ViewInput | None, suspects: Suspects | None, position: int, fetch: Fetch
    ) -> None:
        dataset = folding.dataset
        if position != self._position:
            self._position = position
            for strip in self.copies, self.neighbours:
                strip.verticalScrollBar().setValue(0)
        self.picture.show_picture(dataset.source, position, fetch)
        self.name.setText(dataset.source.ids(np.array([position]))[0])
        outcome = result.outcome if result else None
        close_up = if_ready(lambda: fetch(Request(CloseUp.of, (folding, outcome, suspects, position)))) or None
        self.facts.setText(" · ".join(close_up.facts) if close_up else "")
        self.scores.setText("   ".join(close_up.scores) if close_up else "")
        self.copies.setVisible(bool(dataset.copies))
        self.copies.show_tiles(close_up.copies if close_up else None, fetch)
        self.about_copies.setText(_about_copies(dataset, len(close_up.copies.rows)) if close_up else "")
        self._show_neighbours(dataset, result, position, fetch)

    def _show_neighbours(self, dataset: Dataset, result: ViewInput | None, position: int, fetch: Fetch) -> None:
        # Only where the pictures have been read already, as they were for copies.
        can_compare = dataset.copy_search is not CopySearch.NONE and dataset.source.row_unit is not Unit.PAIR
        self.neighbours.setVisible(can_compare)
        if not can_compare:
            self.about_neighbours.clear()
            return
        learner, settings = _embedder(result)
        embedded = Request(directions, (as_read(dataset), learner, settings, PROGRESS), is_shared=True)
        tiles = if_ready(partial(fetch, Request(neighbours, (dataset, position, embedded))))
        self.neighbours.show_tiles(tiles or None, fetch)
        failure = tiles.failure if isinstance(tiles, Pending) else ""
        self.about_neighbours.setText(failure or tr("Nearest neighbours, as {model} sees them:", model=learner))


def _embedder(result: ViewInput | None) -> tuple[str, Settings]:
    """The model in view, if it was trained here and has embeddings."""
    training = result.analysis.training if result else None
    if result is not None and training is not None:
        name = result.outcome.evaluation.model.name
        if name != "quick" and name in LEARNERS and LEARNERS[name].embeddings:
            return name, training.settings.only(Stage.TRAINING)
    return "quick", Settings()


def _about_copies(dataset: Dataset, count: int) -> str:
    if count:
        return trn("{count:,} copy:", "{count:,} copies:", count)
    return "" if dataset.source.row_unit is Unit.PAIR else why_no_copies(dataset)
