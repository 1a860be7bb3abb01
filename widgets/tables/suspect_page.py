"""The rows that are likeliest to be mislabelled."""

from ...engine.base.lazy import Pending
from ...engine.base.translation import tr
from ...engine.presentation.suspect_table import SuspectTextTable, suspect_count
from ..common import theme
from ..common.table_view import TextTableView
from ..common.view_input import ViewInput
from ..images.gallery import Gallery


class SuspectPage(theme.SidedPage):
    def __init__(self) -> None:
        self.summary = theme.label(wraps=True)
        self.table = TextTableView("suspect_table", tr("Likely mislabelled"))
        self.gallery = Gallery()
        super().__init__([self.summary], [self.table, self.gallery])

    def show_result(self, result: ViewInput | None) -> str:
        """Returns a caption."""
        suspects = Pending() if result is None else result.ask(lambda details: details.suspects)
        if result is None or isinstance(suspects, Pending):
            self.table.show_table(None)
            self.gallery.show_tiles(None, None)
            self.summary.setText(tr("Looking for wrong labels…"))
            return ""
        table = SuspectTextTable(suspects)
        has_pictures = suspects.dataset.source.has_pictures
        self.table.setVisible(not has_pictures)
        self.gallery.setVisible(has_pictures)
        self.table.show_table(None if has_pictures else table)
        self.gallery.show_tiles(table if has_pictures else None, result.fetch)
        self.summary.setText(suspect_count(suspects))
        return tr("Likeliest first; the model may be what is wrong")
