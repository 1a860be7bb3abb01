"""Asking for the resolution of a PNG."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSpinBox, QWidget

from ...engine.base.translation import tr
from .base import Button, Dialog


def ask_resolution(parent: QWidget, size: QSize, screen_dpi: int, receive: Callable[[int], None]) -> None:
    """`size` is the view's on the screen."""
    dpi = QSpinBox()
    dialog = Dialog(parent, tr("Resolution"), "", dpi, Button.Ok | Button.Cancel)

    def describe(value: int) -> None:
        pixels = size * (value / screen_dpi)
        text = tr(
            "{width:,} × {height:,} pixels, {centimetres:.1f} cm wide",
            width=pixels.width(),
            height=pixels.height(),
            centimetres=2.54 * size.width() / screen_dpi,
        )
        dialog.message.setText(text)

    dpi.setAccessibleName(tr("Resolution"))
    dpi.setRange(72, 1200)
    dpi.setSingleStep(100)
    dpi.setSuffix(tr(" dpi"))
    dpi.valueChanged.connect(describe)
    dpi.setValue(300)
    dialog.accepted.connect(lambda: receive(dpi.value()))
    dialog.setMinimumWidth(20 * dialog.fontMetrics().height())
    dialog.open()
