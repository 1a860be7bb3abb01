"""The tables under the plots. Each is offered where it applies, and worked out only while it is in view."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QColor

from ...engine.base.formatting import percent
from ...engine.base.lazy import Pending
from ...engine.presentation.detail_tables import confused_table, estimate_table, level_table, model_table, pin_table
from ...engine.presentation.text_tables import ClassTextTable, FoldTextTable, TextTable
from ...engine.results.estimates import Estimate, matrix_estimates
from ...engine.results.uncertainty.resampling import Interval
from ..common.view_input import ViewInput
from ..curves.curve_layers import model_colour


@dataclass(frozen=True)
class TabContent:
    sheet: TextTable | None  # None while it is on its way
    caption: str = ""
    marked: int | None = None
    colour_of: Callable[[str], QColor] | None = None


@dataclass(frozen=True)
class Tab:
    name: str
    title: str
    content: Callable[[ViewInput], TabContent]
    applies: Callable[[ViewInput], bool] = lambda shown: True


def _by_class(shown: ViewInput) -> TabContent:
    evaluation, rows = shown.outcome.evaluation, shown.fold_title if shown.fold_outcome else "Pooled"
    basis = "by predicted class" if evaluation.decisions else "at the threshold"
    caption = f"{rows}, {basis}: accuracy {percent(shown.in_focus.confusion().accuracy)}"
    return TabContent(ClassTextTable(shown.in_focus), caption, evaluation.positive, shown.colours.__getitem__)


def _by_fold(shown: ViewInput) -> TabContent:
    return TabContent(FoldTextTable(shown.outcome), f"Split: {shown.outcome.evaluation.split.description}", shown.fold)


def _summary(shown: ViewInput) -> TabContent:
    figures = shown.ask(lambda details: details.curve_estimates)
    if isinstance(figures, Pending):
        return TabContent(None)
    if shown.outcome.evaluation.is_binary:
        figures = figures + _matrix_estimates(shown)
    return TabContent(estimate_table(figures, shown.settings.confidence), f"Pooled; {shown.about_intervals}")


def _matrix_estimates(shown: ViewInput) -> list[Estimate]:
    """Without their intervals until those are there."""
    return shown.ask(lambda details: details.matrix_estimates) or matrix_estimates(shown.outcome, None)


def _all_classes(shown: ViewInput) -> TabContent:
    ranked = shown.ask(lambda details: details.ranking_estimates) or []
    figures = _matrix_estimates(shown) + ranked
    caption = f"Pooled; {shown.about_intervals}" if ranked else "Ranking every class…"
    return TabContent(estimate_table(figures, shown.settings.confidence), caption)


def _levels(shown: ViewInput) -> TabContent:
    levels = shown.ask(lambda details: details.levels)
    return TabContent(None if isinstance(levels, Pending) else level_table(levels), "Click a row to use its limit")


def _pinned(shown: ViewInput) -> TabContent:
    return TabContent(pin_table(shown.outcome, shown.analysis.pins, shown.settings), "Click a pin to return to it", 0)


def _compare(shown: ViewInput) -> TabContent:
    others = shown.ask(lambda details: details.other_outcomes)
    if isinstance(others, Pending):
        return TabContent(None)
    own_interval = shown.ask(lambda details: details.auc_interval) or None
    waiting: list[Interval | None] = [None] * len(others)
    other_intervals = shown.ask(lambda details: details.other_auc_intervals) or waiting
    comparisons = shown.ask(lambda details: details.comparisons) or None
    sheet = model_table([shown.outcome, *others], [own_interval, *other_intervals], comparisons)
    return TabContent(sheet, "Each against the first; click one to show it", 0, lambda name: model_colour(shown, name))


def _has_curve(shown: ViewInput) -> bool:
    ranking = shown.outcome.evaluation.ranking
    return ranking is not None and ranking.rule_curve.has_both_classes


def _has_many_classes(shown: ViewInput) -> bool:
    return not shown.outcome.evaluation.is_binary


BY_CLASS = Tab("class_table", "Metrics by class", _by_class)
BY_FOLD = Tab("fold_table", "Results by fold", _by_fold)
SUMMARY = Tab("summary_table", "Summary", _summary, lambda shown: _has_curve(shown) or not _has_many_classes(shown))
LEVELS = Tab("level_table", "TPR at FPR", _levels, _has_curve)
ALL_CLASSES = Tab("all_classes_table", "All classes", _all_classes, _has_many_classes)
CONFUSED = Tab(
    "confused_table",
    "Most confused",
    lambda shown: TabContent(confused_table(shown.outcome), "Click a row to list its samples"),
    _has_many_classes,
)
COMPARE = Tab("model_table", "Compare", _compare, lambda shown: len(shown.analysis.scored.models) > 1)
PINNED = Tab("pin_table", "Pinned", _pinned, lambda shown: bool(shown.settings.pins))
TABS = BY_CLASS, BY_FOLD, SUMMARY, LEVELS, ALL_CLASSES, CONFUSED, COMPARE, PINNED
