"""All the pictures, to look through and to correct."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton, QSizePolicy, QSlider

from ...engine import Folding
from ...engine.base.formatting import Unit, sentences
from ...engine.base.lazy import Fetch, Pending, Request, if_ready
from ...engine.base.settings import Changes, Settings
from ...engine.base.translation import tr
from ...engine.data.corrected_dataset import as_read
from ...engine.data.dataset import Dataset
from ...engine.presentation.copy_search import why_no_copies
from ...engine.presentation.picture_lists import PictureFilter, PictureQuery, list_pictures
from ...engine.presentation.suspect_table import suspect_count
from ...engine.results.suspects import Suspects
from ..common import theme
from ..common.view_input import ViewInput, fold_title
from .close_up_panel import CloseUpPanel
from .correction_menu import CorrectionMenu
from .gallery import USUAL_SIDE
from .selecting_gallery import SelectingGallery

_MOST_FOLDS_OFFERED = 1000
_SIDES = 48, USUAL_SIDE, 96, 128, 168, 216, 280
_GALLERY_SHARES = 8, 1  # of the width, against the close-up's: usually, and while that is enlarged
_CLOSE_UP_SHARE = 5


class PicturePage(theme.Card):
    changed = Signal(Changes)

    def __init__(self) -> None:
        self.keep_one = QCheckBox(tr("Keep one of each copy"))
        self.correct = QPushButton(tr("Correct"))
        super().__init__("", self.keep_one, self.correct)
        self.filter = _box(tr("Pictures to show"))
        self.label = _box(tr("Class"))
        self.fold = _box(tr("Fold"))
        self.order = _box(tr("Order"))
        self.search = QLineEdit(placeholderText=tr("Search by name"), clearButtonEnabled=True)
        self.thumbnail_size = QSlider(Qt.Orientation.Horizontal)
        self.gallery = SelectingGallery()
        self.close_up = CloseUpPanel()
        self.corrections = CorrectionMenu(self.gallery)
        self._state: tuple[Folding, ViewInput | None, Settings, Fetch] | None = None
        self._offered: dict[QComboBox, list[str]] = {}
        self._suspects: Suspects | None = None  # the latest, which stay in view while corrections are trained on
        self._original: Dataset | None = None

        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.search.setAccessibleName(tr("Search by name"))
        self.thumbnail_size.setAccessibleName(tr("Size of the thumbnails"))
        self.thumbnail_size.setToolTip(tr("Size of the thumbnails"))
        self.thumbnail_size.setRange(0, len(_SIDES) - 1)
        self.thumbnail_size.setPageStep(1)
        self.thumbnail_size.setValue(_SIDES.index(USUAL_SIDE))
        self.keep_one.setToolTip(theme.tooltip(tr("Copies under different labels stay, for you to choose among.")))
        self.correct.setMenu(self.corrections)
        for picture_filter in PictureFilter:
            self.filter.addItem(str(picture_filter.value), picture_filter)
        self.order.addItems([tr("In order"), tr("Most wrong first")])
        boxes = self.filter, self.label, self.fold, self.order
        self.body.addLayout(theme.row(*((box, 2) for box in boxes), (self.search, 3), (self.thumbnail_size, 1)))
        self._views = theme.row((self.gallery, _GALLERY_SHARES[0]), (self.close_up, _CLOSE_UP_SHARE))
        self.body.addLayout(self._views, 1)

        for box in boxes:
            box.activated.connect(self._choose)
        self.search.textChanged.connect(self._choose)
        self.thumbnail_size.valueChanged.connect(lambda step: self.gallery.set_side(_SIDES[step]))
        self.gallery.zoomed.connect(lambda steps: self.thumbnail_size.setValue(self.thumbnail_size.value() + steps))
        self.gallery.selection_changed.connect(self._draw)
        self.gallery.enlarging_toggled.connect(self._toggle_enlarging)
        self.close_up.picture_chosen.connect(self.show_large)
        self.keep_one.clicked.connect(lambda is_on: self.changed.emit(Changes(drop_copies=is_on)))

    def show_pictures(self, folding: Folding, result: ViewInput | None, settings: Settings, fetch: Fetch) -> None:
        dataset = folding.dataset
        # Folds arrive ahead of their results.
        self._state = folding, result if result and result.analysis.dataset is dataset else None, settings, fetch
        self._offer(self.label, tr("Every class"), dataset.classes)
        self._offer(self.fold, tr("Every fold"), list(map(fold_title, folding.split.names[:_MOST_FOLDS_OFFERED])))
        self.keep_one.setChecked(settings.drop_copies)
        self.keep_one.setVisible(bool(as_read(dataset).copies) or settings.drop_copies)
        self._follow(as_read(dataset))
        self._draw()

    def put_away(self, folding: Folding) -> None:
        """While the page is out of view."""
        if self._state is not None:
            self._state = None
            self.gallery.show_tiles(None, None)
        self._follow(as_read(folding.dataset))

    def _follow(self, original: Dataset) -> None:
        """In another source, the same places are other pictures."""
        if original is not self._original:
            self._original = original
            self._suspects = None
            self.gallery.show_tiles(None, None)
            self.close_up.show_nothing("")
            self.gallery.choose(None)

    def choose_list(self, wanted: PictureFilter) -> None:
        self.filter.setCurrentIndex(self.filter.findData(wanted))
        for box in self.label, self.fold:
            box.setCurrentIndex(0)
        self.search.clear()
        self._choose()

    def show_large(self, position: int) -> None:
        self.gallery.choose(position)
        self.gallery.setFocus()

    def _query(self) -> PictureQuery:
        chosen = _chosen_index(self.label), _chosen_index(self.fold)
        return PictureQuery(self.filter.currentData(), *chosen, self.search.text(), self.order.currentIndex() == 1)

    def _draw(self) -> None:
        if self._state is None:
            return
        folding, result, _, fetch = self._state
        query = self._query()
        position = self.gallery.current
        suspects = _finished_suspects(result) if query.needs_suspects or position is not None else None
        self._suspects = suspects or self._suspects
        self.order.setEnabled(query.can_be_sorted)
        self.fold.setEnabled(query.wanted is not PictureFilter.CORRECTED)
        listed_by = self._suspects if query.needs_suspects else None
        arguments = folding, result.outcome if result else None, listed_by, query
        tiles = if_ready(lambda: fetch(Request(list_pictures, arguments)))
        if not isinstance(tiles, Pending):
            self.gallery.show_tiles(tiles, fetch)
            heading = _heading(query, len(tiles.rows), folding.dataset, result, listed_by, is_earlier=suspects is None)
            self.heading.setText(heading)
            self.heading.setToolTip(theme.tooltip(heading))
        self._draw_selection(suspects)

    def _draw_selection(self, suspects: Suspects | None) -> None:
        assert self._state is not None
        folding, result, _, fetch = self._state
        source = folding.dataset.source
        can_correct = source.row_unit is not Unit.PAIR and not source.is_provisional
        self.corrections.offer_for(folding.dataset if can_correct else None)
        count = len(self.gallery.chosen)
        self.correct.setVisible(source.row_unit is not Unit.PAIR)
        self.correct.setEnabled(self.corrections.applies)
        self.correct.setText(tr("Correct {rows}", rows=source.row_unit.counted(count)) if count else tr("Correct"))
        if self.gallery.current is not None:
            self.close_up.show_picture(folding, result, suspects, self.gallery.current, fetch)
            return
        hints = [tr("Click a picture to see it large; Space makes it larger still.")]
        if can_correct:
            hints.append(tr("Ctrl and Shift select several. A digit relabels them, and Delete leaves them out."))
            hints.append(tr("No file is changed."))
        self.close_up.show_nothing("\n\n".join(hints))

    def _toggle_enlarging(self) -> None:
        is_enlarged = self._views.stretch(0) != _GALLERY_SHARES[0]
        self._views.setStretch(0, _GALLERY_SHARES[not is_enlarged])
        self.close_up.set_wide(not is_enlarged)

    def _offer(self, box: QComboBox, every: str, names: Sequence[str]) -> None:
        if self._offered.get(box) != list(names):
            self._offered[box] = list(names)
            box.clear()
            box.addItems([every, *names])

    def _choose(self) -> None:
        self.gallery.verticalScrollBar().setValue(0)
        self.gallery.choose(None)


def _box(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMinimumContentsLength(8)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def _chosen_index(box: QComboBox) -> int | None:
    """`None` for the first item, which stands for all of them."""
    return box.currentIndex() - 1 if box.currentIndex() > 0 else None


def _finished_suspects(result: ViewInput | None) -> Suspects | None:
    """Not those of the first folds alone, which would shuffle the list as each comes in."""
    if result is None or (result.analysis.training is not None and not result.analysis.training.is_finished):
        return None
    return result.ask(lambda details: details.suspects) or None


def _heading(
    query: PictureQuery,
    count: int,
    dataset: Dataset,
    result: ViewInput | None,
    suspects: Suspects | None,
    *,
    is_earlier: bool,
) -> str:
    samples = dataset.source.row_unit.counted(count)
    if query.wanted is PictureFilter.COPIES:
        if not dataset.copies:
            return why_no_copies(dataset)
        return tr("{samples}; copies of one picture share a number", samples=samples)
    if query.wanted is PictureFilter.CORRECTED:
        return tr("{samples} relabelled or left out", samples=samples)
    if suspects is not None and is_earlier:
        return tr("{samples}, ranked by the earlier scores until there are new ones", samples=samples)
    if query.wanted is PictureFilter.SUSPECTS and suspects is not None:
        return sentences(suspect_count(suspects), tr("Enter takes the suggestion.") if count else "")
    if result is None and (query.wanted is not PictureFilter.ALL or query.worst_first):
        return tr("No scores yet")
    return tr("Looking for wrong labels…") if query.needs_suspects and suspects is None else samples
