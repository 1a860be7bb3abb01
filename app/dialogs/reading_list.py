"""The readings that compete for a table, each as a sentence above its first rows."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from ...engine import Roles
from ...engine.base.questions import Preview
from ...engine.base.translation import tr
from ...engine.presentation.competing_readings import first_rows, reading_sentence

_MOST_IN_VIEW = 4


class ReadingList(QListWidget):
    def __init__(self, readings: Sequence[Roles], preview: Preview) -> None:
        super().__init__()
        self.setAccessibleName(tr("Readings, the likeliest first"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSpacing(2)
        for roles in readings:
            rows = [f"{truth} ← {outputs}" if outputs else truth for truth, outputs in first_rows(roles, preview)]
            self.addItem("\n".join([reading_sentence(roles), tr("First rows: {rows}", rows="   |   ".join(rows))]))
        self.setCurrentRow(0)
        row_height = self.sizeHintForRow(0) + 2 * self.spacing()
        self.setFixedHeight(min(len(readings), _MOST_IN_VIEW) * row_height + 2 * self.frameWidth() + self.spacing())
