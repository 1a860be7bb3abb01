"""Asking for the resolution of a PNG."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSpinBox, QWidget

from .base import Button, Dialog


def ask_resolution(parent: QWidget, size: QSize, screen_dpi: int, receive: Callable[[int], None]) -> None:
    """`size` is the view's on the screen."""
    dpi = QSpinBox()
    dialog = Dialog(parent, "Resolution", "", dpi, Button.Ok | Button.Cancel)

    def describe(value: int) -> None:
        pixels, centimetres = size * (value / screen_dpi), 2.54 * size.width() / screen_dpi
        dialog.message.setText(f"{pixels.width():,} × {pixels.height():,} pixels, {centimetres:.1f} cm wide")

    dpi.setAccessibleName("Resolution")
    dpi.setRange(72, 1200)
    dpi.setSingleStep(100)
    dpi.setSuffix(" dpi")
    dpi.valueChanged.connect(describe)
    dpi.setValue(300)
    dialog.accepted.connect(lambda: receive(dpi.value()))
    dialog.setMinimumWidth(20 * dialog.fontMetrics().height())
    dialog.open()
