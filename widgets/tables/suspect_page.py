"""The rows that are likeliest to be mislabelled."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from ...engine.base.formatting import Unit
from ...engine.base.lazy import Pending
from ...engine.base.translation import tr
from ...engine.presentation.suspect_table import SuspectTextTable, suspect_count
from ..common import theme
from ..common.table_view import TextTableView
from ..common.view_input import ViewInput
from ..images.gallery import Gallery


class SuspectPage(theme.SidedPage):
    """Pictures are corrected on their own page, where they can be seen large."""

    corrected = Signal(object)  # labels by id; a blank one leaves the row out

    def __init__(self) -> None:
        self.summary = theme.label(wraps=True)
        self.relabel = theme.tool_button(tr("Relabel"), tr("Give the chosen row the suggested label"))
        self.leave_out = theme.tool_button(tr("Leave out"), tr("Leave the chosen row out"))
        self.table = TextTableView("suspect_table", tr("Likely mislabelled"))
        self.gallery = Gallery("suspects")
        self._buttons = QWidget()
        row = theme.row((self.relabel, 1), (self.leave_out, 1))
        row.setContentsMargins(0, 0, 0, 0)
        self._buttons.setLayout(row)
        super().__init__([self.summary, self._buttons], [self.table, self.gallery])
        self._result: ViewInput | None = None
        self._listed: SuspectTextTable | None = None
        self._position: int | None = None  # of the chosen row, which keeps it through a new ranking
        self.table.clicked.connect(self._choose)
        self.table.entered_row.connect(self._choose)
        self.relabel.clicked.connect(lambda: self._correct(leaves_out=False))
        self.leave_out.clicked.connect(lambda: self._correct(leaves_out=True))

    def show_result(self, result: ViewInput | None) -> str:
        """Returns a caption."""
        earlier, self._result = self._result, result
        if result is None or earlier is None or earlier.analysis.dataset.source is not result.analysis.dataset.source:
            self._position = None
        suspects = Pending() if result is None else result.ask(lambda details: details.suspects)
        if result is None or isinstance(suspects, Pending):
            self._listed = None
            self.table.show_table(None)
            self.gallery.show_tiles(None, None)
            self.summary.setText(tr("Looking for wrong labels…"))
            self._buttons.setEnabled(False)
            return ""
        self._listed = listed = SuspectTextTable(suspects)
        source = suspects.dataset.source
        item = self._chosen_item()
        self.table.setVisible(not source.has_pictures)
        self.gallery.setVisible(source.has_pictures)
        self.table.show_table(None if source.has_pictures else listed, item)
        self.gallery.show_tiles(listed if source.has_pictures else None, result.fetch)
        self.summary.setText(suspect_count(suspects))
        self._buttons.setVisible(not source.has_pictures and source.row_unit is not Unit.PAIR)
        self._buttons.setEnabled(item is not None)
        # "The rest" is no label to give.
        self.relabel.setEnabled(item is not None and listed.suggestion(item) in result.analysis.dataset.classes)
        return tr("The model may be what is wrong")

    def _chosen_item(self) -> int | None:
        positions = self._listed.positions.tolist() if self._listed else []
        return positions.index(self._position) if self._position in positions else None

    def _choose(self, index: QModelIndex) -> None:
        if self._listed is not None:
            self._position = self._listed.position(index.row())
            self.show_result(self._result)

    def _correct(self, *, leaves_out: bool) -> None:
        listed = self._listed
        item = self._chosen_item()
        if listed is not None and item is not None:
            self._position = listed.position(item + 1) if item + 1 < listed.row_count else None
            self.corrected.emit({listed.name(item): "" if leaves_out else listed.suggestion(item)})
