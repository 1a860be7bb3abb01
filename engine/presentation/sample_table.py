"""A list of rows as text, worded only as it comes into view."""

from ..base.arrays import Ints
from ..base.translation import tr
from ..results.samples import Listing
from .text_tables import TextTable
from .tiles import Tiles

_MOST_OTHER_COLUMNS = 20
_LONGEST_CELL = 500


class SampleTextTable(TextTable, Tiles):
    def __init__(self, listing: Listing, rows: Ints) -> None:
        Tiles.__init__(self, listing.evaluation.dataset, rows)
        self._listing = listing
        self._others = self.dataset.source.other_columns[:_MOST_OTHER_COLUMNS]
        scores = [listing.score.name] if listing.score else []
        TextTable.__init__(self, [tr("Sample"), tr("Where"), tr("Actual"), *scores, *self._others], len(rows))

    def is_figure(self, column: int) -> bool:
        return False

    def score(self, row: int) -> str:
        score = self._listing.score
        return "" if score is None else str(score.axis.shown_values(score.values[self.rows[row : row + 1]])[0])

    def caption(self, row: int) -> str:
        score = self.score(row)
        return f"{float(score):.5g}" if score else ""

    def describe(self, row: int) -> list[str]:
        return [
            tr("{title}: {value}", title=title, value=self.text(row, column))
            for column, title in enumerate(self.titles)
        ]

    def text(self, row: int, column: int) -> str:
        source = self.dataset.source
        first_other = len(self.titles) - len(self._others)
        if column >= first_other:
            cell = source.cell(self._others[column - first_other], self.position(row))
            return " ".join(cell[:_LONGEST_CELL].split())
        if column == 0:
            return self.name(row)
        if column == 1:
            return source.place(self.position(row))
        if column == 2:
            return self.actual(row)
        return self.score(row)
