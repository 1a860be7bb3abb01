"""The ROC curve and its kin, with the operating point to click, drag or step."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...engine import Counts, Rule
from ...engine.base.arrays import Floats
from ...engine.base.formatting import PENDING, UNDEFINED, exact_percent, fraction, percent, span
from ...engine.base.lazy import Pending
from ...engine.metrics.rates import FPR, TPR
from ...engine.metrics.roc import RocCurve
from ...engine.metrics.roc_figures import FPR_GRID
from ...engine.presentation.curve_kinds import CURVE_KINDS, LIFT, CurveKind, CurvePlane, ViewRange
from ...engine.presentation.curve_outline import Outline
from ...engine.results.estimates import Estimate
from ...engine.results.evaluation import Ranking
from ...engine.results.operating_point import condition
from ...engine.results.outcome import Outcome
from ...engine.results.uncertainty.resampling import Interval
from ...engine.thresholds.shortest import shortest_threshold
from ..common import theme
from ..common.plot import Legend, Stroke, paint_dot
from ..common.view_input import ViewInput
from .curve_layers import FOLDS, MODELS, MOST_FOLD_CURVES, MOST_MODEL_CURVES, Layer, LayerLine, model_colour
from .picking_plot import PickingPlot

_MARGIN = 0.025
_ZOOM_MARGIN = 3
_DETAIL, _LEAST_DETAIL, _DETAIL_OF_LAYERS = 600, 40, 3000
_MOST_LEGEND_LINES = 9


class CurvePlot(PickingPlot):
    def __init__(self) -> None:
        super().__init__("roc_plot", "ROC curve")
        self.kind = CURVE_KINDS[0]
        self.hover_lines: list[str] = []
        self.lines: list[LayerLine] = []
        self.layer_curves: list[Any] = []  # one for each of `lines`
        self._shown: ViewInput | None = None
        self._ranking: Ranking | None = None
        self._plane: CurvePlane | None = None
        self._layers: dict[Layer, object] = {}  # each with what it is drawn from
        self._whole: ViewRange = (0, 1), (0, 1)
        self._outline: Outline | None = None
        self._hovered: int | None = None
        self._auc_interval: Interval | None = None
        self._partial_auc: Estimate | None = None
        self._other_outcomes: list[Outcome] = []
        self._chance = self.add_curve(stroke=Stroke(theme.FAINT, 1, Qt.PenStyle.DashLine))
        self.pooled_curve = self.add_curve(Stroke(theme.INK))
        self.selected_curve = self.add_curve(stroke=Stroke(theme.INK, 1.5))
        for curve in self.pooled_curve, self.selected_curve:
            curve.setZValue(1)
        self.view.sigRangeChanged.connect(self._draw_curves)
        self.view.sigRangeChanged.connect(self._ask_for_figures)
        self.view.sigResized.connect(self._mark_axes)

    def show_result(self, shown: ViewInput | None, why_none: str, kind: CurveKind, layers: Iterable[Layer]) -> None:
        earlier, self._shown, self.kind = self._shown, shown, kind
        ranking = shown.outcome.evaluation.ranking if shown else None
        if shown is None or ranking is None or not ranking.curve.has_both_classes:
            self._ranking = self._outline = self._plane = None
            self.set_message(why_none if shown is None else _why_no_curve(ranking))
            return
        plane = CurvePlane.of(kind, ranking.curve, shown.settings.prevalence)
        drawn_from = {layer: shown.ask(layer.needs) for layer in layers if layer.applies(shown, ranking, kind)}
        is_new_curve = self._ranking is None or self._ranking.curve is not ranking.curve or plane != self._plane
        is_same = earlier is not None and earlier.fold == shown.fold and ranking is self._ranking
        if is_new_curve or not is_same or _identities(drawn_from) != _identities(self._layers):
            self._ranking, self._plane, self._layers = ranking, plane, drawn_from
            self.set_message("")
            self.pooled_curve.stroke = Stroke(shown.colours[shown.outcome.evaluation.positive_name], 2.2)
            self.pooled_curve.setPen(self.pooled_curve.stroke.pen(self.devicePixelRatioF()))
            if is_new_curve:
                self._set_lines([])  # or each change of the axes would draw them all
                self._set_axes(shown, plane, ranking.curve)
            self._set_lines([line for layer in drawn_from for line in layer.lines(shown, ranking, kind)])
            self._draw_curves()
        self._ask_for_figures()
        self.viewport().update()

    def _ask_for_figures(self) -> None:
        """Those that are painted over the curves. Painting itself starts no work."""
        shown = self._shown
        if shown is None or self._plane is None:
            return
        if not self.kind.follows_use:
            self._auc_interval = shown.ask(lambda details: details.auc_interval) or None
        fprs = self.visible_fprs()
        self._partial_auc = (fprs and shown.ask(lambda details: details.partial_auc(fprs))) or None
        self._other_outcomes = (MODELS in self._layers and shown.ask(lambda details: details.other_outcomes)) or []

    def _set_lines(self, lines: list[LayerLine]) -> None:
        for curve in self.layer_curves:
            self.removeItem(curve)
        self.lines, self.layer_curves = lines, []
        for line in lines:
            is_area = isinstance(line.source, tuple) and line.source[1].ndim > 1
            style = {"brush": line.colour, "fillLevel": "enclosed"} if is_area else {}
            self.layer_curves.append(
                self.add_curve(None if is_area else Stroke(line.colour, line.width, line.style), **style)
            )

    def _set_axes(self, shown: ViewInput, plane: CurvePlane, curve: RocCurve) -> None:
        kind, in_use = plane.kind, shown.settings.prevalence
        remark = f" at {exact_percent(in_use)} prevalence" if in_use and kind.follows_use else ""
        self.set_title("bottom", str(kind.x.title))
        self.set_title("left", str(kind.y.title) + remark)
        self.setAccessibleName(f"{kind.name} curve")
        self.setAccessibleDescription(str(kind.meaning))
        self._whole = plane.whole(curve)
        (left, right), (bottom, top) = map(_padded, self._whole)
        self.view.setLimits(xMin=left, xMax=right, yMin=bottom, yMax=top, minXRange=1e-8, minYRange=1e-8)
        self._chance.setData(*plane.place(FPR_GRID, FPR_GRID), connect="finite")
        self.reset_zoom()

    def reset_zoom(self) -> None:
        self.view.setRange(xRange=_padded(self._whole[0]), yRange=_padded(self._whole[1]), padding=0)

    def zoom_to_point(self) -> None:
        """Show the stretch that holds the operating point, where a tiny FPR or FNR can be picked."""
        if self._shown is None or self._plane is None:
            return
        counts = self._shown.outcome.counts
        across = min(_ZOOM_MARGIN * max(counts.fp, 3) / counts.negatives, 1)
        down = min(_ZOOM_MARGIN * max(counts.fn, 3) / counts.positives, 1)
        x, y = self._plane.place(np.array([0, 0, across, across]), np.array([1 - down, 1, 1 - down, 1]))
        self.view.setRange(xRange=(x.min(), x.max()), yRange=(np.nanmin(y), np.nanmax(y)), padding=_MARGIN)

    def _mark_axes(self) -> None:
        if self._plane is None:
            return
        area, line = self.area(), self.fontMetrics().height()
        rooms = int(area.width() / (2.8 * line)), int(area.height() / (1.5 * line))
        axes = zip(("bottom", "left"), (self.kind.x, self.kind.y), self.view.viewRange(), strict=True)
        for (side, measure, ends), least, room in zip(axes, self._plane.least, rooms, strict=True):
            ticks = measure.scale.ticks(ends[0], ends[1], least, max(room, 2))
            self.getAxis(side).setTicks(None if ticks is None else [ticks])

    def _draw_curves(self) -> None:
        ranking, shown, plane, view = self._ranking, self._shown, self._plane, self.view.viewRange()
        if ranking is None or shown is None or plane is None:
            return
        self._hovered, self.hover_lines = None, []
        self._mark_axes()
        self._outline = plane.outline(ranking.curve, view, _DETAIL)
        self._set_points(self.pooled_curve, plane.place(*self._outline.line()))
        detail = min(max(_DETAIL_OF_LAYERS // max(len(self.lines), 1), _LEAST_DETAIL), _DETAIL // 2)
        for line, curve in zip(self.lines, self.layer_curves, strict=True):
            self._set_points(curve, self._placed(plane, line.source, detail))
        self.selected_curve.clear()
        if shown.fold is not None and (selected := ranking.folds.curve(shown.fold)).has_both_classes:
            self._set_points(self.selected_curve, self._placed(plane, selected, _DETAIL))

    def _set_points(self, curve: Any, points: tuple[Floats, Floats]) -> None:
        # Separate segments look beaded, but a jagged line takes a second to draw as one.
        curve.setSegmentedLineMode("on" if self.kind.is_jagged else "off")
        curve.setData(*points, connect="finite")

    def _plane_for(self, positives: int, negatives: int) -> CurvePlane:
        assert self._shown is not None
        assert self._plane is not None
        return self._plane.for_rows(positives, negatives, self._shown.settings.prevalence)

    def _placed(
        self, plane: CurvePlane, source: RocCurve | tuple[Floats, Floats], detail: int
    ) -> tuple[Floats, Floats]:
        if isinstance(source, RocCurve):
            plane = self._plane_for(len(source.positives), len(source.negatives))
            return plane.place(*plane.outline(source, self.view.viewRange(), detail).line())
        fpr, tpr = source
        return (
            plane.place(fpr, tpr) if tpr.ndim == 1 else plane.place(np.r_[fpr, fpr[::-1]], np.r_[tpr[0], tpr[1, ::-1]])
        )

    def _nearest(self, x: float, y: float) -> int:
        """The point of the outline that looks closest on screen."""
        assert self._plane is not None
        assert self._outline is not None
        (across, up), (per_x, per_y) = self._plane.place(self._outline.fpr, self._outline.tpr), self.units_per_pixel()
        return int(np.nanargmin(np.hypot((across - x) / per_x, (up - y) / per_y)))

    def threshold_at(self, x: float, y: float) -> Decimal:
        assert self._ranking is not None
        assert self._outline is not None
        return shortest_threshold(self._ranking.curve, float(self._outline.cuts[self._nearest(x, y)]))

    def hover(self, place: tuple[float, float] | None) -> None:
        points, ranking, plane = self._outline, self._ranking, self._plane
        index = None if place is None or points is None else self._nearest(*place)
        if index == self._hovered:
            return
        self._hovered, self.hover_lines = index, []
        if index is not None and points is not None and ranking is not None and plane is not None:
            threshold = shortest_threshold(ranking.curve, float(points.cuts[index]))
            x, y = map(float, plane.values(points.fpr[index], points.tpr[index]))
            height = f"{y:.3g}" if self.kind.y is LIFT else percent(y)
            rates = f"{self.kind.y.name} {height}   {self.kind.x.name} {percent(x)}"
            self.hover_lines = [condition(ranking.score, threshold), rates]
        self.viewport().update()

    def _pixel(self, counts: Counts[int]) -> QPointF | None:
        """`None` where a figure is undefined."""
        plane = self._plane_for(counts.positives, counts.negatives)
        x, y = map(float, plane.place(FPR.of(counts), TPR.of(counts)))
        return None if np.isnan(x + y) else self.pixel_of(x, y)

    def point_pixel(self) -> QPointF | None:
        return self._pixel(self._shown.outcome.counts) if self._shown else None

    def point_of_interest(self) -> tuple[float, float] | None:
        return None if (pixel := self.point_pixel()) is None else self.value_at(pixel)

    def ruled_out(self) -> QRectF | None:
        """The part of the plot that the rule's limit forbids."""
        if self._shown is None or self._plane is None or not isinstance(rule := self._shown.outcome.point.rule, Rule):
            return None
        limit = rule.limit(len((dataset := self._shown.outcome.evaluation.dataset).validation or dataset))
        if limit is None or (found := self._plane.ruled_out(*limit)) is None:
            return None
        (axis, place, is_above), box = found, self.area()
        edge = self.pixel_of(place, place)
        if axis:
            (box.setBottom if is_above else box.setTop)(edge.y())
        else:
            (box.setLeft if is_above else box.setRight)(edge.x())
        return box if box.isValid() else None

    def paint_overlay(self, painter: QPainter) -> None:
        shown, area = self._shown, self.area()
        if shown is None or self._plane is None or self._outline is None:
            return
        if (box := self.ruled_out()) is not None:
            painter.fillRect(box, theme.with_alpha(theme.MUTED, 30))
        if (point := self.point_pixel()) is not None:
            painter.setPen(QPen(theme.REST, 1, Qt.PenStyle.DotLine))
            painter.drawLine(point, QPointF(point.x(), area.bottom()))
            painter.drawLine(point, QPointF(area.left(), point.y()))
        self.paint_legend(painter, self.legend(), *self.kind.free_corner)
        self._paint_points(painter, shown)
        if self._hovered is not None and not theme.is_exporting():
            rates = self._outline.fpr[self._hovered], self._outline.tpr[self._hovered]
            hovered = self.pixel_of(*map(float, self._plane.place(*rates)))
            painter.setPen(QPen(theme.INK, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(hovered, 5, 5)
            lines: Legend = [(line, None) for line in self.hover_lines]
            self.paint_note(painter, lines, hovered + QPointF(14, 14), Qt.AlignmentFlag.AlignLeft)

    def _paint_points(self, painter: QPainter, shown: ViewInput) -> None:
        assert self._ranking is not None
        dots: list[tuple[Counts[int], float, QColor]] = []
        if FOLDS in self._layers:
            folds = self._ranking.folds.with_both_classes[:MOST_FOLD_CURVES].tolist()
            dots += [(shown.outcome.fold_counts.at(fold), 3, theme.MUTED) for fold in folds]
        if MODELS in self._layers:
            others = self._other_outcomes[:MOST_MODEL_CURVES]
            dots += [(each.counts, 5, model_colour(shown, each.evaluation.model.name)) for each in others]
        if shown.fold is not None:
            dots.append((shown.outcome.fold_counts.at(shown.fold), 5, theme.INK))
        for number, pin in enumerate(shown.analysis.pins, 1):
            if not isinstance(pin, str) and (pixel := self._pixel(pin.counts)) is not None:
                paint_dot(painter, pixel, 4.5, theme.INK)
                painter.setPen(theme.INK)
                painter.drawText(pixel + QPointF(8, painter.fontMetrics().height()), str(number))
        for counts, radius, colour in [*dots, (shown.outcome.counts, 7, theme.WRONG)]:
            if (pixel := self._pixel(counts)) is not None:
                paint_dot(painter, pixel, radius, colour)

    def visible_fprs(self) -> tuple[float, float] | None:
        """To three digits. `None` when the whole range shows, or the axis is another."""
        (low, high), (left, right) = self.view.viewRange()[0], self._whole[0]
        if not self.kind.is_over_fpr or (low <= left and right <= high):
            return None
        first, last = (float(f"{self.kind.x.scale.rate(min(max(each, left), right)):.3g}") for each in (low, high))
        return first if low > left else 0, last if high < right else 1

    def legend(self) -> Legend:
        assert self._shown is not None
        assert self._ranking is not None
        shown, evaluation = self._shown, self._shown.outcome.evaluation
        auc, precision = map(fraction, evaluation.areas.pooled[evaluation.positive].tolist())
        model = f"{evaluation.model.name}: " if MODELS in self._layers else ""
        name = evaluation.positive_name
        lines: Legend = [(f"{model}{name} against {evaluation.negative_name}", shown.colours[name])]
        if self.kind.follows_use:
            lines.append((f"Average precision {precision}" + " in the file" * bool(shown.settings.prevalence), None))
        else:
            lines.append((f"AUC {auc} ({span(self._auc_interval)})".removesuffix(f" ({UNDEFINED})"), None))
        if (fprs := self.visible_fprs()) is not None:
            part = self._partial_auc
            text = (
                f"{part.metric.title}: {part.value:.3g} of {fprs[1] - fprs[0]:.3g}" if part else f"Partial AUC{PENDING}"
            )
            lines.append((text, None))
        lines += [(line.title, line.colour) for line in self.lines if line.title][:_MOST_LEGEND_LINES]
        lines += [
            (f"{layer.title}{PENDING}", None) for layer, source in self._layers.items() if isinstance(source, Pending)
        ]
        if shown.fold is not None:
            area = float(self._ranking.fold_aucs[shown.fold])
            verdict = "one class only, so no curve" if np.isnan(area) else f"AUC {fraction(area)}"
            lines.append((f"{shown.fold_title}: {verdict}", theme.INK))
        if self.ruled_out() is not None:
            lines.append(("Ruled out by the limit", theme.with_alpha(theme.MUTED, 60)))
        return lines


def _identities(layers: dict[Layer, object]) -> list[tuple[Layer, int]]:
    return [(layer, 0 if isinstance(source, Pending) else id(source)) for layer, source in layers.items()]


def _padded(ends: tuple[float, float]) -> tuple[float, float]:
    margin = _MARGIN * (ends[1] - ends[0])
    return ends[0] - margin, ends[1] + margin


def _why_no_curve(ranking: Ranking | None) -> str:
    if ranking is None:
        return "A curve needs a score for the positive class. These figures come from predicted labels."
    return "A curve needs rows both in and outside the positive class."
