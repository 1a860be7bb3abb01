"""What is said of one picture: its label and scores, its copies and its nearest neighbours."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.formatting import quoted
from ..base.score_axis import ScoreAxis
from ..base.translation import tr
from ..data.corrected_dataset import as_read
from ..data.dataset import Dataset
from ..data.scores import OneScore
from ..folds.folding import Folding
from ..models.learners.neighbours import nearest
from ..results.evaluation import ScoredClasses
from ..results.outcome import Outcome
from ..results.samples import rows_at
from ..results.suspects import Suspects
from .picture_lists import PredictedTiles
from .tiles import Tiles

_MOST_SCORES = 3
_NEIGHBOURS = 12


@dataclass(frozen=True, eq=False)
class CloseUp:
    facts: list[str]
    scores: list[str]  # the best first
    copies: Tiles

    @classmethod
    def of(cls, folding: Folding, outcome: Outcome | None, suspects: Suspects | None, position: int) -> CloseUp:
        """`suspects` bring the scores of training pictures."""
        dataset = folding.dataset
        original = as_read(dataset)
        row = _row_at(dataset, position)
        facts = [tr("Left out")] if row is None else PredictedTiles(folding, outcome, np.array([row])).describe(0)[1:]
        if (read_row := _row_at(original, position)) is not None:
            filed = original.classes[original.truth[read_row]]
            if row is None or filed != dataset.classes[dataset.truth[row]]:
                facts.append(tr("Was {label}", label=quoted(filed)))
        if suspects is not None and (rank := _row_at(suspects.dataset, position)) is not None:
            suggested = suspects.dataset.classes[suspects.suggested[rank]]
            facts.append(tr("Likely {suggested}", suggested=quoted(suggested)))
        parts = [outcome.evaluation.scored_classes] if outcome else []
        parts += [evidence.scored for evidence in suspects.evidence] if suspects else []
        scores = next(filter(None, (_scores(part, position) for part in parts)), [])
        return cls(facts, scores, _RelatedTiles(dataset, position, _copies(dataset, position)))


def neighbours(dataset: Dataset, position: int, directions: Floats) -> Tiles:
    """Without its copies, which are shown apart."""
    copies = dataset.positions[_copies(dataset, position)]
    return _RelatedTiles(dataset, position, nearest(dataset, position, directions, copies, _NEIGHBOURS))


def _row_at(dataset: Dataset, position: int) -> int | None:
    rows = np.flatnonzero(dataset.positions == position)
    return int(rows[0]) if len(rows) else None


def _copies(dataset: Dataset, position: int) -> Ints:
    """The rows that show the same picture, even if that one is left out."""
    original = as_read(dataset)
    row = _row_at(original, position)
    members = next((rows for rows in original.copies if row in rows), np.zeros(0, int))
    rows = rows_at(dataset, original.positions[members[members != row]])
    return rows[rows >= 0]


def _scores(part: ScoredClasses, position: int) -> list[str]:
    """As the model gave them: the best few, and that of the label."""
    scores = part.model.scores
    row = _row_at(part.dataset, position)
    if scores is None or row is None:
        return []
    if isinstance(scores, OneScore):
        return [f"{scores.name} {scores.values[row]:.5g}"]
    values = scores.values[:, row]
    keys = ScoreAxis(part.settings.direction_or(scores.direction)).keys(values)
    best = np.argsort(-keys)[:_MOST_SCORES].tolist()
    own = np.flatnonzero(np.array(scores.owners) == part.dataset.truth[row]).tolist()
    return [f"{scores.names[column]} {values[column]:.3f}" for column in dict.fromkeys(best + own)]


class _RelatedTiles(Tiles):
    """Those with another label than the picture's are flagged."""

    def __init__(self, dataset: Dataset, position: int, rows: Ints) -> None:
        super().__init__(dataset, rows)
        self._row = _row_at(dataset, position)

    def is_flagged(self, item: int) -> bool:
        truth = self.dataset.truth
        return self._row is not None and bool(truth[self.rows[item]] != truth[self._row])
