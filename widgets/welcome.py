"""The empty window: ways to open something."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCommandLinkButton, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ..engine.base.translation import tr
from .common import theme


class Welcome(QWidget):
    def __init__(self, openers: Sequence[QAction], examples: Sequence[QAction]) -> None:
        super().__init__()
        title = theme.label("rocfold")
        title.setFont(theme.scaled(self.font(), 2.6, bold=True))
        column = QVBoxLayout()
        column.setSpacing(10)
        column.addStretch(2)
        column.addWidget(title)
        column.addWidget(theme.label(tr("See how good a classifier is, choose its threshold, and check its folds.")))
        hint = tr("Drop prediction files, a saved analysis, or a folder with a sub-folder of images for each class.")
        column.addWidget(theme.label(hint, "muted"))
        buttons = QHBoxLayout()
        for action in openers:
            button = QPushButton(action.text().replace("&", ""))
            button.setMinimumSize(11 * self.fontMetrics().height(), 2 * self.fontMetrics().height() + 4)
            button.clicked.connect(action.trigger)
            buttons.addWidget(button)
        buttons.addStretch()
        column.addLayout(buttons)
        column.addSpacing(14)

        card = theme.Card(tr("Examples"))
        grid = QGridLayout()
        for index, action in enumerate(examples):
            link = QCommandLinkButton(action.text(), action.statusTip())
            link.setIcon(self.windowIcon())
            link.clicked.connect(action.trigger)
            grid.addWidget(link, *divmod(index, 2))
        card.body.addLayout(grid)
        column.addWidget(card)
        self._recent = theme.Card(tr("Recent"))
        self._recent_buttons: list[QPushButton] = []
        column.addWidget(self._recent)
        column.addStretch(3)
        row = QHBoxLayout(self)
        row.addStretch(1)
        row.addLayout(column, 3)
        row.addStretch(1)

    def show_recent(self, actions: Sequence[QAction]) -> None:
        for button in self._recent_buttons:
            button.deleteLater()
        self._recent_buttons = []
        for action in actions:
            button = QPushButton(action.text())
            button.setFlat(True)
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.clicked.connect(action.trigger)
            self._recent.body.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
            self._recent_buttons.append(button)
        self._recent.setVisible(bool(actions))
