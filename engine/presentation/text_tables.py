"""The tables of a result as text, cell by cell on demand, for the window and the terminal alike."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..base.formatting import UNDEFINED, fraction, percent
from ..metrics.class_table import CLASS_COLUMNS
from ..metrics.rates import F_MEASURE, MCC, Counts, Metric, Rate
from ..results.outcome import Outcome


def rate_text(rate: Rate, counts: Counts[int]) -> str:
    return (fraction if rate in (F_MEASURE, MCC) else percent)(float(rate.of(counts)))


class TextTable(ABC):
    """A name, a row count and some metrics in each row. The first `summary_rows` rows sum up the rest."""

    summary_rows: int

    def __init__(self, heading: str, metrics: Sequence[Metric], items: int) -> None:
        self.titles = [heading, "Rows", *(str(metric.title) for metric in metrics)]
        self.metrics = [None, None, *metrics]
        self.row_count = self.summary_rows + items

    def is_figure(self, column: int) -> bool:
        """Figures stand to the right of their cells, and words to the left."""
        return column > 0

    @abstractmethod
    def text(self, row: int, column: int) -> str: ...


class ClassTextTable(TextTable):
    summary_rows = 2

    def __init__(self, outcome: Outcome) -> None:
        self._classes, self._table = outcome.evaluation.classes, outcome.class_table
        super().__init__("Class", CLASS_COLUMNS, len(self._classes))

    def text(self, row: int, column: int) -> str:
        table, index = self._table, row - self.summary_rows
        if column == 0:
            return self._classes[index] if index >= 0 else ("Weighted average", "Macro average")[row]
        if column == 1:
            return f"{table.support[index] if index >= 0 else table.support.sum():,}"
        values = table.values[index] if index >= 0 else (table.weighted, table.macro)[row]
        return fraction(float(values[column - 2]))


class FoldTextTable(TextTable):
    summary_rows = 1

    def __init__(self, outcome: Outcome) -> None:
        self._names, self._rows = outcome.evaluation.split.names, outcome.fold_rows
        self._spreads = list(outcome.spreads.values())
        super().__init__("Fold", [spread.metric for spread in self._spreads], len(self._names))

    def text(self, row: int, column: int) -> str:
        fold = row - self.summary_rows
        if column == 0:
            return self._names[fold] if fold >= 0 else "Mean ± SD"
        if column == 1:
            return f"{self._rows[fold]:,}" if fold >= 0 else ""
        spread = self._spreads[column - 2]
        if fold >= 0:
            return fraction(float(spread.values[fold]))
        if not spread.folds:
            return UNDEFINED
        covered = "" if spread.folds == len(self._names) else f" ({spread.folds:,} of {len(self._names):,})"
        return f"{fraction(spread.mean)} ± {fraction(spread.sd)}{covered}"
