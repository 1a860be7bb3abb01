"""What a saved analysis keeps of the window. A tab or an item holds its key as data; the keys may not change."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QTabBar

Control = QTabBar | QComboBox | QAbstractButton | QAction


def state_of(controls: Mapping[str, Control]) -> dict[str, object]:
    return {name: _value_of(control) for name, control in controls.items()}


def _value_of(control: Control) -> object:
    if isinstance(control, QTabBar):
        return control.tabData(control.currentIndex())
    if isinstance(control, QComboBox):
        return control.currentData()
    return control.isChecked()


def restore(controls: Mapping[str, Control], state: Mapping[str, object]) -> None:
    """Whatever this version does not offer is passed over."""
    for name, control in controls.items():
        if name in state:
            _set_value(control, state[name])


def _set_value(control: Control, value: object) -> None:
    if isinstance(control, QTabBar):
        for index in range(control.count()):
            if control.tabData(index) == value and control.isTabVisible(index):
                control.setCurrentIndex(index)
    elif isinstance(control, QComboBox):
        for index in range(control.count()):
            if control.itemData(index) == value:
                control.setCurrentIndex(index)
    else:
        control.setChecked(value is True)
