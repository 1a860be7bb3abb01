"""Writing a file without putting an input or an older copy at risk."""

import os
from collections.abc import Iterable
from pathlib import Path

from ...engine import InputError


def check_destination(destination: Path | None, suffix: str, sources: Iterable[Path], option: str = "--out") -> None:
    if destination is None:
        return
    if destination.suffix.lower() != suffix:
        raise InputError(f"{destination} must end in {suffix}.", f"Change {option}.")
    if not destination.parent.is_dir():
        raise InputError(f"There is no folder {destination.parent}.", f"Change {option}.")
    if destination.exists() and any(source.exists() and destination.samefile(source) for source in sources):
        raise InputError(f"{destination} is the input, and would be lost.", f"Change {option}.")


def write_atomically(destination: Path, content: bytes) -> None:
    unfinished = destination.with_name(f".{destination.name}.{os.getpid()}.part")
    try:
        try:
            unfinished.write_bytes(content)
            unfinished.replace(destination)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{destination} cannot be written: {error.strerror}.") from error
