"""The controls that say how the threshold is chosen: presets, the rule and its values, and the use."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from ...engine import InputError, Rule, Settings
from ...engine.base.formatting import exact_percent
from ...engine.base.setting_fields import SETTINGS
from ...engine.base.settings import Changes
from ...engine.base.translation import Phrase, tr
from ...engine.base.typed_numbers import typed_number
from ...engine.results.evaluation import Ranking
from ...engine.results.operating_point import DEFAULT, FIXED, REASON_TITLES, OperatingPoint
from ...engine.thresholds.rules import PRESETS, RULES
from ..common import theme

_USE = {  # settings, with what they mean
    "prevalence": Phrase("The share of positives where the threshold will be used, for precision and cost."),
    "confidence": Phrase("The level of intervals and guarantees."),
}


def _in_percent(text: str) -> str:
    return f"{text.strip().removesuffix('%')}%"


def _as_rule_value(typed: str, *, is_share: bool) -> str:
    """As a rule's text has it. A share is typed in percent, with or without the sign."""
    text = typed.strip()
    number = typed_number(text.removesuffix("%"))
    return f"{number}%" if is_share or text.endswith("%") else str(number)


class RuleBox(QWidget):
    rule_chosen = Signal(str)
    default_chosen = Signal()
    hand_chosen = Signal()
    changed = Signal(Changes)
    refused = Signal(InputError)

    def __init__(self) -> None:
        super().__init__()
        self.rule = QComboBox()
        self.more = theme.tool_button(tr("In use…"), tr("Set the prevalence in use and the confidence level."))
        self.presets = {preset.rule: QPushButton(str(preset.title)) for preset in PRESETS}
        self.values = [QLineEdit() for _ in range(max(len(kind.parameters) for kind in RULES.values()))]
        self.use = {setting: QLineEdit() for setting in _USE}
        self._value_titles = [theme.label() for _ in self.values]
        self._state: tuple[OperatingPoint, Settings] | None = None
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setSpacing(3)
        for preset in PRESETS:
            button = self.presets[preset.rule]
            button.setToolTip(theme.tooltip(str(preset.meaning), Rule.parse(preset.rule).title))
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose_preset, preset.rule))
            self._form.addRow(button)
        self.rule.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.rule.setAccessibleName(tr("Rule"))
        self.rule.setMaxVisibleItems(len(RULES) + len(REASON_TITLES))
        self.rule.activated.connect(self._choose_rule)
        self.more.setCheckable(True)
        self.more.toggled.connect(self._show_fields)
        self._form.addRow(theme.row((self.rule, 1), (self.more, 0)))
        for title, field in zip(self._value_titles, self.values, strict=True):
            field.editingFinished.connect(self._type_values)
            self._form.addRow(title, field)
        for setting, meaning in _USE.items():
            text = str(SETTINGS[setting].control)
            field = self.use[setting]
            field.setAccessibleName(text)
            field.setToolTip(theme.tooltip(str(meaning)))
            field.editingFinished.connect(partial(self._type_use, setting))
            self._form.addRow(text, field)
        self.use["prevalence"].setPlaceholderText(tr("as in the file"))

    def show_scores(self, ranking: Ranking | None) -> None:
        self.rule.clear()
        if ranking is not None:
            self._offer_rules(ranking)
        self.rule.setEnabled(ranking is not None)
        for button in self.presets.values():
            self._form.setRowVisible(button, ranking is not None)

    def _offer_rules(self, ranking: Ranking) -> None:
        if ranking.score.usual_threshold is not None:
            self.rule.addItem(tr("Default ({threshold})", threshold=ranking.score.usual_threshold), DEFAULT)
        for kind in RULES.values():
            self.rule.addItem(str(kind.title), kind.name)
            self.rule.setItemData(self.rule.count() - 1, theme.tooltip(str(kind.meaning)), Qt.ItemDataRole.ToolTipRole)
        self.rule.addItem(str(REASON_TITLES[FIXED]), FIXED)

    def show_point(self, point: OperatingPoint | None, settings: Settings) -> None:
        self._state = (point, settings) if point else None
        rule = point.rule if point else None
        key = rule.kind.name if isinstance(rule, Rule) else rule
        if point is not None and self.rule.findData(key) < 0:
            self.rule.addItem(point.rule_title, key)
        self.rule.setCurrentIndex(self.rule.findData(key))
        for preset, button in self.presets.items():
            button.setChecked(rule == Rule.parse(preset))
        self._show_fields()

    def _show_fields(self) -> None:
        point, settings = self._state or (None, Settings())
        rule = point.rule if point and isinstance(point.rule, Rule) else None
        parameters = rule.kind.parameters if rule else ()
        for index, (title, field) in enumerate(zip(self._value_titles, self.values, strict=True)):
            self._show_row(field, index < len(parameters))
            if rule is not None and index < len(parameters):
                title.setText(str(parameters[index].title))
                field.setAccessibleName(str(parameters[index].title))
                _show_text(field, rule.value_texts[index])
        for setting, field in self.use.items():
            value = getattr(settings, setting)
            matters = value != getattr(Settings, setting) or (rule is not None and setting in rule.kind.uses)
            self._show_row(field, self.more.isChecked() or matters)
            _show_text(field, "" if value is None else exact_percent(value))

    def _show_row(self, field: QWidget, is_shown: bool) -> None:
        if self._form.isRowVisible(field) != is_shown:  # it lays the window out again, which a drag must not
            self._form.setRowVisible(field, is_shown)

    def _choose_preset(self, rule: str, _checked: bool = False) -> None:
        self.rule_chosen.emit(rule)

    def _choose_rule(self) -> None:
        key = self.rule.currentData()
        if key == FIXED:
            self.hand_chosen.emit()
        elif key in RULES:
            self.rule_chosen.emit(RULES[key].usual)
        else:
            self.default_chosen.emit()

    def _type_values(self) -> None:
        rule = self._state[0].rule if self._state else None
        if not isinstance(rule, Rule) or not any(field.isModified() for field in self.values):
            return
        texts = []
        try:
            for parameter, field in zip(rule.kind.parameters, self.values, strict=False):
                field.setModified(False)
                texts.append(_as_rule_value(field.text(), is_share=parameter.is_share))
            self.rule_chosen.emit(str(Rule.parse(f"{rule.kind.name}:{','.join(texts)}")))
        except InputError as error:
            self.refused.emit(error)
            self._show_fields()

    def _type_use(self, setting: str) -> None:
        field = self.use[setting]
        if not field.isModified():
            return
        field.setModified(False)
        try:
            typed = float(typed_number(_in_percent(field.text()))) if field.text().strip() else None
            self.changed.emit(Changes.resetting([setting]) if typed is None else Changes.of(setting, typed))
        except InputError as error:
            self.refused.emit(error)
            self._show_fields()


def _show_text(field: QLineEdit, text: str) -> None:
    if not field.isModified() and field.text() != text:  # otherwise the user is typing
        field.setText(text)
