"""Recovering the threshold at which a file's own predictions were made."""

from decimal import Decimal

from ..metrics.sorted_scores import SortedScores
from .shortest import shortest_threshold

_MOST_TIED = 0.05  # the share of rows that rounding may have put on the wrong side of the cut


def own_threshold(by_prediction: SortedScores, usual: Decimal | None) -> Decimal | None:
    """`by_prediction` has the predictions in place of the truth. `None` unless they are a cut on the score.

    Scores that were rounded afterwards may tie across the cut, which is then at that tie.
    """
    if not by_prediction.has_both_classes:
        return None
    cut = by_prediction.positives[0]
    if by_prediction.negatives[len(by_prediction.negatives) - 1] > cut:
        return None
    counts = by_prediction.counts_at_cut(cut)
    if counts.fp > _MOST_TIED * (counts.positives + counts.negatives):
        return None
    if usual is not None and by_prediction.counts_at(usual) == counts:
        return usual
    return shortest_threshold(by_prediction, float(cut))
