"""A copy of each finished cross-validation, kept until the window is closed properly."""

import secrets
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from ...engine import Analysis
from ...engine.base.leftovers import clear_leftovers
from ...engine.base.progress import Progress
from ...engine.base.safe_writing import replacing
from ...engine.opening import SAVED
from .store import store


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process has ended
    return lock


class Recovery:
    """A copy that cannot be written is no reason to stop the user."""

    def __init__(self) -> None:
        self.path = Path(store().fileName()).parent / "recovery" / f"{secrets.token_hex(8)}{SAVED}"
        self._lock = _lock_of(self.path)

    def claim(self) -> None:
        with suppress(OSError):
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def write(self, analysis: Analysis, progress: Progress) -> None:
        """On the engine thread, after `claim`."""
        from ...engine.saving.document import write_analysis

        with suppress(OSError), replacing(self.path) as file:
            write_analysis(analysis.as_saved(), file, progress, hashes=False)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self._lock.unlock()

    def orphan(self) -> Path | None:
        """A copy whose program is no longer running."""
        clear_leftovers(self.path)
        for path in self.path.parent.glob(f"*{SAVED}"):
            lock = _lock_of(path)
            if lock.tryLock(0):
                lock.unlock()
                return path
        return None

    def adopt(self, orphan: Path) -> None:
        self.claim()
        with suppress(OSError):  # another window was quicker, which opening it then says
            orphan.replace(self.path)
