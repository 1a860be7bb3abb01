"""A view as a picture: the widget itself is painted again, in the light theme."""

import html
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPicture, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QAbstractScrollArea, QGraphicsView, QWidget

from ...engine.base.translation import tr
from ...widgets.common import theme
from ...widgets.common.plot import Plot

SUFFIXES = ".png", ".svg", ".pdf"
SCREEN_DPI = 96
_METRES_IN_AN_INCH = 0.0254


def _area(widget: QWidget) -> QWidget:
    """Without scroll bars."""
    return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget


@contextmanager
def _on_paper(widget: QWidget, zoom: float) -> Iterator[None]:
    try:
        with theme.on_paper():
            if isinstance(widget, Plot):
                widget.restyle(cached=False, zoom=zoom)  # cached pixels would blur, and are no vectors
            yield
    finally:
        if isinstance(widget, Plot):
            widget.restyle()


def _paint(widget: QWidget, device: QPaintDevice) -> None:
    area = _area(widget)
    with _on_paper(widget, device.devicePixelRatioF()), QPainter(device) as painter:
        painter.fillRect(area.rect(), theme.PAPER)
        if isinstance(widget, Plot):
            widget.scene().prepareForPaint()  # pyqtgraph places the curves only then
            QGraphicsView.render(widget, painter, QRectF(area.rect()), area.rect())
            return
        fills = area.autoFillBackground()
        area.setAutoFillBackground(False)
        area.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
        area.setAutoFillBackground(fills)


def as_image(widget: QWidget, dpi: int) -> QImage:
    image = QImage(_area(widget).size() * (dpi / SCREEN_DPI), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(dpi / SCREEN_DPI)
    image.fill(0xFFFFFFFF)
    _paint(widget, image)
    image.setDevicePixelRatio(1)
    image.setDotsPerMeterX(round(dpi / _METRES_IN_AN_INCH))
    image.setDotsPerMeterY(round(dpi / _METRES_IN_AN_INCH))
    return image


def as_pixels(widget: QWidget, dpi: int) -> Image.Image:
    """Apart from Qt, so that the engine thread can compress it."""
    image = as_image(widget, dpi)
    pixels = Image.frombytes("RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX")
    pixels.info["dpi"] = dpi, dpi
    return pixels


@contextmanager
def in_memory(content: io.BytesIO) -> Iterator[QBuffer]:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    yield buffer
    content.write(buffer.data().data())


def png(pixels: Image.Image) -> bytes:
    content = io.BytesIO()
    pixels.save(content, "PNG", dpi=pixels.info["dpi"])
    return content.getvalue()


def vectors(widget: QWidget, suffix: str) -> bytes:
    return _as_svg(widget) if suffix == ".svg" else _as_pdf(widget)


def _as_svg(widget: QWidget) -> bytes:
    content = io.BytesIO()
    with in_memory(content) as buffer:
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip a zoomed curve
        drawing.setOutputDevice(buffer)
        drawing.setResolution(widget.logicalDpiX())
        drawing.setSize(_area(widget).size())
        drawing.setViewBox(_area(widget).rect())
        drawing.setTitle(widget.accessibleName())
        drawing.setDescription(tr("Made by rocfold"))
        _paint(widget, drawing)
    # Qt writes its own alias for the font, which other programs take for an unknown one.
    families = html.escape(f"'{widget.fontInfo().family()}', sans-serif").encode()
    return re.sub(rb'(?<= font-family=")[^"]*', lambda _: families, content.getvalue())


def _as_pdf(widget: QWidget) -> bytes:
    inches = QSizeF(_area(widget).size()) / widget.logicalDpiX()
    content = io.BytesIO()
    with in_memory(content) as buffer:
        page = QPdfWriter(buffer)
        page.setResolution(widget.logicalDpiX())
        page.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        page.setPageMargins(QMarginsF())
        if isinstance(widget, Plot):
            _paint(widget, page)
        else:
            recording = QPicture()  # straight to a printer, Qt draws a widget as pixels
            _paint(widget, recording)
            with QPainter(page) as painter:
                painter.drawPicture(0, 0, recording)
    return content.getvalue()
