"""Writing a file so that a full disk or a kill leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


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
