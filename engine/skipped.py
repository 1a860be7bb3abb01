"""Rows and files that were left out, with the place and the reason of each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Ints


@dataclass(frozen=True, eq=False)
class Skipped:
    """Entries are worded only when asked for, because there can be millions."""

    count: int = 0
    entry: Callable[[int], tuple[str, str]] = lambda index: ("", "")  # where, and why

    @classmethod
    def of_files(cls, entries: Sequence[tuple[str, str]]) -> "Skipped":
        return cls(len(entries), entries.__getitem__)

    @classmethod
    def of_lines(cls, lines: Ints, reason_of_line: Ints, reasons: Sequence[str]) -> "Skipped":
        """`reason_of_line` is -1 for the lines that are kept."""
        rows = np.flatnonzero(reason_of_line >= 0)
        places, codes = lines[rows], reason_of_line[rows]
        return cls(len(rows), lambda index: (f"line {places[index]}", reasons[codes[index]]))

    def first(self, most: int) -> Iterator[tuple[str, str]]:
        return map(self.entry, range(min(most, self.count)))
