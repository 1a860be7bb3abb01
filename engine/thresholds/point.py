"""The operating point: a threshold, and why it is the one in force."""

from dataclasses import dataclass
from decimal import Decimal

from ..display import decimal_text
from ..errors import InputError
from ..evaluation import Ranking
from ..metrics.axis import Direction, exact_threshold
from ..predictions.scores import Score
from ..settings import Settings
from .rules import RULES, Rule
from .shortest import shortest_threshold

# Why a point is in force when no rule chose it.
FIXED, DEFAULT, MEDIAN, PREDICTED = "fixed", "default", "median", "predicted"
REASON_TITLES = {
    FIXED: "Set by hand",
    DEFAULT: "Default",
    MEDIAN: "Median score",
    PREDICTED: "Predicted labels",
}


@dataclass(frozen=True)
class OperatingPoint:
    rule: Rule | str
    threshold: Decimal | None  # None with labels alone; infinite at an end of the curve

    @property
    def rule_title(self) -> str:
        if isinstance(self.rule, Rule):
            return f"{self.rule.kind.title} {self.rule.limit_text}".strip()
        return REASON_TITLES[self.rule]


def choose_point(ranking: Ranking | None, settings: Settings) -> OperatingPoint:
    if ranking is None:
        if settings.threshold is not None or settings.rule is not None:
            raise InputError(
                "A threshold needs scores for the positive class, and there are only predicted labels.",
                "Name a column with --score, or leave out --threshold and --rule.",
            )
        return OperatingPoint(PREDICTED, None)
    score, curve = ranking.score, ranking.rule_curve
    if settings.threshold is not None:
        return OperatingPoint(FIXED, exact_threshold(settings.threshold))
    if settings.rule is None and score.usual_threshold is not None:
        return OperatingPoint(DEFAULT, score.usual_threshold)
    if settings.rule is None and not curve.has_both_classes:
        keys = max(curve.positives, curve.negatives, key=len)
        return OperatingPoint(MEDIAN, shortest_threshold(curve, float(keys[len(keys) // 2])))
    rule = Rule(RULES["youden"]) if settings.rule is None else Rule.parse(settings.rule)
    return OperatingPoint(rule, rule.threshold(curve))


def condition(score: Score, threshold: Decimal) -> str:
    """What is accepted, such as `distance < 0.83`."""
    if threshold.is_infinite():
        return "accept nothing" if threshold == score.axis.accept_nothing else "accept everything"
    return f"{score.name} {comparison_sign(score)} {decimal_text(threshold)}"


def comparison_sign(score: Score) -> str:
    return "≥" if score.axis.direction is Direction.HIGHER else "<"
