"""A preview of the file with a role above each column."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ...engine import Roles
from ...engine.base.questions import Preview
from ...widgets.common import theme
from .base import Button, Dialog

_TITLES = {
    "ignored": "Ignore",
    "truth": "Truth",
    "predicted": "Predicted",
    "scores": "Score",
    "fold": "Fold",
    "part": "Part",
    "group": "Group",
    "id": "Id",
    "model": "Model",
}
_COLUMNS_IN_VIEW = 50
_REPEATABLE = ("scores", "ignored")
_ENCODINGS = (
    "utf-8",
    "utf-16",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "gb18030",
    "big5",
    "shift_jis",
    "euc-kr",
)
_OTHER_FILES = {
    "truth_file": ("Truth is in another file…", "Open the file that holds the truth"),
    "impostor": ("Add impostor scores…", "Open the impostor scores that go with these genuine ones"),
}
_ADVICE = (
    "Choose the column with the actual classes as Truth, and the model's output as Score or Predicted. "
    "With Truth alone you can still inspect folds."
)


class ColumnsDialog(Dialog):
    file_wanted = Signal(str, str)  # the setting that it is for, and the title with which to ask for it

    def __init__(self, parent: QWidget, preview: Preview, roles: Roles, encoding: str | None, cause: str = "") -> None:
        table = QTableWidget(len(preview.rows) + 1, len(preview.columns))
        text = f"{cause}\n\n{_ADVICE}".strip()
        super().__init__(parent, f"Columns of {preview.file_name}", text, table, Button.Ok | Button.Cancel)
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        table.setHorizontalHeaderLabels(list(preview.columns))
        table.setVerticalHeaderLabels(["Role", *(str(number) for number in range(1, len(preview.rows) + 1))])
        table.setWordWrap(False)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        line = self.fontMetrics().height()
        for column, name in enumerate(preview.columns):
            table.setColumnWidth(
                column, min(max(self.fontMetrics().horizontalAdvance(name) + line, 7 * line), 16 * line)
            )
        self._table, self._preview = table, preview
        self._role_of = dict.fromkeys(preview.columns, "ignored") | {
            name: role for name, role in roles.by_column().items() if name in preview.columns
        }
        self.boxes: dict[str, QComboBox] = {}
        self._fill_columns_in_view()
        table.horizontalScrollBar().valueChanged.connect(self._fill_columns_in_view)

        self._encoding = QComboBox()
        self._encoding.addItem("Detect", None)
        for name in dict.fromkeys([*_ENCODINGS, *([encoding] if encoding else [])]):
            self._encoding.addItem(name, name)
        self._encoding.setCurrentIndex(max(self._encoding.findData(encoding), 0))
        self._first_encoding = encoding
        row_below = QHBoxLayout()
        for setting, (caption, title) in _OTHER_FILES.items():
            button = QPushButton(caption)
            button.setAutoDefault(False)
            button.clicked.connect(partial(self._want_file, setting, title))
            row_below.addWidget(button)
        row_below.addStretch()
        row_below.addWidget(theme.label("Text encoding, if names look garbled:"))
        row_below.addWidget(self._encoding)
        self.column.insertLayout(2, row_below)
        self._encoding.currentIndexChanged.connect(self._check)
        self._check()
        self.resize(900, 480)
        # The columns that matter may come after many columns of features.
        last = max((at for at, name in enumerate(preview.columns) if name in (roles.truth, roles.predicted)), default=0)
        QTimer.singleShot(
            0, table, partial(table.scrollTo, table.model().index(0, min(last + 1, len(preview.columns) - 1)))
        )

    def _want_file(self, setting: str, title: str) -> None:
        self.file_wanted.emit(setting, title)

    def _fill_columns_in_view(self) -> None:
        """A file can have thousands of columns."""
        first = max(self._table.columnAt(0), 0)
        for column, name in enumerate(self._preview.columns[first : first + _COLUMNS_IN_VIEW], first):
            if name in self.boxes:
                continue
            box = self.boxes[name] = QComboBox()
            box.setAccessibleName(f"Role of {name}")
            for role, title in _TITLES.items():
                box.addItem(title, role)
            box.setCurrentIndex(box.findData(self._role_of[name]))
            box.currentIndexChanged.connect(partial(self._role_changed, name))
            self._table.setCellWidget(0, column, box)
            for row, cells in enumerate(self._preview.rows, 1):
                self._table.setItem(row, column, QTableWidgetItem(cells[column]))

    def _role_changed(self, changed: str, _index: int) -> None:
        role = self._role_of[changed] = self.boxes[changed].currentData()
        for name in self._role_of if role not in _REPEATABLE else ():
            if name != changed and self._role_of[name] == role:
                self._role_of[name] = "ignored"
                if name in self.boxes:
                    self.boxes[name].setCurrentIndex(0)
        self._check()

    def _check(self) -> None:
        rereads = self.encoding() != self._first_encoding
        self.buttons.button(Button.Ok).setEnabled(rereads or self.roles(Roles()).truth is not None)

    def encoding(self) -> str | None:
        encoding: str | None = self._encoding.currentData()
        return encoding

    def roles(self, earlier: Roles) -> Roles:
        """`earlier` holds the roles of other files' columns."""
        elsewhere = {name: role for name, role in earlier.by_column().items() if name not in self._role_of}
        chosen: dict[str, Any] = {}
        for name, role in (elsewhere | self._role_of).items():
            chosen[role] = (*chosen.get(role, ()), name) if role in _REPEATABLE else name
        return Roles(**chosen)
