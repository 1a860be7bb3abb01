"""The ROC plot with the score histograms beneath it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QToolButton

from . import theme
from .roc_plot import RocPlot
from .score_histogram import ScoreHistogram
from .shown import Shown


class RocPanel(theme.Card):
    threshold_chosen = Signal(object)
    stepped = Signal(bool)  # whether towards accepting more

    def __init__(self) -> None:
        fold_curves, zoom, reset = QCheckBox("Fold curves"), QToolButton(), QToolButton()
        super().__init__("ROC curve", fold_curves, zoom, reset)
        self.fold_curves, self.zoom, self.reset = fold_curves, zoom, reset
        self.plot, self.histogram = RocPlot(), ScoreHistogram()
        self.hint = theme.label(
            "Click or drag to choose a threshold. Scroll to zoom, Shift-drag to pan.", "muted", wraps=True
        )
        self.hint.setFont(theme.scaled(self.font(), 0.9))
        self.body.addWidget(self.hint)
        self.body.addWidget(self.plot, 5)
        self.body.addWidget(self.histogram, 2)
        zoom.setText("Zoom to point")
        reset.setText("Reset zoom")

        zoom.clicked.connect(self.plot.zoom_to_point)
        fold_curves.toggled.connect(self.plot.show_fold_curves)
        self.plot.stepped.connect(self._step_along_curve)
        self.histogram.stepped.connect(self._step_along_scores)
        for plot in self.plot, self.histogram:
            plot.threshold_chosen.connect(self.threshold_chosen)
            reset.clicked.connect(plot.reset_zoom)

    def show_result(self, shown: Shown | None, why_none: str) -> None:
        self.plot.show_result(shown, why_none)
        self.histogram.show_result(shown)
        ranking = shown.outcome.evaluation.ranking if shown else None
        self.fold_curves.setEnabled(ranking is not None and bool(len(ranking.folds.with_both_classes)))
        self.zoom.setEnabled(not self.plot.message)
        self.reset.setEnabled(ranking is not None)
        self.hint.setVisible(ranking is not None)

    def _step_along_curve(self, step: int) -> None:
        self.stepped.emit(step > 0)

    def _step_along_scores(self, step: int) -> None:
        self.stepped.emit((step > 0) != self.histogram.accepts_rightwards())
