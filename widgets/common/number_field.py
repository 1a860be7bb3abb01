"""A field that says how it reads a number while that is being typed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit

from ...engine.base.typed_numbers import share_reading
from . import theme


class NumberField(QLineEdit):
    """The reading stands at the field's right end, so that nothing moves when it appears."""

    def __init__(self) -> None:
        super().__init__()
        self.read: Callable[[str], str] = share_reading
        self.reading = theme.label("", "muted")
        self.reading.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 4, 0)
        layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        layout.addWidget(self.reading, alignment=Qt.AlignmentFlag.AlignRight)
        self.textChanged.connect(self._show_reading)

    def show_text(self, text: str) -> None:
        if not self.isModified() and self.text() != text:  # otherwise the user is typing
            self.setText(text)

    def _show_reading(self, text: str) -> None:
        reading = self.read(text)
        self.reading.setText(reading)
        self.setAccessibleDescription(reading)
        self.setTextMargins(0, 0, min(self.reading.sizeHint().width(), 2 * self.width() // 3) if reading else 0, 0)
