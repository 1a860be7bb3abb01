"""A list of rows as text, worded only as it comes into view."""

from ..base.arrays import Ints
from ..results.samples import Listing
from .text_tables import TextTable
from .tiles import Tiles

_MOST_OTHER_COLUMNS = 20
_LONGEST_CELL = 500


class SampleTextTable(TextTable, Tiles):
    summary_rows = 0

    def __init__(self, listing: Listing, rows: Ints) -> None:
        Tiles.__init__(self, listing.evaluation.dataset, rows)
        self._listing = listing
        self._others = self.dataset.source.other_columns[:_MOST_OTHER_COLUMNS]
        scores = [listing.score.name] if listing.score else []
        self.titles = ["Sample", "Where", "Actual", *scores, *self._others]
        self.metrics, self.row_count = [None] * len(self.titles), len(rows)

    def is_figure(self, column: int) -> bool:
        return False

    def score(self, row: int) -> str:
        score = self._listing.score
        return "" if score is None else str(score.axis.shown_values(score.values[self.rows[row : row + 1]])[0])

    def caption(self, row: int) -> str:
        return (score := self.score(row)) and f"{float(score):.5g}"

    def describe(self, row: int) -> list[str]:
        return [f"{title}: {self.text(row, column)}" for column, title in enumerate(self.titles)]

    def text(self, row: int, column: int) -> str:
        dataset, other = self.dataset, column - len(self.titles) + len(self._others)
        if other >= 0:
            return " ".join(dataset.source.cell(self._others[other], self.position(row))[:_LONGEST_CELL].split())
        if column == 1:
            return dataset.source.place(self.position(row))
        if column == 2:
            return dataset.classes[int(dataset.truth[self.rows[row]])]
        return self.score(row) if column else self.name(row)
