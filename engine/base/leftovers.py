"""Files and folders that are still being written, and clearing what an interruption left of them."""

import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DAY_S = 24 * 60 * 60  # anything newer may belong to a rocfold that is still running
_NAME_LENGTH = 50  # at four bytes a character, the whole still fits a file name
_UNFINISHED = re.compile(r"\.(?P<name>.+)\.(?P<mark>rocfold-)?[0-9a-f]{8}\.part", re.DOTALL)

_in_use: set[Path] = set()


def unfinished_beside(destination: Path) -> Path:
    """A new name for a file or folder that will become `destination`."""
    return destination.with_name(f".{destination.name[-_NAME_LENGTH:]}.rocfold-{secrets.token_hex(4)}.part")


@contextmanager
def temporary(path: Path) -> Iterator[Path]:
    """Whatever is still at `path` afterwards is deleted."""
    _in_use.add(path)
    try:
        yield path
    finally:
        _delete(path)
        _in_use.discard(path)


def clear_in_use() -> None:
    """Delete what is `temporary`, for a process that is about to end at once."""
    for path in _in_use.copy():
        _delete(path)


def clear_leftovers(destination: Path) -> None:
    """Delete rocfold's own unfinished files and folders beside `destination` that have not changed for a day."""
    for path in destination.parent.glob(".*.part"):
        with suppress(OSError):
            if _is_own(path, destination) and time.time() - path.stat().st_mtime > _DAY_S:
                _delete(path)


def _is_own(path: Path, destination: Path) -> bool:
    found = _UNFINISHED.fullmatch(path.name)
    if found is None or path.is_symlink():
        return False
    if found["mark"]:
        return True
    # Up to version 0.4 there was no mark, so the rest of the name has to show whose file it is.
    return path.is_file() and (found["name"] == destination.name[-_NAME_LENGTH:] or found["name"].endswith(".rocfold"))


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
