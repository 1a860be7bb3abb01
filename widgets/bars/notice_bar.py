"""Notices and errors above the views, each with the button that deals with it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from ...engine.base.notices import Notice
from ...engine.base.translation import tr, trn
from ..common import theme

_SHOWN_AT_FIRST = 2


class Banner(QFrame):
    """`style` is `error`, `warning` or `note`."""

    def __init__(self, style: str, text: str = "") -> None:
        super().__init__()
        self.setObjectName(style)
        self.message = theme.label(text, wraps=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(8, 2, 3, 2)
        self._row.addWidget(theme.label("i" if style == "note" else "⚠", "heading"))
        self._row.addWidget(self.message, 1)

    def say(self, text: str, buttons: Mapping[str, Callable[[], object]]) -> None:
        """Each button also dismisses it."""
        for button in self.findChildren(QToolButton):
            button.hide()
            button.deleteLater()
        self.message.setText(text)
        for label, action in [*buttons.items(), (tr("Dismiss"), lambda: None)]:
            button = self.add_button(label)
            button.clicked.connect(self.hide)
            button.clicked.connect(lambda _=False, action=action: action())
        self.show()

    def add_button(self, text: str) -> QToolButton:
        button = theme.tool_button(theme.menu_text(text))
        self._row.addWidget(button)
        return button


class NoticeBar(QWidget):
    """Warnings come first, and all but two notices fold away so that the plots keep their room."""

    pressed = Signal(Notice)  # whose button it was

    def __init__(self, buttons: Mapping[str, str]) -> None:
        """`buttons` gives a button's text by notice code, for notices that have no fix of their own."""
        super().__init__()
        self.banners: list[Banner] = []
        self._buttons = buttons
        self._notices: list[Notice] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(3)
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        ordered = sorted(notices, key=lambda notice: not notice.is_warning)
        if ordered != self._notices:
            self._notices = ordered
            self._fill(show_all=False)

    def _fill(self, *, show_all: bool) -> None:
        for banner in self.banners:
            banner.hide()
            banner.deleteLater()
        self.banners = []
        for notice in self._notices[: None if show_all else _SHOWN_AT_FIRST]:
            banner = Banner("warning" if notice.is_warning else "note", notice.text)
            text = str(notice.fix.label) if notice.fix else self._buttons.get(notice.code)
            if text:
                banner.add_button(text).clicked.connect(partial(self._press, notice))
            self.banners.append(banner)
            self._column.addWidget(banner)
        folded = len(self._notices) - _SHOWN_AT_FIRST
        if folded > 0:
            text = tr("Show fewer") if show_all else trn("{count:,} more…", "{count:,} more…", folded)
            toggle = self.banners[-1].add_button(text)
            toggle.clicked.connect(lambda: self._fill(show_all=not show_all))
        self.setVisible(bool(self._notices))

    def _press(self, notice: Notice) -> None:
        self.pressed.emit(notice)
