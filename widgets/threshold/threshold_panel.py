"""The rule, the threshold, and what it gives."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy, QToolTip

from ...engine import InputError, Rule, Settings
from ...engine.base.formatting import PENDING, counted, decimal_text, quoted
from ...engine.base.lazy import Pending
from ...engine.base.typed_numbers import typed_number
from ...engine.presentation.detail_tables import held_out_lines, per_fold_lines, use_lines
from ...engine.presentation.sentence import sentence
from ...engine.results.operating_point import comparison_sign, condition, condition_as_code
from ...engine.results.outcome import Outcome
from ..common import theme
from ..common.steady_text import SteadyText
from ..common.view_input import ViewInput
from ..matrices.confusion_grid import against_rest, cell_against_rest
from ..matrices.matrix_cells import Units
from ..matrices.matrix_view import MatrixView
from .rate_list import RateList
from .rule_box import RuleBox


class ThresholdPanel(theme.Card):
    threshold_chosen = Signal(object)
    cell_chosen = Signal(object)  # a Cell
    refused = Signal(object)  # an InputError

    def __init__(self) -> None:
        pin = theme.tool_button("Pin", "Keep this point, to compare others with it under Pinned.")
        copy = theme.tool_button("Copy", "Copy the threshold with its comparison.")
        super().__init__("Threshold", pin, copy)
        self.pin, self.copy, self.rules, self.field, self.rates = pin, copy, RuleBox(), QLineEdit(), RateList()
        self.sentence, self.remarks = SteadyText("The point in words", theme.INK), SteadyText("How sure", theme.MUTED)
        self.matrix = MatrixView("The positive class against the rest")
        self._condition, self._comparison = theme.label(wraps=True), theme.label("", "heading")
        self._outcome: Outcome | None = None
        pin.setCheckable(True)
        self.field.setObjectName("threshold_field")
        self.field.setAccessibleName("Threshold")
        for label in self.heading, self._condition:
            label.setSizePolicy(QSizePolicy.Policy.Ignored, label.sizePolicy().verticalPolicy())
        self.matrix.setMaximumHeight(10 * self.fontMetrics().height())
        self.body.addWidget(self.rules)
        self.body.addWidget(self._condition)
        self.body.addLayout(theme.row((self._comparison, 0), (self.field, 1)))
        for widget in self.sentence, self.rates, self.remarks, self.matrix:
            self.body.addWidget(widget)

        copy.clicked.connect(self._copy)
        self.field.editingFinished.connect(self._type_threshold)
        self.rules.refused.connect(self.refused)
        self.rules.hand_chosen.connect(self._keep_threshold)
        self.matrix.cell_clicked.connect(lambda row, column: self.cell_chosen.emit(cell_against_rest(row, column)))

    def show_result(self, shown: ViewInput | None) -> None:
        earlier, outcome = self._outcome, shown.outcome if shown else None
        self._outcome = outcome
        is_new = earlier is None or outcome is None or earlier.evaluation is not outcome.evaluation
        if is_new:
            self._show_scores(outcome)
        self.rules.show_point(outcome.point if outcome else None, shown.settings if shown else Settings())
        self._show_threshold()
        self.heading.setText(f"In {shown.fold_title}" if shown and shown.fold_outcome else "Threshold")
        may_shrink = is_new or earlier is None or outcome is None or isinstance(outcome.point.rule, Rule)
        self.sentence.show_text(sentence(shown.in_focus) if shown else "", may_shrink=may_shrink)
        self.remarks.show_text("\n".join(_remarks(shown)) if shown else "", may_shrink=may_shrink)
        if shown is None:
            self.rates.show_rates(None, None, "")
            return
        self.pin.setChecked(shown.outcome.point.as_pin in shown.settings.pins)
        fold = shown.fold if shown.fold_outcome else None
        intervals = shown.ask(
            lambda details: details.rate_intervals if fold is None else details.fold_rate_intervals(fold)
        )
        self.rates.show_rates(shown.in_focus.counts, intervals or None, shown.about_intervals)
        if not shown.outcome.evaluation.is_binary:
            self.matrix.show_matrix(*against_rest(shown, Units.COUNTS, shown.fold), shown.colours)

    def _show_scores(self, outcome: Outcome | None) -> None:
        ranking = outcome.evaluation.ranking if outcome else None
        self.rules.show_scores(ranking)
        self.field.setModified(False)
        for widget in self.field, self.pin, self.copy:
            widget.setEnabled(ranking is not None)
        self.matrix.setVisible(outcome is not None and not outcome.evaluation.is_binary)
        name = quoted(outcome.evaluation.positive_name) if outcome else ""
        when = f" when {ranking.score.name[:60]}" if ranking else " as the file does"
        self._comparison.setText(comparison_sign(ranking.score) if ranking else "")
        self._condition.setText(f"Predict {name}{when}" if outcome else "No scores yet")

    def _show_threshold(self) -> None:
        if self._outcome is None:
            self.field.clear()
            return
        ranking, threshold = self._outcome.evaluation.ranking, self._outcome.point.threshold
        if ranking is None or threshold is None:
            self.field.setText("no scores")
        elif not self.field.isModified():  # otherwise the user is typing
            self.field.setText(
                decimal_text(threshold) if threshold.is_finite() else condition(ranking.score, threshold)
            )

    def _copy(self) -> None:
        self._type_threshold()  # a tool button takes no focus, so what was typed may not have been entered
        if (outcome := self._outcome) and outcome.evaluation.ranking and outcome.point.threshold is not None:
            text = condition_as_code(outcome.evaluation.ranking.score, outcome.point.threshold)
            QApplication.clipboard().setText(text)
            QToolTip.showText(self.copy.mapToGlobal(QPoint()), theme.tooltip(f"Copied: {text}"), self.copy)

    def _keep_threshold(self) -> None:
        if self._outcome is not None:
            self.threshold_chosen.emit(self._outcome.point.threshold)

    def _type_threshold(self) -> None:
        if not self.field.isModified():
            return
        self.field.setModified(False)
        try:
            self.threshold_chosen.emit(typed_number(self.field.text()))
        except InputError as error:
            self.refused.emit(error)
            self._show_threshold()


def _remarks(shown: ViewInput) -> list[str]:
    outcome, ranking = shown.outcome, shown.outcome.evaluation.ranking
    lines = use_lines(shown.in_focus, shown.settings.prevalence)
    if not isinstance(outcome.point.rule, Rule):
        lines += per_fold_lines(outcome) if ranking else []
    elif isinstance(held_out := shown.ask(lambda details: details.held_out), Pending):
        lines.append(f"Held out{PENDING}")
    else:
        lines += held_out_lines(held_out)
    if ranking is not None and ranking.against_own_labels is not None:
        lines.append(f"The file's own prediction differs in {counted(outcome.differing_rows, 'row')}.")
    return lines
