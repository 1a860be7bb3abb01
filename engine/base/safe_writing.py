"""Writing a file so that a full disk or a kill leaves the old one whole, and no input is lost."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError
from .formatting import either
from .translation import Phrase, tr

_READ_IN_FOLDERS = ".png", ".csv", ".xlsx"  # of the kinds that rocfold writes


@contextmanager
def replacing(destination: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """What is `durable` also survives a power cut. A link's target is replaced, and keeps its permissions."""
    destination = destination.resolve()
    unfinished = destination.with_name(f".{destination.name[-50:]}.{secrets.token_hex(4)}.part")
    try:
        with unfinished.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(destination, unfinished)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        unfinished.replace(destination)
    finally:
        with suppress(OSError):
            unfinished.unlink()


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
                raise InputError(tr("{file} is the input, and would be lost.", file=destination), remedy)
            if is_read_in_folders and destination.resolve().is_relative_to(source.resolve()):
                raise InputError(tr("{file} is part of the input, and would be lost.", file=destination), remedy)
