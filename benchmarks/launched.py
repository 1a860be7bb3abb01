"""Start rocfold with the arguments given, and exit once the empty window, or the first curve, has been painted."""

import os
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit
from rocfold.app.cli import main

run_events = QApplication.exec


def exit_if_shown() -> None:
    window = next(each for each in QApplication.topLevelWidgets() if each.isVisible())
    field = window.findChild(QLineEdit, "threshold_field")
    if len(sys.argv) == 1 or (field is not None and field.text()):
        QApplication.processEvents()
        window.repaint()
        os._exit(0)


def watch_and_run(application: QApplication) -> int:
    QTimer(application, interval=2, timeout=exit_if_shown).start()
    return run_events()


QApplication.exec = watch_and_run
main()
