"""The scores of each class, with the threshold as a line to drag."""

import html
import math
from decimal import Decimal

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ..engine.metrics.axis import Direction
from ..engine.metrics.outline import histograms, score_range
from ..engine.metrics.roc import RocCurve
from . import theme
from .plot import ThresholdPlot
from .shown import Shown

_FEWEST_BINS, _MOST_BINS = 20, 80
_HEADROOM = 1.3  # leaves a strip for the legend


class ScoreHistogram(ThresholdPlot):
    """Heights are shares of each class, so that a rare class can be seen beside a common one."""

    def __init__(self) -> None:
        super().__init__("score_histogram", "Scores by class")
        self._shown: Shown | None = None
        self._pooled: RocCurve | None = None
        self._drawn: RocCurve | None = None
        self._whole = (0.0, 1.0)
        self.setLabel("left", "Share")
        self.getAxis("left").setStyle(maxTextLevel=0, maxTickLevel=0)
        self.view.setMouseEnabled(y=False)
        self.negatives, self.positives = (
            self.add_curve(x=[0, 1], y=[0], stepMode="center", fillLevel=0) for _ in range(2)
        )
        self.view.sigXRangeChanged.connect(self._draw_bars)

    def show_result(self, shown: Shown | None) -> None:
        earlier, self._shown = self._shown, shown
        ranking = shown.outcome.evaluation.ranking if shown else None
        self.setVisible(ranking is not None)
        if shown is None or ranking is None:
            self._pooled = self._drawn = None
            return
        if earlier is None or earlier.outcome.evaluation is not shown.outcome.evaluation or earlier.fold != shown.fold:
            self._drawn = ranking.curve if shown.fold is None else ranking.folds.curve(shown.fold)
            self.set_message("")
            where = f" in {shown.fold_title}" if shown.fold is not None else ""
            self.setLabel("bottom", html.escape(ranking.score.name[:80] + where))
            for bars, (_, colour) in zip((self.positives, self.negatives), self._classes(), strict=True):
                bars.setPen(colour)
                bars.setBrush(theme.with_alpha(colour, 110))
            if ranking.curve is not self._pooled:
                self._pooled, self._whole = ranking.curve, score_range(ranking.curve)
                self.reset_zoom()
            self._draw_bars()
        self.viewport().update()

    def _classes(self) -> list[tuple[str, QColor]]:
        assert self._shown is not None
        names = self._shown.outcome.evaluation.positive_name, self._shown.negative_name
        return [(name, self._shown.colours[name]) for name in names]

    def reset_zoom(self) -> None:
        low, high = self._whole
        self.view.setLimits(minXRange=max(abs(low), abs(high)) * 1e-12, maxXRange=(high - low) * 1e6)
        self.view.setXRange(low, high, padding=0.025)

    def _draw_bars(self) -> None:
        curve = self._drawn
        if curve is None:
            return
        low, high = self.view.viewRange()[0]
        if low <= self._whole[0] and self._whole[1] <= high and high - low < 1.1 * np.ptp(self._whole):
            low, high = self._whole[0], math.nextafter(self._whole[1], math.inf)
        bins = int(np.clip(math.sqrt(len(curve.positives) + len(curve.negatives)), _FEWEST_BINS, _MOST_BINS))
        edges, tallest = np.linspace(low, high, bins + 1), 0.0
        sides = zip(histograms(curve, edges), (curve.positives, curve.negatives), strict=True)
        for bars, (counts, keys) in zip((self.positives, self.negatives), sides, strict=True):
            shares = counts / max(len(keys), 1)
            bars.setData(edges, shares)
            tallest = max(tallest, shares.max())
        self.view.setYRange(0, _HEADROOM * (tallest or 1), padding=0)

    def pick(self, x: float, y: float) -> None:
        """Rounded to what a pixel can tell, so that the threshold has no meaningless digits."""
        places = max(-math.floor(math.log10(self.units_per_pixel()[0])), 0)
        self.threshold_chosen.emit(Decimal(f"{x:.{places}f}") + 0)

    def accepts_rightwards(self) -> bool:
        return self._pooled is None or self._pooled.axis.direction is Direction.HIGHER

    def line_x(self) -> float:
        """The threshold's pixel; at the edge when it lies outside the view."""
        assert self._shown is not None
        area, threshold = self.area(), self._shown.outcome.point.threshold or 0
        return min(max(self.pixel_of(float(threshold), 0).x(), area.left() + 1), area.right() - 1)

    def paint_overlay(self, painter: QPainter) -> None:
        if self._drawn is None:
            return
        area, x, metrics = self.area(), self.line_x(), painter.fontMetrics()
        accepted = QRectF(area)
        (accepted.setLeft if self.accepts_rightwards() else accepted.setRight)(x)
        painter.fillRect(accepted, theme.with_alpha(theme.WRONG, 14))
        painter.setPen(QPen(theme.WRONG, 2))
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        painter.setBrush(theme.PAPER)
        painter.drawRoundedRect(QRectF(x - 3.5, area.center().y() - 8, 7, 16), 2, 2)

        # Each name stands on the side where its class belongs.
        height = metrics.height()
        left, right = self._classes()[:: -1 if self.accepts_rightwards() else 1]
        for (name, colour), is_right in (left, False), (right, True):
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(area.width() * 0.35))
            width = metrics.horizontalAdvance(text) + height
            box = QRectF(area.right() - width - 6 if is_right else area.left() + 6, area.top(), width, height)
            painter.fillRect(box, theme.with_alpha(theme.PAPER, 215))
            painter.fillRect(QRectF(box.left() + 2, box.top() + height * 0.25, height * 0.6, height * 0.55), colour)
            painter.setPen(theme.INK)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, text)
