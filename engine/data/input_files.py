"""The files that a dataset was read from."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class InputFile:
    name: str
    path: Path | None  # absolute; None for pasted text
    stamp: str | None  # of sizes and times, from just before it was read
    sha256: str | None = None  # worked out when it is first needed
