"""The further tables of a result as text, for the window and the terminal alike."""

import math
from collections.abc import Sequence

from ..base.formatting import PENDING, UNDEFINED, decimal_text, exact_percent, fraction, percent, span
from ..base.settings import Settings
from ..metrics.many_classes import MICRO_AUC, ONE_VS_ONE, most_confused
from ..metrics.rates import (
    ACCURACY,
    AUC,
    AVERAGE_PRECISION,
    FPR,
    PRECISION,
    TPR,
    Counts,
    Metric,
    Rate,
    expected_cost,
    precision_at,
)
from ..results.estimates import Estimate
from ..results.fpr_levels import FprLevel
from ..results.held_out import MOST_FOLDS, HeldOut
from ..results.operating_point import condition
from ..results.outcome import Outcome
from ..results.subgroups import SUBGROUP_RATES, SubgroupIntervals, Subgroups
from ..results.uncertainty.comparison import Comparison
from ..results.uncertainty.resampling import Interval
from ..thresholds.rules import Rule
from .text_tables import TextTable, rate_text

MOST_CONFUSED = 20
_POINT_RATES = TPR, FPR, PRECISION, ACCURACY


class FixedTable(TextTable):
    """A small table whose text is made at once."""

    summary_rows = 0

    def __init__(self, columns: Sequence[str | Metric], rows: Sequence[Sequence[str]]) -> None:
        self.titles = [each if isinstance(each, str) else str(each.title) for each in columns]
        self.metrics = [None if isinstance(each, str) else each for each in columns]
        self.row_count, self._rows = len(rows), rows

    def text(self, row: int, column: int) -> str:
        return self._rows[row][column]


def interval_text(rate: Rate, counts: Counts[int], interval: Interval | None) -> str:
    """No errors is never shown as a range from 0 to 0."""
    count, total = rate.terms(counts)
    if rate.is_share and total and count in (0, total):
        return f"{'all' if count else 'none in'} {total:,}"
    return span(interval, percent if rate.is_share else fraction).removesuffix(" %")


def interval_of(figure: Estimate) -> str:
    return "not given" if figure.metric in (ONE_VS_ONE, MICRO_AUC) else span(figure.interval)


def estimate_table(figures: Sequence[Estimate], confidence: float) -> FixedTable:
    rows = [
        ["Value", *(fraction(figure.value) for figure in figures)],
        [f"{exact_percent(confidence)} interval", *(interval_of(figure) for figure in figures)],
    ]
    return FixedTable(["", *(figure.metric for figure in figures)], rows)


def level_table(levels: Sequence[FprLevel]) -> FixedTable:
    rows = [
        [
            exact_percent(level.fpr),
            rate_text(TPR, level.counts),
            _over_folds(level.fold_mean, level.fold_sd),
            decimal_text(level.threshold)
            if level.threshold.is_finite()
            else f"accept {'all' if level.counts.tp else 'nothing'}",
            f"{level.counts.fp:,} of {level.counts.negatives:,}",
            "yes" if level.is_supported else f"⚠ needs {level.negatives_needed:,}",
        ]
        for level in levels
    ]
    return FixedTable(
        ["FPR at most", TPR, "Mean ROC of folds", "Threshold", "False positives", "Enough negatives"], rows
    )


def _over_folds(mean: float, sd: float) -> str:
    return percent(mean) if math.isnan(sd) else f"{percent(mean).removesuffix(' %')} ± {percent(sd)}"


def held_out_lines(held_out: HeldOut | None) -> list[str]:
    """The first line is the heading."""
    if held_out is None:
        return ["Nothing is held out:", f"that takes from 2 to {MOST_FOLDS:,} folds."]
    if held_out.apparent is not None:
        rates = (f"{rate.title} {rate_text(rate, held_out.apparent)}" for rate in (TPR, FPR))
        return ["Chosen on validation rows, where:", ", ".join(rates), "The figures above are for the test rows."]
    folds, tpr, fpr = len(held_out.thresholds), held_out.rates[TPR.key], held_out.rates[FPR.key]
    lines = [f"Held out, mean of {folds:,} folds:" if folds > 1 else "Held out:"]
    for each in tpr, fpr:
        covered = "" if each.folds == folds else f" ({each.folds:,} of {folds:,})"
        lines.append(f"{each.metric.title} {_over_folds(each.mean, each.sd)}{covered}")
    chosen = [threshold for threshold in held_out.thresholds if threshold is not None]
    if finite := [threshold for threshold in chosen if threshold.is_finite()]:
        ends = dict.fromkeys(map(decimal_text, (min(finite), max(finite))))
        covered = "" if len(finite) == folds else f" ({len(finite):,} of {folds:,})"
        lines.append(f"Threshold {' to '.join(ends)}{covered}")
    elif not chosen:
        lines.append("The other folds never meet the rule.")
    return lines


def per_fold_lines(outcome: Outcome) -> list[str]:
    """What stands in for the held-out result when no rule chose the threshold."""
    folds = len(outcome.evaluation.split)
    if folds < 2:
        return []
    spreads = outcome.spreads[TPR.key], outcome.spreads[FPR.key]
    rates = (
        f"{rate.title} {_over_folds(each.mean, each.sd)}"
        + ("" if each.folds == folds else f" ({each.folds:,} of {folds:,})")
        for rate, each in zip((TPR, FPR), spreads, strict=True)
    )
    return [f"At this threshold, over {folds:,} folds:", *rates]


def _point_cells(outcome: Outcome) -> list[str]:
    ranking, threshold = outcome.evaluation.ranking, outcome.point.threshold
    accepted = "as predicted" if ranking is None or threshold is None else condition(ranking.score, threshold)
    return [accepted, *(rate_text(rate, outcome.counts) for rate in _POINT_RATES)]


def pin_table(current: Outcome, pins: Sequence[Outcome | str], settings: Settings) -> FixedTable:
    """The point in force, then the pins. A pin is the reason in words when its rule cannot be met."""
    rows = []
    for number, pin in enumerate([current, *pins]):
        name = f"Pin {number}" if number else "Now"
        if isinstance(pin, str):
            rows.append([name, settings.pins[number - 1], "cannot be met", *[UNDEFINED] * 7])
            continue
        in_use = percent(float(precision_at(pin.counts, settings.prevalence)))
        rows.append(
            [name, pin.point.rule_title, *_point_cells(pin), f"{pin.counts.fp:,}", f"{pin.counts.fn:,}", in_use]
        )
    columns: list[str | Metric] = ["Point", "Rule", "Accept when", *_POINT_RATES, "FP", "FN"]
    return FixedTable(columns + (["Precision in use"] if settings.prevalence else []), rows)


def model_table(
    outcomes: Sequence[Outcome], intervals: Sequence[Interval | None], tests: Sequence[Comparison] | None
) -> FixedTable:
    """Each model at its own threshold. `tests` are of the later ones against the first."""
    rows = []
    for index, (outcome, interval) in enumerate(zip(outcomes, intervals, strict=True)):
        evaluation = outcome.evaluation
        auc, precision = map(fraction, evaluation.areas.pooled[evaluation.positive].tolist())
        verdict = [PENDING * bool(index)] * 3
        if tests and index:
            test = tests[index - 1]
            verdict = [
                f"{'+' * (test.difference > 0)}{fraction(test.difference)} {test.figure}",
                p_text(test.p),
                test.test,
            ]
        cells = ["cannot meet the rule", *[UNDEFINED] * 4] if outcome.point.is_unmet else _point_cells(outcome)
        rows.append([evaluation.model.name, _with_interval(auc, span(interval)), precision, *cells, *verdict])
    return FixedTable(["Model", AUC, AVERAGE_PRECISION, "Accept when", *_POINT_RATES, "Difference", "p", "Test"], rows)


def _with_interval(value: str, within: str) -> str:
    return value if UNDEFINED in (value, within) else f"{value} ({within})"


def p_text(p: float) -> str:
    return UNDEFINED if math.isnan(p) else "< 0.0001" if p < 1e-4 else f"{p:.2g}"


def comparison_table(comparisons: Sequence[Comparison]) -> FixedTable:
    rows = [
        [f"{each.a} − {each.b}", each.figure, fraction(each.difference), fraction(each.z), p_text(each.p), each.test]
        for each in comparisons
    ]
    return FixedTable(["Models", "Figure", "Difference", "z", "p", "Test"], rows)


class SubgroupTextTable(TextTable):
    summary_rows = 0

    def __init__(self, subgroups: Subgroups, outcome: Outcome, intervals: SubgroupIntervals | None) -> None:
        super().__init__(subgroups.column, [*SUBGROUP_RATES, AUC], len(subgroups.names))
        self._subgroups, self._counts, self._intervals = subgroups, subgroups.counts(outcome), intervals

    def text(self, row: int, column: int) -> str:
        counts = self._counts.at(row)
        if column < 2:
            return f"{counts.positives + counts.negatives:,}" if column else self._subgroups.names[row]
        if not isinstance(rate := self.metrics[column], Rate):
            return fraction(float(self._subgroups.aucs[row]))
        interval = self._intervals(row, rate) if self._intervals else None
        return _with_interval(rate_text(rate, counts), interval_text(rate, counts, interval))


def confused_table(outcome: Outcome) -> FixedTable:
    classes, confusion = outcome.evaluation.classes, outcome.confusion()
    rows = [
        [classes[actual], classes[predicted], f"{count:,}", percent(count / int(confusion.row_totals[actual]))]
        for actual, predicted, count in most_confused(confusion, MOST_CONFUSED)
    ]
    return FixedTable(["Actual", "Predicted", "Rows", "Share of the actual class"], rows)


def use_lines(outcome: Outcome, prevalence: float | None) -> list[str]:
    """What the point means at the prevalence in use, and what it costs."""
    rule, counts, lines = outcome.point.rule, outcome.counts, []
    if prevalence is not None:
        lines.append(
            f"Precision at {exact_percent(prevalence)} prevalence: {percent(float(precision_at(counts, prevalence)))}"
        )
    if isinstance(rule, Rule) and rule.costs:
        lines.append(f"Expected cost of a row: {fraction(expected_cost(counts, *rule.costs, prevalence))}")
    return lines
