"""Light or dark: as the system is, unless the user has chosen."""

from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ...engine.base.translation import Phrase
from ...widgets.common import theme
from .store import store

# These are stored, so they cannot change.
_SYSTEM = "System"
_LIGHT = "Light"
_DARK = "Dark"
MENU_TITLES = {_SYSTEM: Phrase("&System"), _LIGHT: Phrase("&Light"), _DARK: Phrase("&Dark")}


def chosen() -> str:
    stored = str(store().value("theme"))
    return stored if stored in MENU_TITLES else _SYSTEM


def choose(key: str) -> None:
    store().setValue("theme", key)
    apply()


def apply() -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    is_system_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme.use(dark=is_system_dark if chosen() == _SYSTEM else chosen() == _DARK)
    application.setPalette(theme.palette())
    application.setStyleSheet(theme.style_sheet((files("rocfold.resources") / "style.qss").read_text("utf-8")))
