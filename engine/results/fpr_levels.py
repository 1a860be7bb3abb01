"""The TPR at ever stricter limits on FPR."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ..metrics.rates import Counts
from ..metrics.roc_figures import mean_tpr
from ..thresholds.choosers import negatives_needed
from ..thresholds.rules import RULES, Rule
from .evaluation import Ranking

_LEVELS = [Decimal(10) ** -power for power in range(1, 7)]


@dataclass(frozen=True)
class FprLevel:
    rule: Rule
    threshold: Decimal
    counts: Counts[int]
    negatives_needed: int  # to show this FPR at the confidence level, even with no false positive
    is_supported: bool
    fold_mean: float  # of the folds' curves above this FPR
    fold_sd: float

    @property
    def fpr(self) -> Decimal:
        return self.rule.values[0]


def levels(ranking: Ranking, confidence: float) -> list[FprLevel]:
    """None with one class only. Like any rule, these choose on the validation rows if there are any."""
    found = []
    negatives = min(len(ranking.curve.negatives), len(ranking.rule_curve.negatives))
    means, sds = mean_tpr(ranking.folds.whole_curves(), np.array(_LEVELS, float))
    for level, mean, sd in zip(_LEVELS, means, sds, strict=True) if ranking.rule_curve.has_both_classes else ():
        rule, needed = Rule(RULES["fpr"], (level,)), negatives_needed(float(level), confidence)
        threshold = rule.threshold(ranking.rule_curve)
        found.append(
            FprLevel(rule, threshold, ranking.curve.counts_at(threshold), needed, negatives >= needed, mean, sd)
        )
    return found
