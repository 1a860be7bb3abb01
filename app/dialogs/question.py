"""Asking which of several readings is meant."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QFormLayout, QListWidget, QScrollArea, QTreeWidget, QTreeWidgetItem, QWidget

from ...engine.base.questions import Question, UnclearFolder
from ...engine.base.settings import Changes
from ...engine.base.translation import tr
from ...widgets.common import theme
from .base import Button, Dialog

_LINES_IN_VIEW = 24


def _tree_view(lines: Sequence[tuple[int, str]]) -> QTreeWidget:
    tree = QTreeWidget()
    tree.setHeaderHidden(True)
    tree.setAccessibleName(tr("What the folder holds"))
    tree.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
    parents = [tree.invisibleRootItem()]
    for level, text in lines:
        parents[level + 1 :] = [QTreeWidgetItem(parents[level], [text])]
    tree.expandToDepth(2 if len(lines) < _LINES_IN_VIEW else 1)
    return tree


class QuestionDialog(Dialog):
    def __init__(self, parent: QWidget, question: Question) -> None:
        answers = QListWidget()
        super().__init__(parent, tr("Which is it?"), question.cause, answers, Button.Ok | Button.Cancel)
        self.answers = answers
        self._question = question
        answers.addItems([answer.title for answer in question.answers])
        # Nothing is chosen at first, because a guess is what the question avoids.
        confirm = self.buttons.button(Button.Ok)
        confirm.setEnabled(False)
        answers.itemSelectionChanged.connect(lambda: confirm.setEnabled(bool(answers.selectedItems())))
        answers.itemDoubleClicked.connect(self.accept)
        self.further: list[QComboBox] = []
        if question.further:
            self.column.insertWidget(self.column.indexOf(self.buttons), self._further_choices(), 1)
        self.resize(560, 380 if question.further else 300)
        if isinstance(question, UnclearFolder):
            self.tree = _tree_view(question.tree)
            self.column.insertWidget(self.column.indexOf(answers), self.tree, 3)
            self.resize(560, 560)

    def _further_choices(self) -> QScrollArea:
        choices = QWidget()
        form = QFormLayout(choices)
        for choice in self._question.further:
            box = QComboBox()
            box.setAccessibleName(choice.title)
            box.addItems([answer.title for answer in choice.answers])
            box.setCurrentIndex(choice.current)
            form.addRow(theme.label(choice.title), box)
            self.further.append(box)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(choices)
        return area

    def changes(self) -> Changes:
        changes = self._question.answers[self.answers.currentRow()].changes
        for choice, box in zip(self._question.further, self.further, strict=True):
            changes |= choice.answers[box.currentIndex()].changes
        return changes
