"""The plots that share the threshold, one at a time, with the score histograms beneath them."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QStackedWidget, QToolButton, QWidget

from ...engine.presentation.curve_kinds import CURVE_KINDS
from ..common import theme
from ..common.view_input import ViewInput
from .calibration_plot import CalibrationPlot
from .curve_layers import LAYERS, MODELS
from .curve_plot import CurvePlot
from .picking_plot import PickingPlot
from .rates_plot import RatesPlot
from .score_histogram import ScoreHistogram
from .score_plot import ScorePlot

_SCORE_PLOTS: dict[str, tuple[str, Callable[[], ScorePlot]]] = {
    "Rates": ("Each rate against the threshold", RatesPlot),
    "Calibration": ("Whether the probabilities mean what they say", CalibrationPlot),
}


class RocPanel(theme.Card):
    threshold_chosen = Signal(object, bool)
    stepped = Signal(bool)

    def __init__(self) -> None:
        super().__init__("")
        self.tabs, self.show_menu, self._pages = theme.flat_tabs("Plot"), QMenu("&Show", self), QStackedWidget()
        self.plot, self.histogram = CurvePlot(), ScoreHistogram()
        self._made: dict[str, ScorePlot] = {}  # when first shown
        self._result: tuple[ViewInput | None, str] = None, ""
        self.layers = {layer: self.show_menu.addAction(layer.title) for layer in LAYERS}
        for layer, action in self.layers.items():
            action.setCheckable(True)
            action.setChecked(layer is MODELS)
            action.toggled.connect(self._draw)
        self._add_tabs()
        self._add_buttons()
        self._pages.addWidget(self.plot)
        self.body.addWidget(self._pages, 5)
        self.body.addWidget(self.histogram, 2)
        self._wire(self.plot)
        self._wire(self.histogram)

    def _add_tabs(self) -> None:
        meanings = {str(kind.name): str(kind.meaning) for kind in CURVE_KINDS} | {
            k: v[0] for k, v in _SCORE_PLOTS.items()
        }
        for name, meaning in meanings.items():
            self.tabs.setTabToolTip(self.tabs.addTab(name), theme.tooltip(meaning))
        self.tabs.currentChanged.connect(self._draw)
        self.heading.hide()
        self.body.addWidget(self.tabs)

    def _add_buttons(self) -> None:
        self.hint = theme.label("Click or drag; scroll to zoom", "muted")
        self.hint.setFont(theme.scaled(self.font(), 0.9))
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hint.setToolTip(theme.tooltip("Click or drag to choose a threshold. Scroll to zoom, Shift-drag to pan."))
        self.more, self.zoom, self.reset = map(theme.tool_button, ("Show", "Zoom to point", "Reset zoom"))
        self.more.setMenu(self.show_menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.zoom.clicked.connect(self.plot.zoom_to_point)
        row = QHBoxLayout()
        row.addWidget(self.hint, 1)
        for button in self.more, self.zoom, self.reset:
            row.addWidget(button)
        self.body.addLayout(row)

    def _wire(self, plot: PickingPlot) -> None:
        plot.threshold_chosen.connect(self.threshold_chosen)
        plot.stepped.connect(self.stepped)
        self.reset.clicked.connect(plot.reset_zoom)

    @property
    def current(self) -> CurvePlot | ScorePlot:
        name = self.tabs.tabText(self.tabs.currentIndex())
        if name in _SCORE_PLOTS and name not in self._made:
            self._made[name] = _SCORE_PLOTS[name][1]()
            self._pages.addWidget(self._made[name])
            self._wire(self._made[name])
        return self._made.get(name, self.plot)

    def show_result(self, shown: ViewInput | None, why_none: str) -> None:
        self._result = shown, why_none
        self._draw()

    def _show_in(self, plot: QWidget | None, shown: ViewInput | None, why_none: str) -> None:
        if isinstance(plot, ScorePlot):
            plot.show_result(shown, why_none if shown is None else "")
        else:
            chosen = [layer for layer, action in self.layers.items() if action.isChecked()]
            kind = self.plot.kind if shown is None else CURVE_KINDS[self.tabs.currentIndex()]
            self.plot.show_result(shown, why_none, kind, chosen)

    def _draw(self) -> None:
        (shown, why_none), plot = self._result, self.current
        ranking = shown.outcome.evaluation.ranking if shown else None
        if (earlier := self._pages.currentWidget()) is not plot:
            self._show_in(earlier, None, "")  # so that it does not keep an old result in memory
            self._pages.setCurrentWidget(plot)
        self._show_in(plot, shown, why_none)
        self.histogram.show_result(shown)
        has_curve = plot is self.plot and not plot.message
        for layer, action in self.layers.items():
            action.setEnabled(bool(has_curve and shown and ranking and layer.applies(shown, ranking, self.plot.kind)))
        for button in self.more, self.zoom:
            button.setEnabled(has_curve)
        self.reset.setEnabled(ranking is not None)
        for widget in self.hint, self.histogram:
            widget.setVisible(ranking is not None)
