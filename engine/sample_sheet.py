"""A list of rows as text, worded only as it comes into view."""

from .arrays import Ints
from .samples import Listing
from .sheets import Sheet

_MOST_OTHER_COLUMNS = 20
_LONGEST_CELL = 500


class SampleSheet(Sheet):
    summary_rows = 0

    def __init__(self, listing: Listing, rows: Ints) -> None:
        self._listing, self._rows, self._dataset = listing, rows, listing.evaluation.dataset
        self._others = self._dataset.source.other_columns[:_MOST_OTHER_COLUMNS]
        scores = [listing.score.name] if listing.score else []
        self.titles = ["Sample", "Where", "Actual", *scores, *self._others]
        self.metrics, self.row_count = [None] * len(self.titles), len(rows)

    def is_figure(self, column: int) -> bool:
        return False

    def position(self, row: int) -> int:
        return int(self._dataset.positions[self._rows[row]])

    def name(self, row: int) -> str:
        return self._dataset.source.ids(self._dataset.positions[self._rows[row : row + 1]])[0]

    def score(self, row: int) -> str:
        score = self._listing.score
        return "" if score is None else str(score.axis.shown_values(score.values[self._rows[row : row + 1]])[0])

    def text(self, row: int, column: int) -> str:
        dataset, other = self._dataset, column - len(self.titles) + len(self._others)
        if other >= 0:
            return " ".join(dataset.source.cell(self._others[other], self.position(row))[:_LONGEST_CELL].split())
        if column == 1:
            return dataset.source.place(self.position(row))
        if column == 2:
            return dataset.classes[int(dataset.truth[self._rows[row]])]
        return self.score(row) if column else self.name(row)
