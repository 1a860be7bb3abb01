"""The controls that make the folds."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from ...engine import Settings
from ...engine.base.limits import MAX_FOLDS
from ...engine.base.settings import Changes
from ...engine.data.split import OWN
from ...engine.folds.folding import Folding
from ...engine.folds.methods import METHODS, USUAL_TEST_SIZE, method_in_force
from ..common import theme


class SplitPanel(theme.Card):
    changed = Signal(Changes)
    train_requested = Signal()

    def __init__(self) -> None:
        super().__init__("Folds")
        self.method, self.k, self.test_size, self.seed = QComboBox(), QSpinBox(), QDoubleSpinBox(), QSpinBox()
        self.shuffle, self.train = QCheckBox("Shuffle"), QPushButton("Train on these folds")
        self.meaning = theme.label("", "muted", wraps=True)
        self.method.setAccessibleName("Split method")
        self.k.setRange(2, MAX_FOLDS)
        self.seed.setRange(0, 2**31 - 1)
        self.test_size.setRange(0.1, 99.9)
        self.test_size.setDecimals(1)
        self.test_size.setSingleStep(5)
        self.test_size.setSuffix(" %")
        self.groups = theme.tool_button("Groups…", "Choose the rows that must stay in one fold.")
        self._controls: dict[str, list[QWidget]] = {"shuffle": [self.shuffle]}
        for setting, title, name, box in (
            ("k", "k", "Folds, k", self.k),
            ("test_size", "Test", "Test share", self.test_size),
            ("seed", "Seed", "Seed", self.seed),
        ):
            box.setKeyboardTracking(False)
            box.setAccessibleName(name)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._controls[setting] = [theme.label(title), box]
        self.method.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.top.addWidget(self.shuffle)
        self.top.addWidget(self.groups)
        self.body.addWidget(self.method)
        boxes = (self._controls[setting] for setting in ("k", "test_size", "seed"))
        self.body.addLayout(theme.row(*((widget, stretch) for pair in boxes for stretch, widget in enumerate(pair))))
        self.body.addWidget(self.train)
        self.body.addWidget(self.meaning)
        self.body.addStretch()

        self.method.activated.connect(lambda: self.changed.emit(Changes(method=self.method.currentData())))
        self.k.valueChanged.connect(lambda k: self.changed.emit(Changes(k=k)))
        self.test_size.valueChanged.connect(lambda share: self.changed.emit(Changes(test_size=round(share / 100, 3))))
        self.seed.valueChanged.connect(lambda seed: self.changed.emit(Changes(seed=seed)))
        self.shuffle.toggled.connect(lambda shuffle: self.changed.emit(Changes(shuffle=shuffle)))
        self.train.clicked.connect(self.train_requested)

    def show_split(self, folding: Folding, settings: Settings, meaning: str) -> None:
        method = method_in_force(folding.dataset, settings)
        titles = {OWN: "As in the source"} if folding.dataset.own_split else {}
        titles |= {name: str(each.title) for name, each in METHODS.items()}
        with QSignalBlocker(self):
            if self.method.count() != len(titles):
                self.method.clear()
                for name, title in titles.items():
                    self.method.addItem(title, name)
            self.method.setCurrentIndex(self.method.findData(method))
            _show_value(self.k, settings.k or len(folding.split))
            _show_value(self.test_size, 100 * (settings.test_size or USUAL_TEST_SIZE))
            _show_value(self.seed, min(settings.seed, self.seed.maximum()))
            self.shuffle.setChecked(settings.shuffle)
        for setting, controls in self._controls.items():
            for control in controls:
                control.setVisible(method in METHODS and setting in METHODS[method].uses)
        self.seed.setEnabled(settings.shuffle)
        self.meaning.setText(f"{meaning}.")


def _show_value(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    if box.value() != value:  # setting it would wipe what the user is typing
        box.setValue(value)
