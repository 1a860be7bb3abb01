"""The list of rows or images that were left out."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from ...engine.base.translation import tr
from ...engine.data.dataset import Dataset
from ...engine.data.skipped_rows import SkippedRows
from .base import Button, Dialog

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_TEXT = Qt.ItemDataRole.DisplayRole


class _SkippedModel(QAbstractTableModel):
    def __init__(self, parent: QWidget, skipped: SkippedRows) -> None:
        super().__init__(parent)
        self._skipped = skipped
        self._titles = [tr("Where"), tr("Why")]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._skipped.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._titles)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        return self._skipped.entry(index.row())[index.column()] if role == _TEXT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        return self._titles[section] if role == _TEXT and orientation == Qt.Orientation.Horizontal else None


class SkippedDialog(Dialog):
    def __init__(self, parent: QWidget, dataset: Dataset) -> None:
        table = QTableView()
        rows = dataset.source.row_unit.counted(dataset.skipped.count)
        text = tr("Left out of {name}: {rows}.", name=dataset.name, rows=rows)
        super().__init__(parent, tr("Left out"), text, table, Button.Close)
        self.table = table
        table.setModel(_SkippedModel(table, dataset.skipped))
        table.verticalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.resize(620, 380)
