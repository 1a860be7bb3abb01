"""Choosing the groups, with a preview."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QVBoxLayout, QWidget

from ...engine import Folding, InputError, Settings
from ...engine.base.formatting import counted, quoted
from ...engine.base.settings import Changes
from ...engine.folds.groups import BY_FOLDER, NO_GROUPS, PATTERNS, group_keys
from ...engine.presentation.detail_tables import FixedTable
from ...engine.reading.images.image_folder import ImageFolder
from ...widgets.common import theme
from ...widgets.common.table_view import TextTableView
from .base import Button, Dialog

_PREVIEWED = 500
_TEXT = "Rows of one group, such as one patient's, stay in one fold. Take the groups from:"
_OWN_PATTERN = "A regular expression; its first group, or else its match"


class GroupsDialog(Dialog):
    def __init__(self, parent: QWidget, folding: Folding, settings: Settings) -> None:
        content = QWidget()
        super().__init__(parent, "Groups", _TEXT, content, Button.Ok | Button.Cancel)
        self.way, self.pattern, self.summary = QComboBox(), QLineEdit(), theme.label("", "muted", wraps=True)
        self.table = TextTableView("group_preview", "Preview of the groups")
        self._dataset, self._settings = folding.dataset, settings
        source, own = folding.dataset.source, folding.dataset.groups
        self._ways: dict[str, str | None] = {} if own is None else {f"As found: {own.source}": None}
        self._ways |= {"Nowhere: no groups": NO_GROUPS} | (
            {"Sub-folders": BY_FOLDER} if isinstance(source, ImageFolder) else {}
        )
        self._columns = {f"The column {quoted(name)}": name for name in source.other_columns if source.has_columns}
        self._ways |= dict.fromkeys(self._columns) | PATTERNS
        self.way.addItems([*self._ways, _OWN_PATTERN])
        in_force = settings.group_from or (NO_GROUPS if own is None else None)
        self.way.setCurrentText(next((title for title, how in self._ways.items() if how == in_force), _OWN_PATTERN))
        self.pattern.setText(in_force if self.way.currentText() == _OWN_PATTERN else "")
        self.way.setAccessibleName("Source of the groups")
        self.pattern.setAccessibleName("Regular expression")
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in self.way, self.pattern, self.table, self.summary:
            column.addWidget(widget)
        self.way.currentIndexChanged.connect(self._preview)
        self.pattern.textChanged.connect(self._preview)
        self.resize(620, 480)
        self._preview()

    def _how(self) -> str | None:
        return self._ways.get(self.way.currentText(), self.pattern.text())

    def _keys(self) -> list[str | None]:
        dataset, how = self._dataset, self._how()
        positions = dataset.positions[:_PREVIEWED]
        if (column := self._columns.get(self.way.currentText())) is not None:
            return [dataset.source.cell(column, position).strip() for position in positions.tolist()]
        if how is None and dataset.groups is not None:
            return list(map(dataset.groups.name_of, dataset.groups.codes[:_PREVIEWED].tolist()))
        return group_keys(dataset.source, positions, how) if how and how != NO_GROUPS else [None] * len(positions)

    def _preview(self) -> None:
        self.pattern.setVisible(self.way.currentText() == _OWN_PATTERN)
        try:
            keys = self._keys()
        except InputError as error:
            self.summary.setText(error.cause)
            self.buttons.button(Button.Ok).setEnabled(False)
            return
        ids = self._dataset.source.ids(self._dataset.positions[:_PREVIEWED])
        self.table.show_table(
            FixedTable(["Sample", "Group"], [[name, key or "its own"] for name, key in zip(ids, keys, strict=True)])
        )
        rows = counted(len(keys), self._dataset.source.row_unit)
        among = f"The first {rows}" if len(keys) < len(self._dataset) else f"All {rows}"
        groups, alone = len({key.lower() for key in keys if key}), sum(not key for key in keys)
        self.summary.setText(f"{among}: {counted(groups, 'group')}, and {alone:,} in none.")
        self.buttons.button(Button.Ok).setEnabled(self._how() != "")

    def changes(self) -> Changes:
        settings, column = self._settings, self._columns.get(self.way.currentText())
        if column is None:
            is_default = self._how() == NO_GROUPS and self._dataset.groups is None
            return Changes(group_from=None if is_default else self._how())
        ignored = tuple(name for name in settings.roles.ignored if name != column)
        return Changes(roles=replace(settings.roles, group=column, ignored=ignored), group_from=None)
