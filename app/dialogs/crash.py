"""Telling the user of an error that rocfold did not foresee."""

import traceback
from contextlib import suppress

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QPlainTextEdit, QWidget

from ...engine.base.translation import tr
from .base import Button, Dialog


class CrashDialog(Dialog):
    def __init__(self, parent: QWidget | None, details: str) -> None:
        text = tr("Something went wrong inside rocfold. Your files are untouched. These details will help to mend it:")
        super().__init__(parent, tr("Unexpected error"), text, QPlainTextEdit(details, readOnly=True), Button.Close)
        copy = self.buttons.addButton(tr("Copy the details"), QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
        self.resize(720, 380)


def show_crash(error: BaseException) -> None:
    with suppress(OSError):  # standard error may be full
        traceback.print_exception(error)
    windows = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    # One is enough: a fault in painting would otherwise open them without end.
    if windows and not any(isinstance(widget, CrashDialog) for widget in windows):
        CrashDialog(QApplication.activeWindow() or windows[0], "".join(traceback.format_exception(error))).open()
