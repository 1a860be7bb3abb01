"""Relabelling and leaving out the selected pictures, by menu or by key."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QInputDialog, QMenu

from ...engine.base.translation import tr
from ...engine.data.corrected_dataset import as_read, label_changes
from ...engine.data.dataset import Dataset
from ...engine.results.samples import rows_at
from ..common import theme
from .selecting_gallery import SelectingGallery

_MOST_LISTED = 30
_DIGITS = "1234567890"


def _class_keys(classes: Sequence[str]) -> dict[str, str]:
    """A class that is a digit has that key, since any other would be a trap."""
    own = {name: name for name in classes if len(name) == 1 and name in _DIGITS}
    return own or dict(zip(classes, _DIGITS, strict=False))


class CorrectionMenu(QMenu):
    corrected = Signal(object)  # labels by id; a blank one leaves the row out

    def __init__(self, gallery: SelectingGallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery
        self._original: Dataset | None = None
        self._classes: tuple[str, ...] | None = None
        self._suggested = self._action(tr("Use the &suggested label"), self._use_suggestions, "Return", "Enter")
        self._other = self._action(tr("Re&label as…"), self._ask_for_class, "L")
        self._leave_out = self._action(tr("Leave &out"), partial(self._relabel, ""), "Del", "Backspace")
        self._restore = self._action(tr("&Restore as it was read"), self._restore_chosen, "R")
        self._of_classes: list[QAction] = []
        self.addAction(self._suggested)
        self.addSeparator()
        self.addAction(self._other)
        self.addSeparator()
        self.addActions([self._leave_out, self._restore])
        gallery.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        gallery.customContextMenuRequested.connect(self._pop_up)

    def _action(self, text: str, act: Callable[[], None], *keys: str) -> QAction:
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.setAutoRepeat(False)  # a key that is held would run through the list
        action.triggered.connect(lambda: act())
        self._gallery.addAction(action)
        return action

    @property
    def applies(self) -> bool:
        return self._original is not None and bool(self._gallery.chosen)

    def offer_for(self, dataset: Dataset | None) -> None:
        """`None` where rows cannot be corrected."""
        self._original = None if dataset is None else as_read(dataset)
        if self._original is not None and self._original.classes != self._classes:
            self._classes = self._original.classes
            self._list_classes(self._classes)
        for action in self.actions():
            action.setEnabled(self.applies)
        tiles = self._gallery.tiles
        has_suggestion = tiles is not None and any(map(tiles.suggestion, self._gallery.chosen_items()))
        self._suggested.setEnabled(self.applies and has_suggestion)
        self._restore.setEnabled(self.applies and dataset is not None and bool(label_changes(dataset)))

    def _list_classes(self, classes: Sequence[str]) -> None:
        for action in self._of_classes:
            self.removeAction(action)
            self._gallery.removeAction(action)
            action.deleteLater()
        listed = classes if len(classes) <= _MOST_LISTED else ()
        keys = _class_keys(listed)
        self._of_classes = [
            self._action(theme.menu_text(name), partial(self._relabel, name), *keys.get(name, "")) for name in listed
        ]
        self.insertActions(self._other, self._of_classes)

    def _pop_up(self, pixel: QPoint) -> None:
        if self.applies:
            self.popup(self._gallery.viewport().mapToGlobal(pixel))

    def _ask_for_class(self) -> None:
        dialog = QInputDialog(self._gallery)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Relabel"))
        dialog.setLabelText(tr("The right class:"))
        dialog.setOption(QInputDialog.InputDialogOption.UseListViewForComboBoxItems)
        dialog.setComboBoxItems(list(self._classes or ()))
        dialog.textValueSelected.connect(self._relabel)
        dialog.open()

    def _relabel(self, label: str) -> None:
        self._correct(dict.fromkeys(sorted(self._gallery.chosen), label))

    def _use_suggestions(self) -> None:
        tiles = self._gallery.tiles
        assert tiles is not None
        suggestions = {tiles.position(item): tiles.suggestion(item) for item in self._gallery.chosen_items()}
        self._correct({position: label for position, label in suggestions.items() if label is not None})

    def _restore_chosen(self) -> None:
        original = self._original
        assert original is not None
        positions = sorted(self._gallery.chosen)
        labels = original.truth[rows_at(original, np.array(positions, int))].tolist()
        self._correct({position: original.classes[label] for position, label in zip(positions, labels, strict=True)})

    def _correct(self, labels: dict[int, str]) -> None:
        if self._original is None or not labels:
            return
        ids = self._original.source.ids(np.array(list(labels)))
        self.corrected.emit(dict(zip(ids, labels.values(), strict=True)))
        self._gallery.move_on()
        self._gallery.setFocus()
