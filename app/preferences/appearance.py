"""Light or dark: as the system is, unless the user has chosen."""

from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ...widgets.common import theme
from .store import store

CHOICES = "System", "Light", "Dark"


def chosen() -> str:
    return stored if (stored := str(store().value("theme"))) in CHOICES else CHOICES[0]


def choose(name: str) -> None:
    store().setValue("theme", name)
    apply()


def apply() -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    is_system_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme.use(dark=is_system_dark if chosen() == "System" else chosen() == "Dark")
    application.setPalette(theme.palette())
    application.setStyleSheet(theme.style_sheet((files("rocfold.resources") / "style.qss").read_text("utf-8")))
