"""Starting Qt and opening the windows."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from importlib.resources import files

from PySide6.QtCore import QMessageLogContext, QSize, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ..engine import Settings
from ..engine.examples import EXAMPLES, Example
from ..engine.files.source import Source
from ..widgets import theme
from .dialogs.crash import show_crash

_USUAL_SIZE = QSize(1440, 860)


def start_qt(*, without_display: Callable[[str], int]) -> QApplication:
    """Qt aborts when it finds no display; then the process exits with `without_display(reason)` instead."""
    complaints: list[str] = []

    def on_message(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        complaints.append(text)
        if kind == QtMsgType.QtFatalMsg:
            has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or sys.platform != "linux"
            status = without_display(f"{complaints[0].strip().rstrip('.')}." if has_display else "there is no display.")
            sys.stderr.flush()
            os._exit(status)

    qInstallMessageHandler(on_message)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    style(application)
    sys.setswitchinterval(0.0005)  # the window waits this long for the lock while a worker runs Python
    return application


def style(application: QApplication) -> None:
    resources = files("rocfold.resources")
    application.setApplicationName("rocfold")
    application.setStyle("Fusion")
    application.setPalette(theme.palette())
    application.setStyleSheet((resources / "style.qss").read_text("utf-8"))
    application.setWindowIcon(QIcon(str(resources / "icon.svg")))


def run_windows(
    application: QApplication, paths: Sequence[Sequence[Source]], example: str | None, settings: Settings
) -> None:
    """One window for each entry of `paths`, until the last is closed."""
    from pyqtgraph.util.garbage_collector import GarbageCollector

    from .loading import Request
    from .main_window import MainWindow

    sys.excepthook = lambda _type, error, _traceback: show_crash(error)
    signal.signal(signal.SIGINT, lambda *_: application.closeAllWindows())
    collector = GarbageCollector()  # on the GUI thread: a worker must not be the one to finalise a widget

    sources: Sequence[Sequence[Source] | Example] = [EXAMPLES[example]] if example else paths
    windows = [MainWindow() for _ in range(max(len(sources), 1))]
    for window, source in zip(windows, sources, strict=False):
        window.session.open(Request(source, settings))
    for window in windows:
        window.resize(_USUAL_SIZE.boundedTo(window.screen().availableSize()))
        if window.size() == _USUAL_SIZE:
            window.show()
        else:
            window.showMaximized()
    application.exec()
    collector.timer.stop()
    for window in windows:
        window.close()
