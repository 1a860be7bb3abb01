"""The plots that share the threshold, one at a time, with the score histograms beneath them."""

from collections.abc import Callable
from decimal import Decimal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QStackedWidget, QToolButton, QWidget

from ...engine.base.translation import tr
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

_SCORE_PLOTS: dict[str, Callable[[], ScorePlot]] = {"rates": RatesPlot, "calibration": CalibrationPlot}  # by tab key


class RocPanel(theme.Card):
    threshold_chosen = Signal(Decimal, bool)
    stepped = Signal(bool)

    def __init__(self) -> None:
        super().__init__("")
        self.tabs = theme.flat_tabs(tr("Plot"))
        self.show_menu = QMenu(tr("&Show"), self)
        self._pages = QStackedWidget()
        self.plot = CurvePlot()
        self.histogram = ScoreHistogram()
        self._score_plots: dict[str, ScorePlot] = {}  # made when first shown
        self._result: ViewInput | None = None
        self._why_none = ""
        self.layers = {layer: self.show_menu.addAction(str(layer.title)) for layer in LAYERS}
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
        for kind in CURVE_KINDS:
            theme.add_tab(self.tabs, kind.key, str(kind.name), str(kind.meaning))
        theme.add_tab(self.tabs, "rates", tr("Rates"), tr("Each rate against the threshold"))
        theme.add_tab(self.tabs, "calibration", tr("Calibration"), tr("Whether the probabilities mean what they say"))
        self.tabs.currentChanged.connect(self._draw)
        self.heading.hide()
        self.body.addWidget(self.tabs)

    def _add_buttons(self) -> None:
        self.hint = theme.label(tr("Click or drag; scroll to zoom"), "muted")
        self.hint.setFont(theme.scaled(self.font(), 0.9))
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hint.setToolTip(
            theme.tooltip(tr("Click or drag to choose a threshold. Scroll to zoom, Shift-drag to pan."))
        )
        self.more = theme.tool_button(tr("Show"))
        self.zoom = theme.tool_button(tr("Zoom to point"))
        self.reset = theme.tool_button(tr("Reset zoom"))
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
        key = self.tabs.tabData(self.tabs.currentIndex())
        if key not in _SCORE_PLOTS:
            return self.plot
        if key not in self._score_plots:
            plot = self._score_plots[key] = _SCORE_PLOTS[key]()
            self._pages.addWidget(plot)
            self._wire(plot)
        return self._score_plots[key]

    def show_result(self, result: ViewInput | None, why_none: str) -> None:
        self._result = result
        self._why_none = why_none
        self._draw()

    def _show_in(self, plot: QWidget | None, result: ViewInput | None, why_none: str) -> None:
        if isinstance(plot, ScorePlot):
            plot.show_result(result, why_none if result is None else "")
        else:
            chosen = [layer for layer, action in self.layers.items() if action.isChecked()]
            kind = self.plot.kind if result is None else CURVE_KINDS[self.tabs.currentIndex()]
            self.plot.show_result(result, why_none, kind, chosen)

    def _draw(self) -> None:
        result = self._result
        plot = self.current
        ranking = result.outcome.evaluation.ranking if result else None
        if (earlier := self._pages.currentWidget()) is not plot:
            self._show_in(earlier, None, "")  # so that it does not keep an old result in memory
            self._pages.setCurrentWidget(plot)
        self._show_in(plot, result, self._why_none)
        self.histogram.show_result(result)
        has_curve = plot is self.plot and not plot.message
        for layer, action in self.layers.items():
            action.setEnabled(bool(has_curve and result and ranking and layer.applies(result, ranking, self.plot.kind)))
        for button in self.more, self.zoom:
            button.setEnabled(has_curve)
        self.reset.setEnabled(ranking is not None)
        for widget in self.hint, self.histogram:
            widget.setVisible(ranking is not None)
