"""A preview of the file with a role above each column."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFormLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ...engine import Roles
from ...engine.tables.table import Preview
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
}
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
_ADVICE = (
    "Choose the column with the actual classes as Truth, and the model's output as Score or Predicted. "
    "With Truth alone you can still inspect folds."
)


class ColumnsDialog(Dialog):
    def __init__(self, parent: QWidget, preview: Preview, roles: Roles, encoding: str | None, cause: str = "") -> None:
        table = QTableWidget(len(preview.rows) + 1, len(preview.columns))
        text = f"{cause}\n\n{_ADVICE}".strip()
        super().__init__(parent, f"Columns of {preview.file_name}", text, table, Button.Ok | Button.Cancel)
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        table.setHorizontalHeaderLabels(list(preview.columns))
        table.setVerticalHeaderLabels(["Role", *(str(number) for number in range(1, len(preview.rows) + 1))])
        table.horizontalHeader().setDefaultSectionSize(8 * self.fontMetrics().height())
        for row, cells in enumerate(preview.rows, 1):
            for column, cell in enumerate(cells):
                table.setItem(row, column, QTableWidgetItem(cell))

        self.boxes: dict[str, QComboBox] = {}
        current = roles.by_column()
        for column, name in enumerate(preview.columns):
            box = self.boxes[name] = QComboBox()
            box.setAccessibleName(f"Role of {name}")
            for role, title in _TITLES.items():
                box.addItem(title, role)
            box.setCurrentIndex(box.findData(current.get(name, "ignored")))
            box.currentIndexChanged.connect(partial(self._role_changed, name))
            table.setCellWidget(0, column, box)

        self._encoding = QComboBox()
        self._encoding.addItem("Detect", None)
        for name in dict.fromkeys([*_ENCODINGS, *([encoding] if encoding else [])]):
            self._encoding.addItem(name, name)
        self._encoding.setCurrentIndex(max(self._encoding.findData(encoding), 0))
        self._first_encoding = encoding
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        form.addRow("Text encoding, if names look garbled:", self._encoding)
        self.column.insertLayout(2, form)
        self._encoding.currentIndexChanged.connect(self._check)
        self._check()
        self.resize(820, 460)

    def _role_changed(self, changed: str, _index: int) -> None:
        role = self.boxes[changed].currentData()
        for name, box in self.boxes.items():
            if name != changed and role not in _REPEATABLE and box.currentData() == role:
                box.setCurrentIndex(0)
        self._check()

    def _check(self) -> None:
        self.buttons.button(Button.Ok).setEnabled(self._rereads() or self._roles().truth is not None)

    def _rereads(self) -> bool:
        return bool(self._encoding.currentData() != self._first_encoding)

    def _roles(self) -> Roles:
        chosen: dict[str, Any] = {}
        for name, box in self.boxes.items():
            role = box.currentData()
            chosen[role] = (*chosen.get(role, ()), name) if role in _REPEATABLE else name
        return Roles(**chosen)

    def changes(self) -> dict[str, Any]:
        """Another encoding changes the columns' names, so their roles are then found afresh."""
        return {
            "encoding": self._encoding.currentData(),
            "roles": Roles() if self._rereads() else self._roles(),
        }
