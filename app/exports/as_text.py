"""Results as tables for a terminal."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ...engine import Analysis, Folding, compare_models
from ...engine.dataset import Dataset
from ...engine.detail_sheets import (
    SubgroupSheet,
    comparison_sheet,
    confused_sheet,
    held_out_lines,
    interval_of,
    interval_text,
    level_sheet,
    pin_sheet,
    use_lines,
)
from ...engine.details import Details
from ...engine.display import UNDEFINED, counted, exact_percent, fraction, quoted
from ...engine.folds.comparison import Candidate
from ...engine.metrics.rates import RATES
from ...engine.notices import Notice
from ...engine.outcome import Outcome
from ...engine.sheets import ClassSheet, FoldSheet, Sheet, rate_text
from ...engine.thresholds.point import condition
from .notices import report_notices

_MOST_MATRIX_CLASSES = 20
_MOST_ROWS = 50
_SKIPPED_SHOWN = 10


def printable(text: str) -> str:
    """Users' text must not steer the terminal."""
    return "".join(ascii(each)[1:-1] if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)


def report(analyses: Sequence[Analysis], closing: Sequence[str] = ()) -> str:
    lines = list(_source(analyses[0].dataset, report_notices(analyses)))
    for analysis in analyses:
        lines += _model(analysis)
    if comparisons := compare_models(analyses):
        lines += ["", "Models compared on the same rows:", *_sheet(comparison_sheet(comparisons), _MOST_ROWS)]
    return "\n".join(map(printable, lines + [line for text in closing for line in ("", text)]))


def split(folding: Folding, compared: Sequence[Candidate] = ()) -> str:
    dataset, balance, names = folding.dataset, folding.balance, folding.split.names
    shown = min(len(dataset.classes), _MOST_MATRIX_CLASSES)
    rows = [
        [name, *(f"{count:,}" for count in (train.sum(), test.sum(), *test[:shown]))]
        for name, train, test in zip(names[:_MOST_ROWS], balance.train, balance.test, strict=False)
    ]
    lines = [
        *_source(dataset, dataset.all_notices + folding.notices),
        "",
        f"Split: {folding.split.description}. Imbalance {fraction(balance.imbalance)}. Test rows by class:",
        *_aligned([["Fold", "Train", "Test", *dataset.classes[:shown]], *rows]),
        *_more(len(names) - len(rows), "folds"),
        *_more(len(dataset.classes) - shown, "classes"),
    ]
    if compared:
        ways = [
            [each.title, fraction(made.balance.imbalance), UNDEFINED if each.leaking is None else f"{each.leaking:,}"]
            for each in compared
            if (made := each.folding) is not None
        ]
        lines += ["", *_aligned([["Split", "Imbalance", "Groups and copies on both sides"], *ways])]
    return "\n".join(map(printable, lines))


def _more(count: int, plural: str) -> list[str]:
    return [f"  … and {count:,} more {plural}, which --json lists"] if count > 0 else []


def _source(dataset: Dataset, notices: Iterable[Notice]) -> Iterator[str]:
    yield f"{dataset.name}: {dataset.summary}"
    yield f"Read as: {dataset.source.reading}"
    for notice in notices:
        mend = f" ({notice.mend.label}: {notice.mend.option})" if notice.mend else ""
        yield f"{'Warning' if notice.is_warning else 'Note'}: {notice.text}{mend}"
    if dataset.skipped.count > 1:
        yield "Left out:"
        yield from (f"  {where}: {reason}" for where, reason in dataset.skipped.first(_SKIPPED_SHOWN))
        if dataset.skipped.count > _SKIPPED_SHOWN:
            yield f"  … and {dataset.skipped.count - _SKIPPED_SHOWN:,} more, which the window lists"


def _model(analysis: Analysis) -> Iterator[str]:
    details = analysis.details
    outcome, evaluation = details.outcome, details.outcome.evaluation
    accuracy, rows = fraction(outcome.confusion().accuracy), counted(len(evaluation.dataset), "row")
    yield from ["", f"Model {quoted(evaluation.model.name)}: accuracy {accuracy} on {rows}"]
    if evaluation.has_positive:
        yield from ["", *_positive_class(details), *_further_tables(analysis)]
    figures = ([each.metric.title, fraction(each.value), interval_of(each)] for each in details.figures.values())
    yield from ["", *_aligned([["Figure", "Value", _interval_title(details)], *figures])]
    yield from ["", *_confusion(outcome), "", *_sheet(ClassSheet(outcome), len(evaluation.classes))]
    if len(evaluation.split):
        yield from ["", f"{analysis.fold_meaning}.", *_sheet(FoldSheet(outcome), _MOST_ROWS)]


def _interval_title(details: Details) -> str:
    over = "" if details.resampler.units == "rows" else f", over {details.resampler.units}"
    return f"{exact_percent(details.settings.confidence)} interval{over}"


def _positive_class(details: Details) -> Iterator[str]:
    outcome = details.outcome
    ranking, counts, threshold = outcome.evaluation.ranking, outcome.counts, outcome.point.threshold
    yield f"Positive class: {quoted(outcome.evaluation.positive_name)}"
    if ranking is not None and threshold is not None:
        auc, precision = map(fraction, outcome.evaluation.areas.pooled[outcome.evaluation.positive])
        yield f"AUC {auc}, average precision {precision}"
        yield f"Threshold: {condition(ranking.score, threshold)} ({outcome.point.rule_title})"
    yield details.sentence
    yield f"TP {counts.tp:,}   FP {counts.fp:,}   TN {counts.tn:,}   FN {counts.fn:,}"
    yield from _aligned(
        [
            ["", *(rate.title for rate in RATES)],
            ["Value", *(rate_text(rate, counts) for rate in RATES)],
            ["Interval", *(interval_text(rate, counts, details.rate_intervals[rate.key]) for rate in RATES)],
        ]
    )
    yield from use_lines(outcome, details.settings.prevalence)
    if details.held_out is not None:
        heading, *lines = held_out_lines(details.held_out)
        yield f"{heading} {'; '.join(lines)}"


def _further_tables(analysis: Analysis) -> Iterator[str]:
    details = analysis.details
    if analysis.pins:
        yield from ["", *_sheet(pin_sheet(details.outcome, analysis.pins, analysis.settings), _MOST_ROWS)]
    if details.levels:
        yield from ["", *_sheet(level_sheet(details.levels), _MOST_ROWS)]
    if (subgroups := details.subgroups) is not None:
        intervals = subgroups.intervals(details.outcome, details.resampler)
        yield from ["", *_sheet(SubgroupSheet(subgroups, details.outcome, intervals), len(subgroups.names))]


def _confusion(outcome: Outcome) -> Iterator[str]:
    classes, confusion = outcome.evaluation.classes, outcome.confusion()
    if len(classes) <= _MOST_MATRIX_CLASSES:
        yield "Confusion matrix (rows are actual classes, columns are predicted):"
        rows = zip(classes, confusion.dense().tolist(), strict=True)
        yield from _aligned([["", *classes], *([name, *(f"{count:,}" for count in row)] for name, row in rows)])
    if len(classes) > 2 and confusion.accuracy < 1:
        whole = " (--json has the whole matrix)" if len(classes) > _MOST_MATRIX_CLASSES else ""
        yield f"The commonest errors{whole}:"
        yield from _sheet(confused_sheet(outcome), _MOST_ROWS)


def _sheet(sheet: Sheet, most_rows: int) -> Iterator[str]:
    hidden = max(sheet.row_count - sheet.summary_rows - most_rows, 0)
    rows = [*range(sheet.summary_rows, sheet.row_count - hidden), *range(sheet.summary_rows)]
    cells = [[sheet.text(row, column) for column in range(len(sheet.titles))] for row in rows]
    yield from _aligned([sheet.titles, *cells])
    yield from _more(hidden, "rows")
    for column, metric in enumerate(sheet.metrics):
        if metric is not None and any(row[column] == UNDEFINED for row in cells):
            yield f"  {UNDEFINED} {metric.title} is undefined: {metric.undefined_when}."


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column to the left, the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        padded = (" " * (width - _width(cell)) + cell for cell, width in zip(others, widths[1:], strict=True))
        yield "  ".join(["", first + " " * (widths[0] - _width(first)), *padded]).rstrip()
