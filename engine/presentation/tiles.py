"""Rows as pictures with a line of text: all those of a class or a fold, the errors, or the copies."""

from enum import Enum

import numpy as np

from ..base.arrays import Ints
from ..base.translation import Phrase
from ..data.dataset import Dataset
from ..folds.folding import Folding
from ..results.outcome import Outcome


class Tiles:
    """An item is a place in `rows`."""

    def __init__(self, dataset: Dataset, rows: Ints) -> None:
        self.dataset, self.rows = dataset, rows

    def position(self, item: int) -> int:
        return int(self.dataset.positions[self.rows[item]])

    def name(self, item: int) -> str:
        return self.dataset.source.ids(self.dataset.positions[self.rows[item : item + 1]])[0]

    def caption(self, item: int) -> str:
        return self.dataset.classes[int(self.dataset.truth[self.rows[item]])]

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
        self, folding: Folding, outcome: Outcome | None, which: PictureFilter, label: int | None, fold: int | None
    ) -> None:
        dataset, self._split = folding.dataset, folding.split
        is_kept = np.ones(len(dataset), bool) if label is None else dataset.truth == label
        is_kept &= True if fold is None else folding.split.fold == fold
        self._said, self._is_wrong = np.full(len(dataset), -1, np.int16), np.zeros(len(dataset), bool)
        self._said_names = outcome.evaluation.classes if outcome else ()
        if outcome is not None:
            scored = outcome.evaluation.dataset.positions
            at = slice(None) if len(scored) == len(dataset) else dataset.positions.searchsorted(scored)
            self._said[at], self._is_wrong[at] = outcome.predicted(), ~outcome.is_right()
        self._sets: Ints | None = None
        if which is PictureFilter.COPIES:
            sets = sorted(
                (rows for rows in dataset.copies if is_kept[rows].any()),
                key=lambda rows: not np.ptp(dataset.truth[rows]),
            )
            self._sets = np.arange(len(sets)).repeat([len(rows) for rows in sets]) if sets else np.zeros(0, int)
            self._conflicts = sum(bool(np.ptp(dataset.truth[rows])) for rows in sets)
            super().__init__(dataset, np.concatenate([np.zeros(0, int), *sets]))
        else:
            is_kept &= which is PictureFilter.ALL or (self._said >= 0) & (
                self._is_wrong == (which is PictureFilter.ERRORS)
            )
            super().__init__(dataset, np.flatnonzero(is_kept))

    def caption(self, item: int) -> str:
        label, row = super().caption(item), self.rows[item]
        if self._sets is not None:
            return f"{'⚠ ' * self.is_flagged(item)}#{self._sets[item] + 1}: {label}"
        return f"as {self._said_names[self._said[row]]}" if self._is_wrong[row] else label

    def describe(self, item: int) -> list[str]:
        row, names = self.rows[item], self._split.names
        fold, said = int(self._split.fold[row]), int(self._said[row])
        return [
            self.name(item),
            f"Actual {Tiles.caption(self, item)}" + (f", predicted {self._said_names[said]}" if said >= 0 else ""),
            f"Tested in fold {names[fold]}" if fold < len(names) else "Tested in no fold",
            "Its copies are filed under different classes." * (self._sets is not None and self.is_flagged(item)),
        ]

    def is_flagged(self, item: int) -> bool:
        return bool(self._is_wrong[self.rows[item]] if self._sets is None else self._sets[item] < self._conflicts)

    def is_shaded(self, item: int) -> bool:
        return self._sets is not None and self._sets[item] % 2 == 0
