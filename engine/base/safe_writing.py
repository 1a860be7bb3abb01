"""Writing a file so that a full disk or a kill leaves the old one whole, and no input is lost."""

import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError
from .formatting import either
from .leftovers import clear_leftovers, temporary, unfinished_beside
from .translation import Phrase, tr

_READ_IN_FOLDERS = ".png", ".csv", ".xlsx"  # of the kinds that rocfold writes


@contextmanager
def replacing(destination: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """What is `durable` also survives a power cut. A link's target is replaced, and keeps its permissions."""
    destination = destination.resolve()
    clear_leftovers(destination)  # first, since they may be what fills the disk
    with temporary(unfinished_beside(destination)) as unfinished:
        with unfinished.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(destination, unfinished)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        unfinished.replace(destination)


@contextmanager
def explaining_failure(destination: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            tr("{file} cannot be written: {reason}.", file=destination, reason=error.strerror or error)
        ) from error


@contextmanager
def written(destination: Path) -> Iterator[BinaryIO]:
    """For what the user asked to have written."""
    with explaining_failure(destination), replacing(destination) as file:
        yield file
        _check_replaceable(destination)  # `check_destination` may have been minutes ago


def check_destination(
    destination: Path, suffixes: Sequence[str], inputs: Iterable[Path | None], remedy: Phrase | None = None
) -> None:
    """An input may be a folder, whose images and tables of labels are then inputs too."""
    if destination.suffix.lower() not in suffixes:
        raise InputError(tr("{file} must end in {suffixes}.", file=destination, suffixes=either(suffixes)), remedy)
    with explaining_failure(destination):
        if not destination.parent.is_dir():
            raise InputError(tr("There is no folder {folder}.", folder=destination.parent), remedy)
        if not destination.exists():
            return
        is_read_in_folders = destination.suffix.lower() in _READ_IN_FOLDERS
        for source in filter(Path.exists, filter(None, inputs)):
            if destination.samefile(source):
                raise _is_the_input(destination, remedy)
            if is_read_in_folders and destination.resolve().is_relative_to(source.resolve()):
                raise InputError(tr("{file} is part of the input, and would be lost.", file=destination), remedy)
        _check_replaceable(destination, remedy)


def check_content(destination: Path, input_hashes: Collection[str]) -> None:
    """Text that came through a pipe has no path, so its file is known only by its SHA-256."""
    with suppress(OSError):
        if input_hashes and destination.is_file():
            with destination.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() in input_hashes:
                    raise _is_the_input(destination)


def check_not_read_only(destination: Path, remedy: Phrase | None = None) -> None:
    """A rename would replace it regardless. The bits count too, since root has access to everything."""
    if not (destination.stat().st_mode & stat.S_IWUSR and os.access(destination, os.W_OK)):
        remedy = remedy or Phrase("Choose another name, or make it writable.")
        raise InputError(tr("{file} is read-only.", file=destination), remedy)


def _check_replaceable(destination: Path, remedy: Phrase | None = None) -> None:
    if not destination.exists() or destination.is_dir():  # the rename itself refuses a folder
        return
    if not destination.is_file():
        raise InputError(tr("{file} is a device or a pipe, not a file.", file=destination), remedy)
    if _is_standard_input(destination):
        raise _is_the_input(destination, remedy)
    check_not_read_only(destination, remedy)


def _is_standard_input(path: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # it may be closed, absent or no file
        return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    return False


def _is_the_input(destination: Path, remedy: Phrase | None = None) -> InputError:
    return InputError(tr("{file} is the input, and would be lost.", file=destination), remedy)
