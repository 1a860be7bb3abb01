"""What a report says, in order. The terminal, the HTML page and the PDF each set these blocks in their own way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...engine import Analysis, Folding, compare_models
from ...engine.base.formatting import UNDEFINED, counted, exact_percent, fraction, quoted
from ...engine.base.notices import Notice, prediction_differs
from ...engine.data.dataset import Dataset
from ...engine.details import Details
from ...engine.experiments import Experiment
from ...engine.folds.candidates import Candidate
from ...engine.metrics.many_classes import ONE_VS_ONE
from ...engine.metrics.rates import RATES
from ...engine.presentation.detail_tables import (
    SubgroupTextTable,
    comparison_table,
    confused_table,
    held_out_lines,
    interval_of,
    interval_text,
    level_table,
    pin_table,
    use_lines,
)
from ...engine.presentation.text_tables import ClassTextTable, FoldTextTable, TextTable, rate_text
from ...engine.results.operating_point import condition
from ...engine.results.outcome import Outcome
from ...engine.results.uncertainty.comparison import Comparison

_MOST_MATRIX_CLASSES = 20
_MOST_ROWS = 50
_SKIPPED_SHOWN = 10


@dataclass(frozen=True, eq=False)
class Report:
    analyses: Sequence[Analysis]  # one for each model
    experiments: Mapping[str, Experiment] = field(default_factory=dict)
    applied: str | None = None  # a sentence about the decisions on new scores
    example: str | None = None  # its name on the command line

    @property
    def first(self) -> Analysis:
        return self.analyses[0]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return compare_models(self.analyses)

    @property
    def notices(self) -> list[Notice]:
        """Each once, though several models may share it."""
        found = {notice.text: notice for analysis in self.analyses for notice in analysis.notices}
        differing = [
            prediction_differs(outcome.differing_rows, len(outcome.evaluation.dataset))
            for analysis in self.analyses
            if (outcome := analysis.outcome) and outcome.differing_rows
        ]
        return [*found.values(), *differing]


@dataclass(frozen=True)
class Title:
    """Pages show it as a heading, and the terminal as an empty line."""

    text: str
    level: int = 3


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[str]]  # the first is the header


Block = str | Title | Grid


def results(report: Report) -> Iterator[Block]:
    for analysis in report.analyses:
        yield from _model(analysis)
    if report.comparisons:
        yield from (Title("Comparison", 2), "Models compared on the same rows:")
        yield from _sheet(comparison_table(report.comparisons))
    for experiment in report.experiments.values():
        yield from (Title("Other splits"), experiment.summary)
    if report.applied:
        yield from (Title("New scores"), report.applied)


def source(dataset: Dataset, notices: Iterable[Notice]) -> Iterator[Block]:
    yield f"{dataset.name}: {dataset.summary}"
    yield f"Read as: {dataset.source.reading}"
    for notice in notices:
        fix = f" ({notice.fix.label}: {notice.fix.changes.as_options()})" if notice.fix else ""
        yield f"{'Warning' if notice.is_warning else 'Note'}: {notice.text}{fix}"
    if dataset.skipped.count > 1:
        yield "Left out:"
        yield from (f"  {where}: {reason}" for where, reason in dataset.skipped.first(_SKIPPED_SHOWN))
        if dataset.skipped.count > _SKIPPED_SHOWN:
            yield f"  … and {dataset.skipped.count - _SKIPPED_SHOWN:,} more, which the window lists"


def fold_balance(folding: Folding, compared: Sequence[Candidate] = ()) -> Iterator[Block]:
    classes, balance, names = folding.dataset.classes, folding.balance, folding.split.names
    shown = min(len(classes), _MOST_MATRIX_CLASSES)
    rows = [
        [name, *(f"{count:,}" for count in (train.sum(), test.sum(), *test[:shown]))]
        for name, train, test in zip(names[:_MOST_ROWS], balance.train, balance.test, strict=False)
    ]
    yield Title("Fold balance", 2)
    yield f"Split: {folding.split.description}. Imbalance {fraction(balance.imbalance)}. Test rows by class:"
    yield Grid([["Fold", "Train", "Test", *classes[:shown]], *rows])
    yield from [*_more(len(names) - len(rows), "folds"), *_more(len(classes) - shown, "classes")]
    ways = [
        [each.title, fraction(made.balance.imbalance), UNDEFINED if each.leaking is None else f"{each.leaking:,}"]
        for each in compared
        if (made := each.folding) is not None
    ]
    if ways:
        yield from (Title("Other ways"), Grid([["Split", "Imbalance", "Groups and copies on both sides"], *ways]))


def _more(count: int, plural: str) -> list[str]:
    return [f"  … and {count:,} more {plural}, which JSON and xlsx list"] if count > 0 else []


def _model(analysis: Analysis) -> Iterator[Block]:
    details = analysis.details
    outcome, evaluation = details.outcome, details.outcome.evaluation
    accuracy, rows = fraction(outcome.confusion().accuracy), counted(len(evaluation.dataset), "row")
    yield from (
        Title(evaluation.model.name, 2),
        f"Model {quoted(evaluation.model.name)}: accuracy {accuracy} on {rows}",
    )
    if evaluation.has_positive:
        yield from (Title("The operating point"), *_positive_class(details), *_further_tables(analysis))
    over = "" if details.resampler.units == "rows" else f", over {details.resampler.units}"
    header = ["Figure", "Value", f"{exact_percent(details.settings.confidence)} interval{over}"]
    telling = (each for each in details.figures.values() if not (evaluation.is_binary and each.metric is ONE_VS_ONE))
    figures = ([str(each.metric.title), fraction(each.value), interval_of(each)] for each in telling)
    yield from (Title("Summary"), Grid([header, *figures]), Title("Confusions"), *_confusion(outcome))
    yield from (Title("By class"), *_sheet(ClassTextTable(outcome), len(evaluation.classes)))
    if len(evaluation.split):
        yield from (Title("By fold"), f"{analysis.fold_meaning}.", *_sheet(FoldTextTable(outcome)))


def _positive_class(details: Details) -> Iterator[Block]:
    outcome = details.outcome
    ranking, counts, threshold = outcome.evaluation.ranking, outcome.counts, outcome.point.threshold
    yield f"Positive class: {quoted(outcome.evaluation.positive_name)}"
    if ranking is not None and threshold is not None:
        auc, precision = map(fraction, outcome.evaluation.areas.pooled[outcome.evaluation.positive])
        yield f"AUC {auc}, average precision {precision}"
        yield f"Threshold: {condition(ranking.score, threshold)} ({outcome.point.rule_title})"
    yield details.sentence
    yield f"TP {counts.tp:,}   FP {counts.fp:,}   TN {counts.tn:,}   FN {counts.fn:,}"
    yield Grid(
        [
            ["", *(str(rate.title) for rate in RATES)],
            ["Value", *(rate_text(rate, counts) for rate in RATES)],
            ["Interval", *(interval_text(rate, counts, details.rate_intervals[rate.key]) for rate in RATES)],
        ]
    )
    yield from use_lines(outcome, details.settings.prevalence)
    if details.held_out is not None:
        heading, *lines = held_out_lines(details.held_out)
        yield f"{heading} {'; '.join(lines)}"


def _further_tables(analysis: Analysis) -> Iterator[Block]:
    details = analysis.details
    if analysis.pins:
        yield from (Title("Pinned points"), *_sheet(pin_table(details.outcome, analysis.pins, analysis.settings)))
    if details.levels:
        yield from (Title("TPR at FPR"), *_sheet(level_table(details.levels)))
    if (subgroups := details.subgroups) is not None:
        sheet = SubgroupTextTable(subgroups, details.outcome, subgroups.intervals(details.outcome, details.resampler))
        yield from (Title("Subgroups"), *_sheet(sheet, sheet.row_count))


def _confusion(outcome: Outcome) -> Iterator[Block]:
    classes, confusion = outcome.evaluation.classes, outcome.confusion()
    if len(classes) <= _MOST_MATRIX_CLASSES:
        yield "Confusion matrix (rows are actual classes, columns are predicted):"
        rows = zip(classes, confusion.dense().tolist(), strict=True)
        yield Grid([["", *classes], *([name, *(f"{count:,}" for count in row)] for name, row in rows)])
    if len(classes) > 2 and confusion.accuracy < 1:
        whole = " (--json has the whole matrix)" if len(classes) > _MOST_MATRIX_CLASSES else ""
        yield from [f"The commonest errors{whole}:", *_sheet(confused_table(outcome))]


def _sheet(sheet: TextTable, most_rows: int = _MOST_ROWS) -> Iterator[Block]:
    hidden = max(sheet.row_count - sheet.summary_rows - most_rows, 0)
    rows = [*range(sheet.summary_rows, sheet.row_count - hidden), *range(sheet.summary_rows)]
    cells = [[sheet.text(row, column) for column in range(len(sheet.titles))] for row in rows]
    yield Grid([sheet.titles, *cells])
    yield from _more(hidden, "rows")
    for column, metric in enumerate(sheet.metrics):
        if metric is not None and any(row[column] == UNDEFINED for row in cells):
            yield f"  {UNDEFINED} {metric.title} is undefined: {metric.undefined_when}."
