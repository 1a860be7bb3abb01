"""Writing a file without putting an input or an older copy at risk."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...engine import InputError
from ...engine.atomic import replacing


def check_destination(
    destination: Path, suffixes: Sequence[str], sources: Iterable[Path], option: str = "--out"
) -> None:
    if destination.suffix.lower() not in suffixes:
        raise InputError(f"{destination} must end in {' or '.join(suffixes)}.", f"Change {option}.")
    if not destination.parent.is_dir():
        raise InputError(f"There is no folder {destination.parent}.", f"Change {option}.")
    if destination.exists() and any(source.exists() and destination.samefile(source) for source in sources):
        raise InputError(f"{destination} is the input, and would be lost.", f"Change {option}.")


@contextmanager
def explaining_failure(destination: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{destination} cannot be written: {error.strerror or error}.") from error


def write_atomically(destination: Path, content: bytes) -> None:
    with explaining_failure(destination), replacing(destination) as file:
        file.write(content)
