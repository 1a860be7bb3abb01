"""What can be opened: a path, or text that was pasted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from ...base.errors import InputError
from ...base.limits import check_memory


@dataclass(frozen=True)
class PastedText:
    name: str
    data: bytes = field(repr=False)


PathOrPasted = Path | PastedText


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"There is no file or folder {path}.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def contents(source: PathOrPasted) -> bytes:
    if isinstance(source, PastedText):
        return source.data
    with explaining_failure(source):
        check_memory(f"Reading {source.name}", 2 * source.stat().st_size)
        return source.read_bytes()


def names_of(sources: Sequence[PathOrPasted]) -> list[str]:
    """File names, with as much of their folders as tells them apart."""
    uses = Counter(source.name for source in set(sources))
    alike = [source.absolute() for source in sources if isinstance(source, Path) and uses[source.name] > 1]
    shared = len(
        list(takewhile(lambda parts: len(set(parts)) == 1, zip(*(path.parts for path in alike), strict=False)))
    )
    return [
        "/".join(source.absolute().parts[shared:]) or source.name
        if isinstance(source, Path) and uses[source.name] > 1
        else source.name
        for source in sources
    ]
