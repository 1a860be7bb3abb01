"""Which files a dataset was read from, and whether they are still the same."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.progress import Progress, silent
from ..reading.files.paths import PastedText, PathOrPasted


@dataclass(frozen=True)
class InputFile:
    name: str
    path: Path | None  # absolute; None for pasted text
    stamp: str | None  # of sizes and times, from just before it was read
    sha256: str | None = None  # worked out when it is first needed

    @classmethod
    def of(cls, source: PathOrPasted, progress: Progress = silent) -> "InputFile":
        if isinstance(source, PastedText):
            return cls(source.name, None, None, hashlib.sha256(source.data).hexdigest())
        return cls(source.resolve().name, source.absolute(), _stamp(source, progress))

    def hashed(self, progress: Progress = silent) -> "InputFile":
        """The hash stays unknown if the file has changed since it was read."""
        if self.sha256 is not None or self.path is None or self.stamp is None:
            return self
        digest = _digest(self.path, progress)
        return replace(self, sha256=digest) if _stamp(self.path, progress) == self.stamp else self

    def state(self, progress: Progress = silent) -> str:
        """`same`, `changed` or `gone`. A file that was only touched or copied is the same."""
        if self.path is None or (stamp := _stamp(self.path, progress)) is None:
            return "gone"
        is_same = stamp == self.stamp or (self.sha256 is not None and _digest(self.path, progress) == self.sha256)
        return "same" if is_same else "changed"


def _files(path: Path, progress: Progress) -> list[str]:
    """Of a folder: its images and tables."""
    from ..reading.images.listing import contents_of

    found = contents_of(path, progress)
    return [*found.images, *found.tables]


def _stamp(path: Path, progress: Progress) -> str | None:
    """`None` for what is missing, or can be read only once, like a pipe."""
    with suppress(OSError):
        if path.is_dir():
            from ..reading.images.cache import stamps_of

            return hashlib.sha256(stamps_of(path, _files(path, progress)).tobytes()).hexdigest()
        if path.is_file():
            about = path.stat()
            return f"{about.st_size} {about.st_mtime_ns} {about.st_ctime_ns}"
    return None


def _digest(path: Path, progress: Progress) -> str | None:
    """Of a folder, the hash of a listing like sha256sum's."""
    with suppress(OSError):
        if path.is_dir():
            listing = "".join(f"{_digest(path / name, progress)}  {name}\n" for name in _files(path, progress))
            return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()
        progress(f"Checking {path.name}", None)
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
