"""Every way to choose something to open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from ..engine import Settings
from ..engine.examples import EXAMPLES
from ..widgets.theme import menu_text
from .recent import recent_paths
from .session import Request


class OpenMenu(QMenu):
    requested = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__("&Open", window)
        self.openers = [
            self.addAction("Open &file…", QKeySequence.StandardKey.Open, partial(self._browse, folders=False)),
            self.addAction("Open image f&older…", QKeySequence("Ctrl+Shift+O"), partial(self._browse, folders=True)),
        ]
        self._recent, examples = self.addMenu("&Recent"), self.addMenu("&Examples")
        self.examples: list[QAction] = []
        for example in EXAMPLES.values():
            action = examples.addAction(example.title, partial(self._request, Request(example, example.settings)))
            action.setStatusTip(example.summary)
            self.examples.append(action)

    def refresh_recent(self) -> list[QAction]:
        self._recent.clear()
        metrics = self.fontMetrics()
        for path in recent_paths():
            text = metrics.elidedText(str(path), Qt.TextElideMode.ElideMiddle, 40 * metrics.height())
            self._recent.addAction(menu_text(text), partial(self.open_path, path))
        self._recent.setEnabled(not self._recent.isEmpty())
        return self._recent.actions()

    def open_path(self, path: Path) -> None:
        self._request(Request(path, Settings()))

    def _request(self, request: Request) -> None:
        self.requested.emit(request)

    def _browse(self, *, folders: bool) -> None:
        start = next((str(path.parent) for path in recent_paths()), "")
        if folders:
            dialog = QFileDialog(self.parentWidget(), "Open a folder with a sub-folder for each class", start)
            dialog.setFileMode(QFileDialog.FileMode.Directory)
        else:
            kinds = "Tables (*.csv *.tsv *.txt);;All files (*)"
            dialog = QFileDialog(self.parentWidget(), "Open a prediction file", start, kinds)
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: self.open_path(Path(name)))
        dialog.open()
