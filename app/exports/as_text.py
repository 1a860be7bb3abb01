"""Results as tables for a terminal."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...engine import Analysis, Folding
from ...engine.dataset import Dataset
from ...engine.display import UNDEFINED, counted, fraction, quoted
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


def report(analyses: Sequence[Analysis]) -> str:
    lines = list(_source(analyses[0].dataset, report_notices(analyses)))
    for analysis in analyses:
        if analysis.outcome is not None:
            lines += _model(analysis.outcome, analysis.fold_meaning)
    return "\n".join(map(printable, lines))


def split(folding: Folding) -> str:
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


def _model(outcome: Outcome, fold_meaning: str) -> Iterator[str]:
    evaluation = outcome.evaluation
    accuracy, rows = fraction(outcome.confusion().accuracy), counted(len(evaluation.dataset), "row")
    yield from ["", f"Model {quoted(evaluation.model.name)}: accuracy {accuracy} on {rows}"]
    if evaluation.has_positive:
        yield from ["", *_positive_class(outcome)]
    yield from ["", *_confusion(outcome), "", *_sheet(ClassSheet(outcome), len(evaluation.classes))]
    if len(evaluation.split):
        yield from ["", f"{fold_meaning}.", *_sheet(FoldSheet(outcome), _MOST_ROWS)]


def _positive_class(outcome: Outcome) -> Iterator[str]:
    ranking, counts, threshold = outcome.evaluation.ranking, outcome.counts, outcome.point.threshold
    yield f"Positive class: {quoted(outcome.evaluation.positive_name)}"
    if ranking is not None and threshold is not None:
        auc, precision = map(fraction, outcome.evaluation.areas.pooled[outcome.evaluation.positive])
        yield f"AUC {auc}, average precision {precision}"
        yield f"Threshold: {condition(ranking.score, threshold)} ({outcome.point.rule_title})"
    yield f"TP {counts.tp:,}   FP {counts.fp:,}   TN {counts.tn:,}   FN {counts.fn:,}"
    yield from _aligned([[rate.title for rate in RATES], [rate_text(rate, counts) for rate in RATES]])


def _confusion(outcome: Outcome) -> Iterator[str]:
    classes, confusion = outcome.evaluation.classes, outcome.confusion()
    if len(classes) <= _MOST_MATRIX_CLASSES:
        yield "Confusion matrix (rows are actual classes, columns are predicted):"
        rows = zip(classes, confusion.dense().tolist(), strict=True)
        yield from _aligned([["", *classes], *([name, *(f"{count:,}" for count in row)] for name, row in rows)])
        return
    errors = np.flatnonzero(confusion.actual != confusion.predicted)
    worst = errors[np.argsort(-confusion.counts[errors], kind="stable")[:_MOST_MATRIX_CLASSES]]
    yield "The commonest errors (--json has the whole matrix):"
    cells = zip(confusion.actual[worst], confusion.predicted[worst], confusion.counts[worst], strict=True)
    yield from _aligned([["Actual", "Predicted", "Rows"], *([classes[a], classes[p], f"{n:,}"] for a, p, n in cells)])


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
