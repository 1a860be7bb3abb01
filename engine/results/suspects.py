"""The rows that are likeliest to be mislabelled, by scores from models that did not train on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.progress import Progress, silent
from ..base.settings import Settings
from ..base.translation import tr
from ..data.dataset import Dataset
from ..data.scores import ClassScores
from .evaluation import ScoredClasses
from .label_evidence import LabelEvidence

MOST_SUSPECTS = 1000
_FEW = 10  # an estimate of fewer wrong labels is too rough to cut the list by
_SURE = 0.95  # a score above this is listed whatever the estimate
_BOUNDING_ROWS = 200_000
_BLOCK_CELLS = 1 << 18


class Suspect(NamedTuple):
    id: str
    label: str
    suggested: str
    score: float


@dataclass(frozen=True, eq=False)
class Suspects:
    """Likeliest first."""

    dataset: Dataset  # of these rows alone, in that order
    suggested: Ints
    scores: Floats  # above 0.5, and up to 1
    evidence: tuple[LabelEvidence, ...]  # for each part of the rows that has scores; none where a model gives labels

    @classmethod
    def of(
        cls, tested: ScoredClasses, positive: int, trained_on: Dataset | None, progress: Progress = silent
    ) -> Suspects:
        """`trained_on` holds the training rows, with out-of-fold scores of their own."""
        dataset = tested.dataset
        parts = [tested]
        if (validation := dataset.validation) is not None:
            models = (model for model in validation.models if model.name == tested.model.name)
            parts += [ScoredClasses(validation, model, tested.settings) for model in models]
        if trained_on is not None and trained_on.classes == dataset.classes:
            parts.append(ScoredClasses(trained_on, trained_on.models[0], Settings()))
        evidence = []
        found = [_Found.none()]
        for part in parts:
            if len(part.dataset) and (of_part := LabelEvidence.of(part, positive)):
                evidence.append(of_part)
                found.append(_found_in(part, positive, of_part, progress))
        best = _Found.joined(found).best(MOST_SUSPECTS)
        if dataset.own_split is not None and dataset.own_split.repeat_of_fold is not None:
            best = best.take(np.sort(np.unique(dataset.source.ids(best.positions), return_index=True)[1]))
        rows = Dataset(
            name=dataset.name,
            source=dataset.source,
            positions=best.positions,
            classes=dataset.classes,
            truth=best.truth,
        )
        return cls(rows, best.suggested, best.scores, tuple(evidence))

    def __len__(self) -> int:
        return len(self.scores)

    def __bool__(self) -> bool:
        """An empty list is an answer too."""
        return True

    @property
    def searched(self) -> int:
        """How many rows had scores to be judged by."""
        return sum(len(each.dataset) for each in self.evidence)

    def listed(self, most: int = MOST_SUSPECTS) -> list[Suspect]:
        rows = self.dataset
        names = rows.classes
        each = (
            rows.source.ids(rows.positions[:most]),
            rows.truth.tolist(),
            self.suggested.tolist(),
            self.scores.tolist(),
        )
        return [
            Suspect(name, names[label], names[other], score) for name, label, other, score in zip(*each, strict=False)
        ]


class _Found(NamedTuple):
    positions: Ints
    truth: Ints
    suggested: Ints
    scores: Floats

    @classmethod
    def none(cls) -> _Found:
        return cls(np.zeros(0, int), np.zeros(0, int), np.zeros(0, int), np.zeros(0))

    @classmethod
    def joined(cls, parts: Sequence[_Found]) -> _Found:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: Ints) -> _Found:
        return _Found(self.positions[rows], self.truth[rows], self.suggested[rows], self.scores[rows])

    def best(self, count: int) -> _Found:
        """Ties keep the order of the source."""
        least = np.partition(self.scores, -count)[-count] if len(self.scores) > count else 0
        rows = np.flatnonzero(self.scores >= least)
        return self.take(rows[np.lexsort((self.positions[rows], -self.scores[rows]))[:count]])


def blocks(rows: Ints, classes: int) -> list[Ints]:
    """So that memory does not grow with rows times classes."""
    size = max(_BLOCK_CELLS // classes, 64)
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _found_in(part: ScoredClasses, positive: int, evidence: LabelEvidence, progress: Progress) -> _Found:
    dataset = part.dataset
    found = _Found.none()
    if not evidence.wrong_labels:
        return found
    task = tr("Looking for wrong labels")
    for rows in blocks(_candidates(part, positive), len(dataset.classes)):
        progress(task, rows[0] / len(dataset))
        scores, suggested = evidence.doubts(rows)
        block = _Found(dataset.positions[rows], dataset.truth[rows], suggested, scores)
        found = _Found.joined([found, block.take(np.flatnonzero(scores > 0.5))]).best(MOST_SUSPECTS)
    return found.best(max(evidence.wrong_labels, _FEW, int((found.scores > _SURE).sum())))


def _candidates(part: ScoredClasses, positive: int) -> Ints:
    """All that can reach the list, by a quick pass: on a large table, few rows need more."""
    truth = part.dataset.truth
    score = part.score_of(positive) if len(part.dataset.classes) == 2 else None
    if score is None:
        assert isinstance(part.model.scores, ClassScores)
        return np.flatnonzero(part.model.scores.top_class(part.settings) != truth)
    keys = score.keys()
    is_positive = truth == positive
    # The worst of a class are no better than as many of the worst in any part of it.
    some = slice(None, None, len(keys) // _BOUNDING_ROWS + 1)
    positives = np.sort(keys[some][is_positive[some]])[:MOST_SUSPECTS]
    negatives = np.sort(keys[some][~is_positive[some]])[-MOST_SUSPECTS:]
    highest = positives[-1] if len(positives) == MOST_SUSPECTS else np.inf
    lowest = negatives[0] if len(negatives) == MOST_SUSPECTS else -np.inf
    return np.flatnonzero((is_positive & (keys <= highest)) | (~is_positive & (keys >= lowest)))
