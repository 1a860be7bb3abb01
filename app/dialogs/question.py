"""Asking which of several readings is meant."""

from PySide6.QtWidgets import QListWidget, QWidget

from ...engine.base.questions import Question
from ...engine.base.settings import Changes
from ...engine.base.translation import tr
from .base import Button, Dialog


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
        self.resize(560, 300)

    def changes(self) -> Changes:
        return self._question.answers[self.answers.currentRow()].changes
