"""The pooled confusion matrix beside one for each fold."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout

from ...engine import Cell
from ..common import theme
from ..common.view_input import ViewInput
from .fold_matrices import FoldMatrices
from .matrix_cells import MatrixCells, Units
from .matrix_view import MatrixView

_MANY_CLASSES = 12


def against_rest(shown: ViewInput, units: Units, fold: int | None) -> tuple[MatrixCells, Sequence[str]]:
    """The positive class's 2×2 matrix and its two names."""
    names = shown.outcome.evaluation.positive_name, shown.outcome.evaluation.negative_name
    return MatrixCells(shown.outcome.against_rest(fold, positive_at=0), units, 0), names


def cell_against_rest(row: int, column: int) -> Cell:
    """In that matrix, where the positive class comes first."""
    return Cell(1 - row, 1 - column, against_rest=True)


class ConfusionGrid(theme.Card):
    fold_selected = Signal(object)
    cell_chosen = Signal(object)  # a Cell

    def __init__(self) -> None:
        one_class, units = QCheckBox("Against the rest"), QComboBox()
        super().__init__("Confusion matrix", one_class, units)
        self.setObjectName("confusion_grid")
        self.setAccessibleName("Confusion matrices")
        self.one_class, self.units = one_class, units
        units.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        units.setMinimumContentsLength(7)
        self.matrix, self.folds = MatrixView("Confusion matrix"), FoldMatrices()
        self.placeholder = theme.label("", "muted", wraps=True)
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._shown: ViewInput | None = None
        row = self._row = QHBoxLayout()
        row.setSpacing(10)
        row.addWidget(self.matrix, 1)
        row.addWidget(self.folds, 2)
        row.addWidget(self.placeholder, 1)
        self.body.addLayout(row, 1)
        units.setAccessibleName("Units of the matrices")
        for each in Units:
            units.addItem(each.value, each)
        units.view().setMinimumWidth(units.view().sizeHintForColumn(0) + self.fontMetrics().height())
        one_class.setToolTip(theme.tooltip("Show the positive class's 2×2 matrices, which follow the threshold."))
        units.currentIndexChanged.connect(self._draw)
        one_class.toggled.connect(self._draw)
        self.folds.item_selected.connect(self.fold_selected)
        self.matrix.cell_clicked.connect(self._choose_cell)

    def _choose_cell(self, row: int, column: int) -> None:
        is_one_class = self.one_class.isChecked() and self.one_class.isVisible()
        self.cell_chosen.emit(cell_against_rest(row, column) if is_one_class else Cell(row, column))

    def show_result(self, shown: ViewInput | None, why_none: str) -> None:
        self._shown = shown
        self.placeholder.setText(why_none)
        self.placeholder.setVisible(shown is None)
        self.matrix.setVisible(shown is not None)
        self.folds.setVisible(shown is not None and len(shown.outcome.evaluation.split) > 0)
        self.units.setEnabled(shown is not None)
        self.one_class.setVisible(shown is not None and not shown.outcome.evaluation.is_binary)
        self._draw()

    def _cells(self, shown: ViewInput, fold: int | None) -> tuple[MatrixCells, Sequence[str]]:
        evaluation, units = shown.outcome.evaluation, self.units.currentData()
        if self.one_class.isChecked() and not evaluation.is_binary:
            return against_rest(shown, units, fold)
        positive = evaluation.positive if evaluation.is_binary else None
        return MatrixCells(shown.outcome.confusion(fold), units, positive), evaluation.classes

    def _fold_cells(self, shown: ViewInput, fold: int) -> MatrixCells:
        return self._cells(shown, fold)[0]

    def _draw(self) -> None:
        shown = self._shown
        self.heading.setText("Confusion matrix" + (f": {shown.fold_title or 'pooled'}" if shown else ""))
        if shown is None:
            return
        cells, names = self._cells(shown, shown.fold)
        self.matrix.show_matrix(cells, names, shown.colours)
        self._row.setStretchFactor(self.matrix, 3 if len(names) > _MANY_CLASSES else 2)
        largest = int(shown.outcome.fold_rows.max(initial=0))
        self.folds.show_folds(partial(self._fold_cells, shown), shown.outcome.evaluation.split.names, names, largest)
        self.folds.select(shown.fold)
