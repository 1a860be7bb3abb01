"""Telling whether an input is still as it was when it was read."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from ..base.progress import Progress, silent
from ..base.translation import tr
from ..data.input_files import InputFile
from .files.paths import PastedText, PathOrPasted


class InputState(Enum):
    SAME = auto()
    CHANGED = auto()
    GONE = auto()


def stamped(source: PathOrPasted, progress: Progress = silent) -> InputFile:
    if isinstance(source, PastedText):
        return InputFile(source.name, None, None, hashlib.sha256(source.data).hexdigest())
    return InputFile(source.resolve().name, source.absolute(), _stamp(source, progress))


def hashed(file: InputFile, progress: Progress = silent) -> InputFile:
    """The hash stays unknown if the file has changed since it was read."""
    if file.sha256 is not None or file.path is None or file.stamp is None:
        return file
    digest = _digest(file.path, progress)
    return replace(file, sha256=digest) if _stamp(file.path, progress) == file.stamp else file


def state_of(file: InputFile, progress: Progress = silent) -> InputState:
    """A file that was only touched or copied is the same."""
    if file.path is None:
        return InputState.GONE
    stamp = _stamp(file.path, progress)
    if stamp is None:
        return InputState.GONE
    is_same = stamp == file.stamp or (file.sha256 is not None and _digest(file.path, progress) == file.sha256)
    return InputState.SAME if is_same else InputState.CHANGED


def _files(path: Path, progress: Progress) -> list[str]:
    """Of a folder: its images and tables."""
    from .images.contents import contents_of

    found = contents_of(path, progress)
    return [*found.images, *found.tables]


def _stamp(path: Path, progress: Progress) -> str | None:
    """`None` for what is missing, or can be read only once, like a pipe."""
    with suppress(OSError):
        if path.is_dir():
            from .images.cache import stamps_of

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
        progress(tr("Checking {file}", file=path.name), None)
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
