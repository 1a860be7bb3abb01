"""Rules that choose a point. The window and the command line list whatever is in `RULES`.

Among equally good points a rule takes the fewest false positives, then the most true positives.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ..display import decimal_text, listed, quoted
from ..errors import InputError
from ..metrics.axis import NOTHING
from ..metrics.roc import Corners, RocCurve
from .shortest import shortest_threshold
from .typed import typed_number


@dataclass(frozen=True)
class RuleKind:
    name: str
    title: str
    meaning: str
    choose_cut: Callable[[RocCurve, Fraction], float]
    usual_limit: Decimal | None = None  # None for a rule that takes no limit

    @property
    def usage(self) -> str:
        return self.name if self.usual_limit is None else f"{self.name}:LIMIT"


def _best_youden(curve: RocCurve, _limit: Fraction) -> float:
    def best_of(corners: Corners) -> tuple[int, float]:
        # TPR − FPR times P·N, in integers, so that equally good points compare as equal.
        merit = corners.tp * len(curve.negatives) - corners.fp * len(curve.positives)
        strictest_best = len(merit) - 1 - int(np.argmax(merit[::-1]))
        return int(merit[strictest_best]), float(corners.cuts[strictest_best])

    merit, cut = max(curve.over_corners(best_of))
    return cut if merit > 0 else NOTHING


def _fpr_at_most(curve: RocCurve, limit: Fraction) -> float:
    must_reject = len(curve.negatives) - math.floor(limit * len(curve.negatives))
    first = curve.positives.searchsorted(curve.negatives[must_reject - 1], "right") if must_reject else 0
    return float(curve.positives[first]) if first < len(curve.positives) else NOTHING


RULES = {
    kind.name: kind
    for kind in (
        RuleKind("youden", "Best Youden index", "the largest TPR − FPR", _best_youden),
        RuleKind("fpr", "FPR at most", "the best TPR within a limit on FPR", _fpr_at_most, Decimal("0.01")),
    )
}


@dataclass(frozen=True)
class Rule:
    kind: RuleKind
    limit: Decimal | None = None

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """From `youden`, `fpr:0.001` or `fpr:0.1%`."""
        name, colon, limit_text = text.partition(":")
        kind = RULES.get(name.strip().lower())
        if kind is None or bool(colon) != (kind.usual_limit is not None):
            usages = listed([kind.usage for kind in RULES.values()], most=len(RULES))
            raise InputError(f"{quoted(text)} is not a rule.", f"--rule takes {usages}.")
        if not colon:
            return cls(kind)
        limit = typed_number(limit_text, "rule's limit")
        if not 0 <= limit <= 1:
            raise InputError(
                f"The rule's limit must be from 0 to 100 %, not {quoted(limit_text.strip())}.",
                f"For 1 in 100, write --rule {kind.name}:0.01 or {kind.name}:1%.",
            )
        return cls(kind, limit)

    def __str__(self) -> str:
        return self.kind.name if self.limit is None else f"{self.kind.name}:{decimal_text(self.limit)}"

    @property
    def limit_text(self) -> str:
        return "" if self.limit is None else f"{decimal_text(self.limit.scaleb(2).normalize())} %"

    def threshold(self, curve: RocCurve) -> Decimal:
        if not curve.has_both_classes:
            raise InputError(
                f"The rule {quoted(self.kind.title)} needs both positive and negative rows.",
                "Give a --threshold instead.",
            )
        return shortest_threshold(curve, self.kind.choose_cut(curve, Fraction(self.limit or 0)))
