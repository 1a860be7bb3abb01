"""Writing a file so that a full disk or a kill leaves the old one whole, and no input is lost."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError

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
        raise InputError(f"{destination} cannot be written: {error.strerror or error}.") from error


@contextmanager
def written(destination: Path) -> Iterator[BinaryIO]:
    """For what the user asked to have written."""
    with explaining_failure(destination), replacing(destination) as file:
        yield file


def check_destination(
    destination: Path, suffixes: Sequence[str], inputs: Iterable[Path | None], option: str = "--out"
) -> None:
    """An input may be a folder, whose images and tables of labels are then inputs too."""
    remedy = f"Change {option}."
    if destination.suffix.lower() not in suffixes:
        raise InputError(f"{destination} must end in {' or '.join(suffixes)}.", remedy)
    with explaining_failure(destination):
        if not destination.parent.is_dir():
            raise InputError(f"There is no folder {destination.parent}.", remedy)
        for source in filter(Path.exists, filter(None, inputs)) if destination.exists() else ():
            is_inside = (
                destination.resolve().is_relative_to(source.resolve())
                and destination.suffix.lower() in _READ_IN_FOLDERS
            )
            if is_inside or destination.samefile(source):
                raise InputError(
                    f"{destination} is {'part of ' * source.is_dir()}the input, and would be lost.", remedy
                )
