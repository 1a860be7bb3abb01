"""What a saved analysis keeps of the window: the chosen tabs and boxes, by name."""

import re
from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QTabBar

Control = QTabBar | QComboBox | QAbstractButton | QAction


def _key(title: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", title.lower()))


def state_of(controls: Mapping[str, Control]) -> dict[str, object]:
    def value(control: Control) -> object:
        if isinstance(control, QTabBar):
            return _key(control.tabText(control.currentIndex()))
        return _key(control.currentText()) if isinstance(control, QComboBox) else control.isChecked()

    return {name: value(control) for name, control in controls.items()}


def restore(controls: Mapping[str, Control], state: Mapping[str, object]) -> None:
    """Whatever this version does not offer is passed over."""
    for name in (name for name in controls if name in state):
        control, value = controls[name], state[name]
        if isinstance(control, QTabBar):
            for index in range(control.count()):
                if _key(control.tabText(index)) == value and control.isTabVisible(index):
                    control.setCurrentIndex(index)
        elif isinstance(control, QComboBox):
            for index in range(control.count()):
                if _key(control.itemText(index)) == value:
                    control.setCurrentIndex(index)
        else:
            control.setChecked(value is True)
