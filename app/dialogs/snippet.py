"""The lines that use exported folds, ready to copy."""

from collections.abc import Mapping

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QPlainTextEdit, QTabWidget, QWidget

from ...engine.base.translation import tr
from .base import Button, Dialog


class SnippetDialog(Dialog):
    def __init__(self, parent: QWidget, snippets: Mapping[str, str]) -> None:
        tabs = QTabWidget()
        text = tr("These lines train on exactly these folds.")
        super().__init__(parent, tr("Use the folds"), text, tabs, Button.Close)
        for library, code in snippets.items():
            view = QPlainTextEdit(readOnly=True)
            view.setPlainText(code)
            view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            view.setAccessibleName(tr("Code for {library}", library=library))
            tabs.addTab(view, library)
        copy = self.buttons.addButton(tr("Copy"), QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(list(snippets.values())[tabs.currentIndex()]))
        self.resize(900, 480)
