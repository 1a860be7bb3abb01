"""Telling whether a saved analysis is still as this window opened or saved it."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

# The file ends in the checksums of all its members, so a large one need not be read whole.
_TAIL_BYTES = 1 << 20

type _Version = tuple[int, bytes] | None


def _version_of(path: Path) -> _Version:
    """By content, so a file that was only touched or copied is the same. `None` if there is none to read."""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _TAIL_BYTES, 0))
            return size, hashlib.sha256(file.read()).digest()
    return None


class KnownFiles:
    """The engine thread calls `note_saved`, and the GUI thread the rest."""

    def __init__(self) -> None:
        self._versions: dict[Path, _Version] = {}
        self._opening: dict[Path, _Version] = {}

    def note_opening(self, path: Path) -> None:
        """Before the reading, so that a change during a long one is not taken for what was read."""
        self._opening = {path: _version_of(path)}

    def note_opened(self, path: Path) -> None:
        """Reading a file again, as undo does, puts this window's settings over it, so its change still counts."""
        if path in self._opening:
            self._versions[path.absolute()] = self._opening.pop(path)
        else:
            self._versions.setdefault(path.absolute(), _version_of(path))

    def note_saved(self, path: Path) -> None:
        self._versions[path.absolute()] = _version_of(path)

    def has_changed(self, path: Path) -> bool:
        """A file that was deleted has nothing left to lose."""
        known = self._versions.get(path.absolute())
        return known is not None and _version_of(path) not in (None, known)
