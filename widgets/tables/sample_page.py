"""The rows in one cell of the matrix, worst first."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from ...engine import Cell
from ...engine.base.formatting import counted, quoted
from ...engine.presentation.sample_table import SampleTextTable
from ...engine.results.samples import first_cell
from ..common import theme
from ..common.steady_text import SteadyText
from ..common.table_view import TextTableView
from ..common.view_input import ViewInput
from ..images.gallery import Gallery


class SamplePage(theme.SidedPage):
    export_requested = Signal(object)  # the Cell

    def __init__(self) -> None:
        self.summary, self.export = SteadyText("The listed samples", theme.INK), QPushButton("Export…")
        self.table, self.gallery = TextTableView("sample_table", "Samples"), Gallery()
        super().__init__([self.summary, self.export], [self.table, self.gallery])
        self._shown: ViewInput | None = None
        self._cell: Cell | None = None
        self._classes: tuple[str, ...] = ()  # for which the cell was chosen
        self.export.clicked.connect(lambda: self.export_requested.emit(self._cell))

    def choose(self, cell: Cell) -> None:
        self._cell, self._classes = cell, ()
        for view in self.table, self.gallery:
            view.verticalScrollBar().setValue(0)
        self.show_result(self._shown)

    def show_result(self, shown: ViewInput | None) -> str:
        """Returns a caption."""
        earlier, self._shown = self._shown, shown
        if shown is None:
            if earlier is not None:
                self.table.show_table(None)
                self.gallery.show_tiles(None, None)
            return ""
        evaluation = shown.outcome.evaluation
        if self._cell is None or self._classes not in ((), evaluation.classes):
            self._cell = first_cell(shown.outcome)
        self._classes = evaluation.classes
        cell = self._cell
        listing = shown.ask(lambda details: details.listing(cell))
        sheet = SampleTextTable(listing, listing.rows(shown.outcome)) if listing else None
        has_pictures = evaluation.dataset.source.has_pictures
        self.table.setVisible(not has_pictures)
        self.gallery.setVisible(has_pictures)
        self.table.show_table(None if has_pictures else sheet)
        self.gallery.show_tiles(sheet if has_pictures else None, shown.fetch)
        actual, predicted = self._cell.names(evaluation)
        count = counted(sheet.row_count, evaluation.dataset.source.row_unit) if sheet else "Sorting…"
        self.summary.show_text(f"Actual {quoted(actual)}, predicted {quoted(predicted)}\n{count}")
        self.export.setEnabled(sheet is not None)
        order = ", worst first" if listing and listing.score else ""
        return f"All folds{order}; click a matrix cell for others"
