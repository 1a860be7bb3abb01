"""Where each row of a table stands in its file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Ints, code_type


@dataclass(frozen=True, eq=False)
class Places:
    numbers: Ints
    files: tuple[tuple[str, str], ...]  # each file's name, and what its numbers count: lines, rows or records
    file_of_row: Ints | None = None  # when there are several

    @classmethod
    def in_file(cls, name: str, numbers: Ints, noun: str = "line") -> "Places":
        return cls(numbers, ((name, noun),))

    @classmethod
    def counted(cls, name: str, rows: int, noun: str = "row") -> "Places":
        return cls.in_file(name, np.arange(1, rows + 1, dtype=np.uint32), noun)

    @classmethod
    def stacked(cls, each: Sequence["Places"]) -> "Places":
        """`each` is within one file."""
        file_of_row = np.arange(len(each), dtype=code_type(len(each))).repeat([len(one.numbers) for one in each])
        return cls(np.concatenate([one.numbers for one in each]), tuple(one.files[0] for one in each), file_of_row)

    def in_full(self, row: int) -> str:
        name, noun = self.files[0 if self.file_of_row is None else self.file_of_row[row]]
        return f"{name}, {noun} {self.numbers[row]}"

    def brief(self, row: int) -> str:
        """Names the file only when there are several."""
        return f"{self.files[0][1]} {self.numbers[row]}" if self.file_of_row is None else self.in_full(row)

    def take(self, rows: Ints) -> "Places":
        file_of_row = None if self.file_of_row is None else self.file_of_row[rows]
        return replace(self, numbers=self.numbers[rows], file_of_row=file_of_row)
