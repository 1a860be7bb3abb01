"""The files and folders that were opened last."""

from pathlib import Path

from PySide6.QtCore import QSettings

_KEPT = 6


def _store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "rocfold", "rocfold")


def recent_paths() -> list[Path]:
    stored = _store().value("recent", [], list)
    return [Path(each) for each in stored if isinstance(each, str)] if isinstance(stored, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_paths()])
    _store().setValue("recent", [str(each) for each in paths][:_KEPT])
