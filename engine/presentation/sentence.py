"""The operating point in plain words."""

from ..base.formatting import quoted
from ..results.operating_point import condition
from ..results.outcome import Outcome


def sentence(outcome: Outcome) -> str:
    """Such as: Accept when distance < 0.83: 1 in 1,000 “impostor” gets in, and 7 in 100 “genuine” are turned away."""
    evaluation, counts, threshold = outcome.evaluation, outcome.counts, outcome.point.threshold
    opening = "As the file predicts"
    if evaluation.ranking is not None and threshold is not None:
        accepted = condition(evaluation.ranking.score, threshold)
        opening = f"Accept when {accepted}" if threshold.is_finite() else accepted.capitalize()
    others = quoted(evaluation.classes[1 - evaluation.positive]) if evaluation.is_binary else "others"
    clauses = [
        _clause(counts.fp, counts.negatives, others, "gets in", "get in"),
        _clause(counts.fn, counts.positives, quoted(evaluation.positive_name), "is turned away", "are turned away"),
    ]
    return f"{opening}: {', and '.join(filter(None, clauses))}."


def _clause(count: int, total: int, name: str, of_one: str, of_several: str) -> str:
    share = _share_in_words(count, total)
    is_one = share.removeprefix("about ").startswith(("1 ", "none"))
    return f"{share} {name} {of_one if is_one else of_several}" if total else ""


def _share_in_words(count: int, total: int) -> str:
    if count in (0, total):
        return f"{'all' if count else 'none in'} {total:,}"
    if total <= 100 or 200 * count >= 199 * total:
        return f"{count:,} of {total:,}"
    if 100 * count >= 5 * total or 100 * count % total == 0:
        top, bottom = round(100 * count / total), 100
    else:
        top, bottom = 1, int(float(f"{total / count:.2g}"))
    return f"{'' if top * total == count * bottom else 'about '}{top} in {bottom:,}"
