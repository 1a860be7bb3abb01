from decimal import Decimal

import numpy as np
import pytest
from made import table, tied_scores
from oracles import accepted, every_point
from rocfold.engine import InputError, RocCurve, Rule, Settings, analyse
from rocfold.engine.base.score_axis import NOTHING
from rocfold.engine.base.typed_numbers import typed_number
from rocfold.engine.thresholds.shortest import shortest_threshold


def test_the_limit_is_inclusive_and_exact():
    # In doubles, 0.29 × 100 is just under 29.
    curve = RocCurve.from_scores([0, 1] * 100, np.arange(200))
    assert curve.counts_at(Rule.parse("fpr:0.29").threshold(curve)).fp == 29


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_stepping_visits_every_point_with_a_threshold_that_gives_it(direction):
    for seed in range(40):
        labels, scores = tied_scores(seed)
        curve, cut, visited = RocCurve.from_scores(labels, scores, direction=direction), NOTHING, []
        points = every_point(labels, scores, direction)
        for _ in points:
            chosen = accepted(scores, shortest_threshold(curve, cut), direction)
            visited.append(((chosen & labels).sum(), (chosen & ~labels).sum()))
            cut = curve.next_cut(cut, accept_more=True)
        assert visited == points
        for _ in points[1:]:
            cut = curve.next_cut(cut, accept_more=False)
        assert shortest_threshold(curve, cut).is_infinite()


@pytest.mark.parametrize(
    ("low", "high", "higher", "lower"),
    [
        (0.21, 0.83, "0.5", "0.5"),
        (0.19, 0.22, "0.2", "0.2"),
        (0.2, 0.3, "0.3", "0.3"),
        (-0.3, 0.4, "0", "0"),
        (123, 98765, "5e4", "5e4"),
        (1e-12, 3.2e-12, "2e-12", "2e-12"),
        (0.3, 0.30000000000000004, "0.30000000000000003", "0.30000000000000003"),
        (1, np.inf, "2", "2"),
        (-np.inf, np.inf, "0", "0"),
        # 0.7 lies in this gap, but equals the lower score once it is rounded to 32 bits.
        (float(np.float32(0.7)), 0.75, "0.72", "0.72"),
    ],
)
def test_the_threshold_is_the_shortest_decimal(low, high, higher, lower):
    for direction, labels, expected in ("higher", [0, 1], higher), ("lower", [1, 0], lower):
        curve = RocCurve.from_scores(labels, [low, high], direction=direction)
        threshold = Rule.parse("youden").threshold(curve)
        assert curve.counts_at(threshold).rates()["accuracy"] == 1
        assert threshold == Decimal(expected) or len(expected) > 17


def test_tiny_probabilities_stay_apart_for_the_other_class():
    path = table(label=[0, 0, 1, 1], p_1=[1e-30, 2e-30, 4e-30, 5e-30])
    outcome = analyse(path, Settings(positive="0", rule="youden")).outcome
    assert (outcome.counts.tp, outcome.counts.fp) == (2, 0)
    assert outcome.point.threshold == Decimal("0." + "9" * 29 + "7")


@pytest.mark.parametrize("size", [60, 6000])
def test_confident_logits_stay_apart(size):
    path = table(label="aabc", logit_a=[size + 3, size + 2, size, 0], logit_b=[0, 0, 1, 0], logit_c=[0, 0, 0, 9])
    outcome = analyse(path, Settings(positive="a", rule="youden")).outcome
    assert (outcome.evaluation.ranking.curve.auc, outcome.counts.tp, outcome.counts.fp) == (1, 2, 0)


@pytest.mark.parametrize(
    ("text", "number"), [("0,25", "0.25"), (" 85 %", "0.85"), ("−1e-3", "-0.001"), ("0.50", "0.50")]
)
def test_typed_numbers(text, number):
    assert str(typed_number(text)) == number


@pytest.mark.parametrize("text", ["", "abc", "nan", "inf", "1,000", "1e99999"])
def test_doubtful_numbers_are_refused(text):
    with pytest.raises(InputError, match=f"“{text}”"):
        typed_number(text)


@pytest.mark.parametrize("text", ["best", "fpr", "fpr:", "fpr:5", "fpr:-1", "youden:1"])
def test_bad_rules_are_refused(text):
    with pytest.raises(InputError, match="rule"):
        Rule.parse(text)
