"""The lists of the Pictures page: all of a class or a fold, the errors, the suspects, the copies or the corrected."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Bools, Floats, Ints
from ..base.translation import Phrase, tr
from ..data.corrected_dataset import as_read
from ..data.dataset import Dataset
from ..folds.folding import Folding
from ..results.outcome import Outcome
from ..results.samples import rows_at
from ..results.suspects import Suspects, blocks
from .tiles import Tiles, suggestion_caption


class PictureFilter(Enum):
    ALL = Phrase("All pictures")
    ERRORS = Phrase("Errors")
    RIGHT = Phrase("Right answers")
    SUSPECTS = Phrase("Likely mislabelled")
    COPIES = Phrase("Copies")
    CORRECTED = Phrase("Corrected")


@dataclass(frozen=True)
class PictureQuery:
    wanted: PictureFilter = PictureFilter.ALL
    label: int | None = None
    fold: int | None = None
    name: str = ""  # words that must all be in it, in any letter case
    worst_first: bool = False

    @property
    def can_be_sorted(self) -> bool:
        return self.wanted in (PictureFilter.ALL, PictureFilter.ERRORS, PictureFilter.RIGHT)

    @property
    def needs_suspects(self) -> bool:
        return self.wanted is PictureFilter.SUSPECTS or (self.worst_first and self.can_be_sorted)


def list_pictures(folding: Folding, outcome: Outcome | None, suspects: Suspects | None, query: PictureQuery) -> Tiles:
    """`suspects` may date from before some corrections; what they say of a label that has changed is passed over."""
    dataset = folding.dataset
    if query.wanted is PictureFilter.CORRECTED:
        return _CorrectedTiles(dataset, query)
    is_kept = _has_name(dataset, query.name)
    if query.label is not None:
        is_kept &= dataset.truth == query.label
    if query.fold is not None:
        is_kept &= folding.split.fold == query.fold
    if query.wanted is PictureFilter.COPIES:
        return _CopyTiles(folding, outcome, is_kept)
    return _JudgedTiles(folding, outcome, suspects, is_kept, query)


def _has_name(dataset: Dataset, searched: str) -> Bools:
    words = searched.casefold().split()
    if not words:
        return np.ones(len(dataset), bool)
    return np.array([all(word in name for word in words) for name in map(str.casefold, dataset.ids())], bool)


def _labels(dataset: Dataset, rows: Ints) -> NDArray[np.object_]:
    """By name, since corrections can take a class away and so renumber the others."""
    names: NDArray[np.object_] = np.array(dataset.classes, object)[dataset.truth[rows]]
    return names


def _with_same_label(dataset: Dataset, earlier: Dataset) -> tuple[Ints, Ints]:
    """The rows that both have under one label: in `dataset`, and in `earlier`."""
    rows = rows_at(dataset, earlier.positions)
    shared = np.flatnonzero(rows >= 0)
    shared = shared[_labels(dataset, rows[shared]) == _labels(earlier, shared)]
    return rows[shared], shared


def _doubts(dataset: Dataset, suspects: Suspects) -> Floats:
    """For each row; −1 where it has no scores."""
    doubts = np.full(len(dataset), -1.0)
    for evidence in suspects.evidence:
        rows, scored = _with_same_label(dataset, evidence.dataset)
        for block in blocks(np.arange(len(rows)), len(dataset.classes)):
            doubts[rows[block]] = evidence.doubts(scored[block])[0]
    return doubts


class PredictedTiles(Tiles):
    """Of any rows, with what the model made of each and where it was tested."""

    def __init__(self, folding: Folding, outcome: Outcome | None, rows: Ints) -> None:
        dataset = folding.dataset
        super().__init__(dataset, rows)
        self._split = folding.split
        self._predicted = np.full(len(dataset), -1, np.int32)
        self._predicted_names = outcome.evaluation.classes if outcome else ()
        self._is_wrong = np.zeros(len(dataset), bool)
        if outcome is not None:
            scored = outcome.evaluation.dataset.positions
            scored_rows = slice(None) if len(scored) == len(dataset) else rows_at(dataset, scored)
            self._predicted[scored_rows] = outcome.predicted()
            self._is_wrong[scored_rows] = ~outcome.is_right()

    def caption(self, item: int) -> str:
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
        return lines

    def is_flagged(self, item: int) -> bool:
        return bool(self._is_wrong[self.rows[item]])


class _JudgedTiles(PredictedTiles):
    def __init__(
        self, folding: Folding, outcome: Outcome | None, suspects: Suspects | None, is_kept: Bools, query: PictureQuery
    ) -> None:
        dataset = folding.dataset
        super().__init__(folding, outcome, np.zeros(0, int))
        self._suggestions: dict[int, str] = {}  # by row, likeliest first
        if suspects is not None:
            for row, rank in zip(*_with_same_label(dataset, suspects.dataset), strict=True):
                self._suggestions[int(row)] = suspects.dataset.classes[suspects.suggested[rank]]
        if query.wanted is PictureFilter.SUSPECTS:
            self.rows = np.array([row for row in self._suggestions if is_kept[row]], int)
            return
        if query.wanted is PictureFilter.ERRORS:
            is_kept &= self._is_wrong
        elif query.wanted is PictureFilter.RIGHT:
            is_kept &= (self._predicted >= 0) & ~self._is_wrong
        self.rows = np.flatnonzero(is_kept)
        if query.worst_first:
            has_scores = suspects is not None and suspects.evidence
            doubts = _doubts(dataset, suspects) if suspects and has_scores else self._is_wrong.astype(float)
            self.rows = self.rows[np.argsort(-doubts[self.rows], kind="stable")]

    def suggestion(self, item: int) -> str | None:
        return self._suggestions.get(int(self.rows[item]))

    def caption(self, item: int) -> str:
        suggestion = self.suggestion(item)
        return super().caption(item) if suggestion is None else suggestion_caption(self.actual(item), suggestion)

    def is_flagged(self, item: int) -> bool:
        return self.suggestion(item) is not None or super().is_flagged(item)


class _CopyTiles(PredictedTiles):
    """Copies stand side by side, those filed under several classes first."""

    def __init__(self, folding: Folding, outcome: Outcome | None, is_kept: Bools) -> None:
        dataset = folding.dataset
        sets = [rows for rows in dataset.copies if is_kept[rows].any()]
        conflicting = [rows for rows in sets if np.ptp(dataset.truth[rows])]
        sets = conflicting + [rows for rows in sets if not np.ptp(dataset.truth[rows])]
        self._conflicts = len(conflicting)
        self._copy_set = np.arange(len(sets)).repeat(np.array([len(rows) for rows in sets], int))
        super().__init__(folding, outcome, np.concatenate([np.zeros(0, int), *sets]))

    def caption(self, item: int) -> str:
        caption = f"#{self._copy_set[item] + 1}: {self.actual(item)}"
        return f"⚠ {caption}" if self.is_flagged(item) else caption

    def describe(self, item: int) -> list[str]:
        lines = super().describe(item)
        if self.is_flagged(item):
            lines.append(tr("Its copies are filed under different classes."))
        return lines

    def is_flagged(self, item: int) -> bool:
        return bool(self._copy_set[item] < self._conflicts)

    def is_shaded(self, item: int) -> bool:
        return bool(self._copy_set[item] % 2 == 0)


class _CorrectedTiles(Tiles):
    """Rows as they were read, so that those which are left out can be seen and restored."""

    def __init__(self, dataset: Dataset, query: PictureQuery) -> None:
        original = as_read(dataset)
        self._now = dataset
        self._rows_now = rows_at(dataset, original.positions)
        is_kept = _has_name(original, query.name)
        is_kept[_with_same_label(dataset, original)[1]] = False
        if query.label is not None:
            was_of_class = original.truth == original.classes.index(dataset.classes[query.label])
            is_kept &= was_of_class | ((self._rows_now >= 0) & (dataset.truth[self._rows_now] == query.label))
        super().__init__(original, np.flatnonzero(is_kept))

    def caption(self, item: int) -> str:
        row = self._rows_now[self.rows[item]]
        if row < 0:
            return tr("left out")
        return tr("{label} → {corrected}", label=self.actual(item), corrected=self._now.classes[self._now.truth[row]])

    def is_flagged(self, item: int) -> bool:
        return bool(self._rows_now[self.rows[item]] < 0)
