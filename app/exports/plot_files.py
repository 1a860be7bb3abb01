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

from ...widgets.common import theme
from ...widgets.common.plot import Plot

SUFFIXES = ".png", ".svg", ".pdf"
SCREEN_DPI = 96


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
    with _on_paper(widget, device.devicePixelRatioF()), QPainter(device) as painter:
        painter.fillRect(_area(widget).rect(), theme.PAPER)
        if isinstance(widget, Plot):
            widget.scene().prepareForPaint()  # pyqtgraph places the curves only then
            QGraphicsView.render(widget, painter, QRectF(_area(widget).rect()), _area(widget).rect())
            return
        fills, area = _area(widget).autoFillBackground(), _area(widget)
        area.setAutoFillBackground(False)
        area.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
        area.setAutoFillBackground(fills)


def as_image(widget: QWidget, dpi: int) -> QImage:
    image = QImage(_area(widget).size() * (dpi / SCREEN_DPI), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(dpi / SCREEN_DPI)
    image.fill(0xFFFFFFFF)
    _paint(widget, image)
    image.setDevicePixelRatio(1)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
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
    pixels.save(content := io.BytesIO(), "PNG", dpi=pixels.info["dpi"])
    return content.getvalue()


def vectors(widget: QWidget, suffix: str) -> bytes:
    size = _area(widget).size()
    with in_memory(content := io.BytesIO()) as buffer:
        if suffix == ".svg":
            drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip a zoomed curve
            drawing.setOutputDevice(buffer)
            drawing.setResolution(widget.logicalDpiX())
            drawing.setSize(size)
            drawing.setViewBox(_area(widget).rect())
            drawing.setTitle(widget.accessibleName())
            drawing.setDescription("Made by rocfold")
            _paint(widget, drawing)
        else:
            page = QPdfWriter(buffer)
            page.setResolution(widget.logicalDpiX())
            page.setPageSize(
                QPageSize(
                    QSizeF(size) / widget.logicalDpiX(), QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch
                )
            )
            page.setPageMargins(QMarginsF())
            if isinstance(widget, Plot):
                _paint(widget, page)
            else:
                _paint(widget, recording := QPicture())  # straight to a printer, Qt draws a widget as pixels
                with QPainter(page) as painter:
                    painter.drawPicture(0, 0, recording)
    if suffix != ".svg":
        return content.getvalue()
    # Qt writes its own alias for the font, which other programs take for an unknown one.
    families = html.escape(f"'{widget.fontInfo().family()}', sans-serif").encode()
    return re.sub(rb'(?<= font-family=")[^"]*', lambda _: families, content.getvalue())
