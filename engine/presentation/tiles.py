"""Rows as pictures with a line of text: all those of a class or a fold, the errors, or the copies."""

from enum import Enum

import numpy as np

from ..base.arrays import Ints
from ..base.translation import Phrase, tr
from ..data.dataset import Dataset
from ..folds.folding import Folding
from ..results.outcome import Outcome


class Tiles:
    """An item is a place in `rows`."""

    def __init__(self, dataset: Dataset, rows: Ints) -> None:
        self.dataset = dataset
        self.rows = rows

    def position(self, item: int) -> int:
        return int(self.dataset.positions[self.rows[item]])

    def name(self, item: int) -> str:
        return self.dataset.source.ids(self.dataset.positions[self.rows[item : item + 1]])[0]

    def actual(self, item: int) -> str:
        return self.dataset.classes[int(self.dataset.truth[self.rows[item]])]

    def caption(self, item: int) -> str:
        return self.actual(item)

    def describe(self, item: int) -> list[str]:
        return [self.name(item), self.caption(item)]

    def is_flagged(self, item: int) -> bool:
        return False

    def is_shaded(self, item: int) -> bool:
        return False


class PictureFilter(Enum):
    ALL = Phrase("All pictures")
    ERRORS = Phrase("Errors")
    RIGHT = Phrase("Right answers")
    COPIES = Phrase("Copies")


class FilteredTiles(Tiles):
    """Copies stand side by side, those filed under several classes first."""

    def __init__(
        self, folding: Folding, outcome: Outcome | None, wanted: PictureFilter, label: int | None, fold: int | None
    ) -> None:
        dataset = folding.dataset
        self._split = folding.split
        self._predicted = np.full(len(dataset), -1, np.int16)
        self._predicted_names = outcome.evaluation.classes if outcome else ()
        self._is_wrong = np.zeros(len(dataset), bool)
        if outcome is not None:
            scored = outcome.evaluation.dataset.positions
            scored_rows = slice(None) if len(scored) == len(dataset) else dataset.positions.searchsorted(scored)
            self._predicted[scored_rows] = outcome.predicted()
            self._is_wrong[scored_rows] = ~outcome.is_right()

        is_kept = np.ones(len(dataset), bool)
        if label is not None:
            is_kept &= dataset.truth == label
        if fold is not None:
            is_kept &= folding.split.fold == fold
        if wanted is PictureFilter.ERRORS:
            is_kept &= self._is_wrong
        elif wanted is PictureFilter.RIGHT:
            is_kept &= (self._predicted >= 0) & ~self._is_wrong

        self._copy_set: Ints | None = None  # for each item, when copies are shown
        if wanted is not PictureFilter.COPIES:
            super().__init__(dataset, np.flatnonzero(is_kept))
            return
        sets = [rows for rows in dataset.copies if is_kept[rows].any()]
        conflicting = [rows for rows in sets if np.ptp(dataset.truth[rows])]
        sets = conflicting + [rows for rows in sets if not np.ptp(dataset.truth[rows])]
        self._conflicts = len(conflicting)
        self._copy_set = np.arange(len(sets)).repeat(np.array([len(rows) for rows in sets], int))
        super().__init__(dataset, np.concatenate([np.zeros(0, int), *sets]))

    def caption(self, item: int) -> str:
        if self._copy_set is not None:
            caption = f"#{self._copy_set[item] + 1}: {self.actual(item)}"
            return f"⚠ {caption}" if self.is_flagged(item) else caption
        row = self.rows[item]
        if self._is_wrong[row]:
            return tr("as {predicted}", predicted=self._predicted_names[self._predicted[row]])
        return self.actual(item)

    def describe(self, item: int) -> list[str]:
        row = self.rows[item]
        lines = [self.name(item)]
        if self._predicted[row] >= 0:
            predicted = self._predicted_names[self._predicted[row]]
            lines.append(tr("Actual {actual}, predicted {predicted}", actual=self.actual(item), predicted=predicted))
        else:
            lines.append(tr("Actual {actual}", actual=self.actual(item)))
        fold = int(self._split.fold[row])
        if fold < len(self._split.names):
            lines.append(tr("Tested in fold {fold}", fold=self._split.names[fold]))
        else:
            lines.append(tr("Tested in no fold"))
        if self._copy_set is not None and self.is_flagged(item):
            lines.append(tr("Its copies are filed under different classes."))
        return lines

    def is_flagged(self, item: int) -> bool:
        if self._copy_set is None:
            return bool(self._is_wrong[self.rows[item]])
        return bool(self._copy_set[item] < self._conflicts)

    def is_shaded(self, item: int) -> bool:
        return self._copy_set is not None and self._copy_set[item] % 2 == 0
