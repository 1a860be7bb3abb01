"""Asking for the order of classes or ratings."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QAbstractItemView, QHBoxLayout, QListWidget, QPushButton, QVBoxLayout, QWidget

from ...engine.base.questions import OrderQuestion
from ...engine.base.settings import Changes
from ...engine.base.translation import tr
from .base import Button, Dialog


class OrderDialog(Dialog):
    def __init__(self, parent: QWidget, question: OrderQuestion) -> None:
        content = QWidget()
        advice = tr("Drag the entries on the right, or move them with the buttons, until they fit.")
        super().__init__(
            parent, tr("In which order?"), f"{question.cause}\n\n{advice}", content, Button.Ok | Button.Cancel
        )
        self._setting = question.setting
        places = QListWidget()
        places.addItems(list(question.places))
        places.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        places.setAccessibleName(tr("Places"))
        self.items = QListWidget()
        self.items.addItems(list(question.items))
        self.items.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.items.setAccessibleName(tr("Entries to order"))
        self.items.setCurrentRow(0)
        for one, other in (places, self.items), (self.items, places):
            for number in range(one.count()):  # the same in both, whatever fonts the names need
                one.item(number).setSizeHint(QSize(0, 3 * self.fontMetrics().height() // 2))
            one.verticalScrollBar().valueChanged.connect(other.verticalScrollBar().setValue)
        buttons = QVBoxLayout()
        row = QHBoxLayout(content)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(places)
        row.addWidget(self.items)
        row.addLayout(buttons)
        for title, step in (tr("Up"), -1), (tr("Down"), 1):
            button = QPushButton(title)
            button.setAutoDefault(False)
            button.clicked.connect(partial(self._move, step))
            buttons.addWidget(button)
        buttons.addStretch()
        self.items.setFocus()
        self.resize(560, 340)

    def _move(self, step: int) -> None:
        row = self.items.currentRow()
        if 0 <= row + step < self.items.count():
            self.items.insertItem(row + step, self.items.takeItem(row))
            self.items.setCurrentRow(row + step)

    def changes(self) -> Changes:
        return Changes.of(self._setting, tuple(self.items.item(row).text() for row in range(self.items.count())))
