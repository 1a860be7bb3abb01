"""What all plots share: axes, zooming, legends and a quick overlay."""

import html
from dataclasses import dataclass
from typing import Any

import PySide6  # noqa: F401 - imported first, or pyqtgraph would prefer any PyQt that is installed

import pyqtgraph as pg  # isort: skip
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from . import theme

Legend = list[tuple[str, QColor | None]]


@dataclass(frozen=True)
class Stroke:
    """Unlike a pen, it keeps the colour itself, and so follows the theme."""

    colour: QColor
    width: float = 1
    style: Qt.PenStyle = Qt.PenStyle.SolidLine

    def pen(self, zoom: float) -> QPen:
        pen = QPen(self.colour, zoom * self.width, self.style)
        pen.setCosmetic(True)
        return pen


def paint_dot(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    painter.setPen(QPen(theme.PAPER, 1.5))
    painter.setBrush(colour)
    painter.drawEllipse(centre, radius, radius)


class Plot(pg.PlotWidget):
    """Curves and axes are cached as pixels, and `paint_overlay` draws over them, so a drag redraws no curve."""

    _is_built = False

    def __init__(self, name: str, description: str) -> None:
        super().__init__(background=theme.PAPER, enableMenu=False)
        self.setObjectName(name)
        self.setAccessibleName(description)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setProperty(theme.PICTURE, True)
        self.setAcceptDrops(False)  # leaves a dropped file to the window
        self.view = self.getPlotItem().getViewBox()
        self.view.disableAutoRange()
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(1, 7, 9, 1)  # room for the last tick labels
        self.message = ""  # shown instead of a plot
        for side in "left", "bottom":
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, tickLength=3, hideOverlappingLabels=12)
        self.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("0.000") + 2 * self.fontMetrics().height())
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # leaves that to the window too
        self.restyle()
        self._is_built = True

    def restyle(self, *, cached: bool = True, zoom: float | None = None) -> None:
        """After a change of theme, or for an export that has `zoom` pixels to a point."""
        zoom = zoom or self.devicePixelRatioF()  # pens that keep their width under a zoom count in real pixels
        self.setBackground(theme.PAPER)
        axes = [self.getAxis(side) for side in ("left", "bottom")]
        for axis in axes:
            axis.setPen(theme.REST, width=zoom)
            axis.setTextPen(theme.MUTED)
        for curve in self.getPlotItem().items:
            if curve.stroke is not None:
                curve.setPen(curve.stroke.pen(zoom))
        mode = QGraphicsItem.CacheMode
        for item in *axes, *self.getPlotItem().items:
            item.setCacheMode(mode.DeviceCoordinateCache if cached else mode.NoCache)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._is_built:
            self.restyle()

    def add_curve(self, stroke: Stroke | None = None, **style: Any) -> Any:
        curve = pg.PlotCurveItem(
            pen=stroke and stroke.pen(self.devicePixelRatioF()), antialias=stroke is not None, **style
        )
        curve.stroke = stroke
        curve.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.addItem(curve)
        return curve

    def set_title(self, side: str, text: str) -> None:
        self.setLabel(side, html.escape(text))
        self.getAxis(side).resizeEvent()  # centres it

    def set_message(self, message: str) -> None:
        self.message = message
        self.setProperty(theme.PICTURE, not message)
        self.getPlotItem().setVisible(not message)
        self.viewport().update()

    def pixel_of(self, x: float, y: float) -> QPointF:
        area = self.area()
        (left, right), (bottom, top) = self.view.viewRange()
        across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
        # Qt's painter misdraws coordinates that are very far outside.
        across, up = min(max(across, -10), 10), min(max(up, -10), 10)
        return QPointF(area.left() + across * area.width(), area.bottom() - up * area.height())

    def value_at(self, pixel: QPointF) -> tuple[float, float]:
        area = self.area()
        (left, _), (bottom, _) = self.view.viewRange()
        across, up = self.units_per_pixel()
        return left + (pixel.x() - area.left()) * across, bottom + (area.bottom() - pixel.y()) * up

    def units_per_pixel(self) -> tuple[float, float]:
        area = self.area()
        (left, right), (bottom, top) = self.view.viewRange()
        return (right - left) / max(area.width(), 1), (top - bottom) / max(area.height(), 1)

    def area(self) -> QRectF:
        return QRectF(self.view.mapRectToScene(self.view.rect()))

    def paint_overlay(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint_note(
        self,
        painter: QPainter,
        lines: Legend,
        corner: QPointF,
        align: Qt.AlignmentFlag,
    ) -> None:
        """A box of text lines, each with an optional colour chip, whose `align` corner is at `corner`."""
        metrics = painter.fontMetrics()
        area = self.area()
        height = metrics.height()
        indent = height if any(colour is not None for _, colour in lines) else 0
        texts = [
            metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width()) - 2 * height) for text, _ in lines
        ]
        box = QRectF(0, 0, max(map(metrics.horizontalAdvance, texts)) + indent + 12, height * len(lines) + 6)
        box.moveTo(corner)
        if align & Qt.AlignmentFlag.AlignRight:
            box.moveRight(corner.x())
        if align & Qt.AlignmentFlag.AlignBottom:
            box.moveBottom(corner.y())
        box.translate(min(area.right() - box.right(), 0), min(area.bottom() - box.bottom(), 0))
        painter.setPen(theme.FAINT)
        painter.setBrush(theme.with_alpha(theme.PAPER, 235))
        painter.drawRoundedRect(box, 3, 3)
        painter.setPen(theme.INK)
        for row, (text, (_, colour)) in enumerate(zip(texts, lines, strict=True)):
            top = box.top() + 3 + row * height
            if colour is not None:
                painter.fillRect(QRectF(box.left() + 6, top + height * 0.25, height * 0.6, height * 0.55), colour)
            painter.drawText(QPointF(box.left() + 6 + indent, top + metrics.ascent()), text)

    def paint_legend(self, painter: QPainter, lines: Legend, across: int, up: int) -> None:
        """In a corner of the plot; each of `across` and `up` is 0 or 1."""
        inner = self.area().adjusted(6, 6, -6, -6)
        flag = Qt.AlignmentFlag
        corner = QPointF(inner.right() if across else inner.left(), inner.top() if up else inner.bottom())
        align = (flag.AlignRight if across else flag.AlignLeft) | (flag.AlignTop if up else flag.AlignBottom)
        self.paint_note(painter, lines, corner, align)

    def drawForeground(self, painter: QPainter, _rect: QRectF | QRect) -> None:
        painter.save()
        painter.setFont(self.font())
        if self.message:
            painter.setPen(theme.MUTED)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.viewport().rect().adjusted(30, 0, -30, 0), flags, self.message)
        else:
            painter.setClipRect(self.area())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_overlay(painter)
        painter.restore()
