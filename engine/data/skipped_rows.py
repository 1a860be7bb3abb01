"""Rows and files that were left out, with the place and the reason of each."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..base.arrays import Ints


@dataclass(frozen=True, eq=False)
class SkippedRows:
    """Entries are worded only when asked for, because there can be millions."""

    count: int = 0
    entry: Callable[[int], tuple[str, str]] = lambda index: ("", "")  # where, and why

    @classmethod
    def of_files(cls, entries: Sequence[tuple[str, str]]) -> SkippedRows:
        return cls(len(entries), entries.__getitem__)

    @classmethod
    def of_rows(
        cls, place: Callable[[int], str], rows: Ints, reason_of_row: Ints, reasons: Sequence[str]
    ) -> SkippedRows:
        return cls(len(rows), lambda index: (place(int(rows[index])), reasons[reason_of_row[index]]))

    @classmethod
    def joined(cls, parts: Sequence[SkippedRows]) -> SkippedRows:
        starts = [0, *accumulate(part.count for part in parts)]

        def entry(index: int) -> tuple[str, str]:
            part = bisect_right(starts, index) - 1
            return parts[part].entry(index - starts[part])

        return cls(starts[-1], entry)

    def first(self, most: int) -> Iterator[tuple[str, str]]:
        return map(self.entry, range(min(most, self.count)))
