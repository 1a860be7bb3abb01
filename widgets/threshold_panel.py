"""The rule, the threshold, and the rates that it gives."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from ..engine import InputError, Rule
from ..engine.display import UNDEFINED, counted, decimal_text, quoted
from ..engine.metrics.rates import FPR, RATES, TPR
from ..engine.outcome import Outcome
from ..engine.sheets import rate_text
from ..engine.thresholds.point import DEFAULT, FIXED, REASON_TITLES, comparison_sign, condition
from ..engine.thresholds.rules import RULES
from ..engine.thresholds.typed import typed_number
from . import theme
from .confusion_grid import against_rest
from .matrix_cells import Units
from .matrix_view import MatrixView
from .shown import Shown


class ThresholdPanel(theme.Card):
    threshold_chosen = Signal(object)
    rule_chosen = Signal(object)  # a rule's text, or None for the default
    refused = Signal(object)  # an InputError

    def __init__(self) -> None:
        super().__init__("Threshold")
        self.rule, self.limit, self.field = QComboBox(), QLineEdit(), QLineEdit()
        self.field.setObjectName("threshold_field")
        self.rule.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for widget, name in (self.rule, "Rule"), (self.limit, "Limit, in percent"), (self.field, "Threshold"):
            widget.setAccessibleName(name)
        self._condition = theme.label(wraps=True)
        self._condition.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._comparison, self.sentence = theme.label("", "heading"), theme.label("", "muted", wraps=True)
        self.sentence.setContentsMargins(0, 6, 0, 0)
        self.rates = {rate.key: theme.label() for rate in RATES}
        self.differing = theme.label("", "muted", wraps=True)
        self.matrix = MatrixView("The positive class against the rest")
        self._outcome: Outcome | None = None

        self._limit_box = QWidget()
        limit_row = QHBoxLayout(self._limit_box)
        limit_row.setContentsMargins(0, 0, 0, 0)
        limit_row.addWidget(self.limit)
        limit_row.addWidget(theme.label("%"))
        self.limit.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00001") + 8)
        rule_row = QHBoxLayout()
        rule_row.addWidget(self.rule, 1)
        rule_row.addWidget(self._limit_box)
        self.body.addLayout(rule_row)
        self.body.addWidget(self._condition)
        field_row = QHBoxLayout()
        field_row.addWidget(self._comparison)
        field_row.addWidget(self.field, 1)
        self.body.addLayout(field_row)
        self.body.addSpacing(4)
        self.body.addLayout(self._rate_grid())
        self.body.addWidget(self.sentence)
        self.body.addWidget(self.differing)
        self.matrix.setMaximumHeight(10 * self.fontMetrics().height())
        self.body.addWidget(self.matrix, 1)

        self.rule.activated.connect(self._choose_rule)
        self.limit.editingFinished.connect(self._type_limit)
        self.field.editingFinished.connect(self._type_threshold)

    def _rate_grid(self) -> QGridLayout:
        grid, metrics = QGridLayout(), self.fontMetrics()
        grid.setVerticalSpacing(2)
        for row, rate in enumerate(RATES):
            title, value = theme.label(rate.title), self.rates[rate.key]
            title.setToolTip(theme.metric_tooltip(rate))
            value.setAccessibleName(rate.title)
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            # A fixed size, so that new text does not lay the window out again at every step of a drag.
            value.setFixedSize(metrics.horizontalAdvance("0.000000000 %"), metrics.height())
            for each in title, value:
                each.setFont(theme.scaled(self.font(), 1, bold=rate in (TPR, FPR)))
            grid.addWidget(title, row, 0)
            grid.addWidget(value, row, 1)
        return grid

    def show_result(self, shown: Shown | None) -> None:
        earlier, outcome = self._outcome, shown.outcome if shown else None
        self._outcome = outcome
        if earlier is None or outcome is None or earlier.evaluation is not outcome.evaluation:
            self._show_scores(outcome)
        self._show_point()
        counts = shown.in_focus.counts if shown else None
        self.heading.setText("Threshold" + (f": rates in {shown.fold_title}" if shown and shown.fold_outcome else ""))
        for rate in RATES:
            text, value = "" if counts is None else rate_text(rate, counts), self.rates[rate.key]
            if not value.text() or (text == UNDEFINED) != (value.text() == UNDEFINED):
                value.setToolTip(theme.metric_tooltip(rate, undefined=text == UNDEFINED))
            value.setText(text)
        if shown is not None and counts is not None and shown.outcome.evaluation.is_binary:
            missed, let_in = f"{counts.fn:,} of {counts.positives:,}", f"{counts.fp:,} of {counts.negatives:,}"
            self.sentence.setText(f"Misses {missed}\nWrongly accepts {let_in}")
        elif shown is not None:
            self.matrix.show_matrix(*against_rest(shown, Units.COUNTS, shown.fold), shown.colours)

    def _show_scores(self, outcome: Outcome | None) -> None:
        ranking = outcome.evaluation.ranking if outcome else None
        self.rule.clear()
        self.field.setModified(False)
        if ranking is not None and ranking.score.usual_threshold is not None:
            self.rule.addItem(f"Default ({ranking.score.usual_threshold})", DEFAULT)
        for kind in RULES.values() if ranking else ():
            self.rule.addItem(kind.title, kind.name)
            self.rule.setItemData(self.rule.count() - 1, theme.tooltip(kind.meaning), Qt.ItemDataRole.ToolTipRole)
        if ranking is not None:
            self.rule.addItem(REASON_TITLES[FIXED], FIXED)
        for widget in self.rule, self.field:
            widget.setEnabled(ranking is not None)
        self.matrix.setVisible(outcome is not None and not outcome.evaluation.is_binary)
        self.differing.setVisible(ranking is not None and ranking.against_own_labels is not None)
        name = quoted(outcome.evaluation.positive_name) if outcome else ""
        when = f" when {ranking.score.name[:60]}" if ranking else " as the file does"
        self._comparison.setText(comparison_sign(ranking.score) if ranking else "")
        self.sentence.setVisible(outcome is not None and outcome.evaluation.is_binary)
        self._condition.setText(f"Predict {name}{when}" if outcome else "No scores yet")

    def _show_point(self) -> None:
        outcome = self._outcome
        rule = outcome.point.rule if outcome else None
        self._limit_box.setVisible(isinstance(rule, Rule) and rule.limit is not None)
        if outcome is None:
            self.field.clear()
            return
        key = rule.kind.name if isinstance(rule, Rule) else rule
        if self.rule.findData(key) < 0:
            self.rule.addItem(outcome.point.rule_title, key)
        self.rule.setCurrentIndex(self.rule.findData(key))
        if isinstance(rule, Rule):
            self.limit.setText(rule.limit_text.removesuffix(" %"))
        ranking, threshold = outcome.evaluation.ranking, outcome.point.threshold
        if ranking is None or threshold is None:
            self.field.setText("no scores")
            return
        if not self.field.isModified():  # otherwise the user is typing
            self.field.setText(
                decimal_text(threshold) if threshold.is_finite() else condition(ranking.score, threshold)
            )
        if ranking.against_own_labels is not None:
            self.differing.setText(f"The file's own prediction differs in {counted(outcome.differing_rows, 'row')}.")

    def _choose_rule(self) -> None:
        key = self.rule.currentData()
        if key == FIXED and self._outcome is not None:
            self.threshold_chosen.emit(self._outcome.point.threshold)
        else:
            self.rule_chosen.emit(str(Rule(RULES[key], RULES[key].usual_limit)) if key in RULES else None)

    def _type_limit(self) -> None:
        if self.limit.isModified():
            self.limit.setModified(False)
            self.rule_chosen.emit(f"{self.rule.currentData()}:{self.limit.text().strip().removesuffix('%')}%")

    def _type_threshold(self) -> None:
        if not self.field.isModified():
            return
        self.field.setModified(False)
        try:
            self.threshold_chosen.emit(typed_number(self.field.text(), "threshold"))
        except InputError as error:
            self.refused.emit(error)
            self._show_point()
