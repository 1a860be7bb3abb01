"""Whether rows with a probability of 0.8 are positive eight times in ten."""

import math
from decimal import Decimal

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from ...engine.base.formatting import PENDING, fraction
from ...engine.data.scores import Score
from ...engine.metrics.calibration import BRIER, LOG_LOSS, Calibration, has_probabilities, probability_of, threshold_of
from ...engine.metrics.roc import RocCurve
from ...engine.presentation.curve_outline import Range
from ...engine.results.evaluation import Ranking
from ..common import theme
from ..common.plot import Legend, Stroke, paint_dot
from ..common.view_input import ViewInput
from .score_plot import ScorePlot


class CalibrationPlot(ScorePlot):
    def __init__(self) -> None:
        super().__init__("calibration_plot", "Calibration")
        self.bins: Calibration | None = None
        self.setLabel("left", "Share that is positive")
        self.view.setYRange(0, 1, padding=0.025)
        self.add_curve(x=[0, 1], y=[0, 1], stroke=Stroke(theme.REST, 1, Qt.PenStyle.DashLine))

    def show_result(self, shown: ViewInput | None, why_none: str = "") -> None:
        ranking = shown.outcome.evaluation.ranking if shown else None
        if ranking is not None and not has_probabilities(ranking.score):
            shown, why_none = None, f"Calibration is undefined: {BRIER.undefined_when}."
        self.bins = (shown and shown.ask(lambda details: details.calibration)) or None
        super().show_result(shown, why_none)

    def range_of(self, ranking: Ranking) -> Range:
        return 0, 1

    def title_of(self, shown: ViewInput, ranking: Ranking) -> str:
        return f"Predicted probability of {shown.outcome.evaluation.positive_name[:60]}"

    def draw(self, curve: RocCurve) -> None:
        """The ten points are part of the overlay."""

    @property
    def _score(self) -> Score:
        assert self.shown is not None
        assert self.shown.outcome.evaluation.ranking is not None
        return self.shown.outcome.evaluation.ranking.score

    def threshold_at(self, x: float, y: float) -> Decimal:
        return threshold_of(self._score, super().threshold_at(min(max(x, 0), 1), y))

    def place_of(self, threshold: Decimal) -> float:
        return probability_of(self._score, threshold)

    def legend(self) -> Legend:
        values = (fraction(self.bins.brier), fraction(self.bins.log_loss)) if self.bins else (PENDING, PENDING)
        figures = f"{BRIER.title} {values[0]}, {str(LOG_LOSS.title).lower()} {values[1]}"
        return [(figures, None), ("All folds; larger dots hold more rows", None)]

    def paint_overlay(self, painter: QPainter) -> None:
        assert self.shown is not None
        self.paint_threshold(painter)
        if (bins := self.bins) is not None:
            colour, filled = self.shown.colours[self.shown.outcome.evaluation.positive_name], np.flatnonzero(bins.rows)
            points = [self.pixel_of(bins.predicted[index], bins.observed[index]) for index in filled]
            painter.setPen(QPen(colour, 2))
            painter.drawPolyline(points)
            for point, rows in zip(points, bins.rows[filled], strict=True):
                paint_dot(painter, point, 3 + 6 * math.sqrt(rows / bins.rows.max()), colour)
        self.paint_legend(painter, self.legend(), 0, 1)
