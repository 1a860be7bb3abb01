"""The files and folders that were opened last."""

from pathlib import Path

from .store import store

_KEPT = 6


def recent_paths() -> list[Path]:
    stored = store().value("recent", [], list)
    return [Path(name) for name in stored if isinstance(name, str)] if isinstance(stored, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_paths()])
    store().setValue("recent", list(map(str, paths))[:_KEPT])
