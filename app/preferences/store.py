"""Where the window keeps what it remembers between runs."""

from PySide6.QtCore import QSettings


def store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "rocfold", "rocfold")
