"""The ROC curve, with the operating point to click, drag or step."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ..engine.arrays import Floats
from ..engine.display import fraction, percent
from ..engine.evaluation import Ranking
from ..engine.metrics.outline import Outline, outline
from ..engine.metrics.rates import FPR, TPR
from ..engine.metrics.roc import RocCurve
from ..engine.thresholds.point import condition
from ..engine.thresholds.shortest import shortest_threshold
from . import theme
from .plot import ThresholdPlot
from .shown import Shown

MOST_FOLD_CURVES = 30
_WHOLE = (-0.025, 1.025)
_ZOOM_MARGIN = 3
_DETAIL, _FOLD_DETAIL = 800, 150


def _pen(colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    pen = QPen(colour, width, style)
    pen.setCosmetic(True)
    return pen


class RocPlot(ThresholdPlot):
    def __init__(self) -> None:
        super().__init__("roc_plot", "ROC curve")
        self.hover_lines: list[str] = []
        self._shown: Shown | None = None
        self._ranking: Ranking | None = None
        self._outline: Outline | None = None
        self._hovered: int | None = None
        self._shows_folds = False
        self.setLabel("bottom", "False positive rate (FPR)")
        self.setLabel("left", "True positive rate (TPR)")
        self.add_curve(x=[0, 1], y=[0, 1], pen=_pen(theme.FAINT, 1, Qt.PenStyle.DashLine), antialias=True)
        self.fold_curves = self.add_curve(pen=_pen(theme.with_alpha(theme.REST, 170), 1), antialias=True)
        self.pooled_curve = self.add_curve(antialias=True)
        self.selected_curve = self.add_curve(pen=_pen(theme.INK, 1.5), antialias=True)
        for curve in self.pooled_curve, self.selected_curve:
            curve.setSegmentedLineMode("off")  # separate segments look beaded, and a ROC is quick without
        limits = {"xMin": _WHOLE[0], "xMax": _WHOLE[1], "yMin": _WHOLE[0], "yMax": _WHOLE[1]}
        self.view.setLimits(**limits, minXRange=1e-8, minYRange=1e-8)
        self.reset_zoom()
        self.view.sigRangeChanged.connect(self._draw_curves)

    def show_result(self, shown: Shown | None, why_none: str = "") -> None:
        earlier, self._shown = self._shown, shown
        ranking = shown.outcome.evaluation.ranking if shown else None
        if shown is None or ranking is None or not ranking.curve.has_both_classes:
            self._ranking = self._outline = None
            self.set_message(why_none if shown is None else _why_no_curve(ranking))
            return
        if ranking is not self._ranking or earlier is None or earlier.fold != shown.fold:
            is_new_curve = self._ranking is None or self._ranking.curve is not ranking.curve
            self._ranking = ranking
            self.set_message("")
            self.pooled_curve.setPen(_pen(shown.colours[shown.outcome.evaluation.positive_name], 2.2))
            if is_new_curve:
                self.reset_zoom()
            self._draw_curves()
        self.viewport().update()

    def show_fold_curves(self, shown: bool) -> None:
        self._shows_folds = shown
        self._draw_curves()

    def reset_zoom(self) -> None:
        self.view.setRange(xRange=_WHOLE, yRange=_WHOLE, padding=0)

    def zoom_to_point(self) -> None:
        """Show the corner that holds the operating point, where a tiny FPR or FNR can be picked."""
        if self._shown is None or self._outline is None:
            return
        counts = self._shown.outcome.counts
        across = min(_ZOOM_MARGIN * max(counts.fp, 3) / counts.negatives, 1)
        down = min(_ZOOM_MARGIN * max(counts.fn, 3) / counts.positives, 1)
        self.view.setRange(xRange=(0, across), yRange=(1 - down, 1), padding=0.025)

    def _outline_of(self, curve: RocCurve, detail: int) -> Outline:
        fpr_range, tpr_range = self.view.viewRange()
        return outline(curve, fpr_range, tpr_range, detail=detail)

    def _draw_curves(self) -> None:
        if self._ranking is None or self._shown is None:
            return
        self._hovered, self.hover_lines = None, []
        self._outline = self._outline_of(self._ranking.curve, _DETAIL)
        self.pooled_curve.setData(self._outline.fpr, self._outline.tpr)
        folds = self._ranking.folds
        drawn = [self._outline_of(folds.curve(fold), _FOLD_DETAIL) for fold in self._folds_drawn()]
        self.fold_curves.setData(
            _apart([each.fpr for each in drawn]), _apart([each.tpr for each in drawn]), connect="finite"
        )
        self.selected_curve.clear()
        if self._shown.fold is not None and (curve := folds.curve(self._shown.fold)).has_both_classes:
            selected = self._outline_of(curve, _DETAIL)
            self.selected_curve.setData(selected.fpr, selected.tpr)

    def _folds_drawn(self) -> list[int]:
        if self._ranking is None or not self._shows_folds:
            return []
        return list(self._ranking.folds.with_both_classes[:MOST_FOLD_CURVES].tolist())

    def pick(self, x: float, y: float) -> None:
        if self._outline is not None and self._ranking is not None:
            cut = self._outline.cuts[self._outline.nearest(x, y, self.units_per_pixel())]
            self.threshold_chosen.emit(shortest_threshold(self._ranking.curve, float(cut)))

    def hover(self, place: tuple[float, float] | None) -> None:
        points, ranking = self._outline, self._ranking
        index = None if place is None or points is None else points.nearest(*place, self.units_per_pixel())
        if index == self._hovered:
            return
        self._hovered, self.hover_lines = index, []
        if index is not None and points is not None and ranking is not None:
            threshold = shortest_threshold(ranking.curve, float(points.cuts[index]))
            rates = f"TPR {percent(float(points.tpr[index]))}   FPR {percent(float(points.fpr[index]))}"
            self.hover_lines = [condition(ranking.score, threshold), rates]
        self.viewport().update()

    def point_pixel(self) -> QPointF:
        assert self._shown is not None
        counts = self._shown.outcome.counts
        return self.pixel_of(float(FPR.of(counts)), float(TPR.of(counts)))

    def paint_overlay(self, painter: QPainter) -> None:
        shown, ranking, area = self._shown, self._ranking, self.area()
        if shown is None or ranking is None or self._outline is None:
            return
        point = self.point_pixel()
        painter.setPen(QPen(theme.REST, 1, Qt.PenStyle.DotLine))
        painter.drawLine(point, QPointF(point.x(), area.bottom()))
        painter.drawLine(point, QPointF(area.left(), point.y()))
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        self.paint_note(painter, self.legend(), area.bottomRight() - QPointF(6, 6), corner)

        fprs, tprs = FPR.of(shown.outcome.fold_counts), TPR.of(shown.outcome.fold_counts)
        for fold in self._folds_drawn():
            _paint_dot(painter, self.pixel_of(fprs[fold], tprs[fold]), 3, theme.MUTED)
        if shown.fold is not None and not np.isnan(fprs[shown.fold] + tprs[shown.fold]):
            _paint_dot(painter, self.pixel_of(fprs[shown.fold], tprs[shown.fold]), 5, theme.INK)
        _paint_dot(painter, point, 7, theme.WRONG)
        if self._hovered is not None:
            hovered = self.pixel_of(self._outline.fpr[self._hovered], self._outline.tpr[self._hovered])
            painter.setPen(QPen(theme.INK, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(hovered, 5, 5)
            lines: list[tuple[str, QColor | None]] = [(line, None) for line in self.hover_lines]
            self.paint_note(painter, lines, hovered + QPointF(14, 14), Qt.AlignmentFlag.AlignLeft)

    def legend(self) -> list[tuple[str, QColor | None]]:
        assert self._shown is not None
        assert self._ranking is not None
        shown, evaluation = self._shown, self._shown.outcome.evaluation
        auc, precision = map(fraction, evaluation.areas.pooled[evaluation.positive].tolist())
        lines: list[tuple[str, QColor | None]] = [
            (
                f"{evaluation.positive_name} against {shown.negative_name}",
                shown.colours[evaluation.positive_name],
            ),
            (f"AUC {auc}, average precision {precision}", None),
        ]
        if self._shows_folds:
            drawn, count = len(self._folds_drawn()), len(evaluation.split)
            lines.append(("Each fold" if drawn == count else f"{drawn} of {count:,} folds", theme.REST))
        if shown.fold is not None:
            area = float(self._ranking.fold_aucs[shown.fold])
            verdict = "one class only, so no curve" if np.isnan(area) else f"AUC {fraction(area)}"
            lines.append((f"{shown.fold_title}: {verdict}", theme.INK))
        return lines


def _why_no_curve(ranking: Ranking | None) -> str:
    if ranking is None:
        return "A ROC curve needs a score for the positive class. These figures come from predicted labels."
    return "A ROC curve needs rows both in and outside the positive class."


def _apart(lines: list[Floats]) -> Floats:
    """One array in which NaN separates the lines."""
    return np.concatenate([np.empty(0), *(np.append(line, np.nan) for line in lines)])


def _paint_dot(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    painter.setPen(QPen(theme.PAPER, 1.5))
    painter.setBrush(colour)
    painter.drawEllipse(centre, radius, radius)
