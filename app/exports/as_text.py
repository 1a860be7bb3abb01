"""Results as tables for a terminal."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ...engine import Folding
from ...engine.folds.candidates import Candidate
from . import contents
from .contents import Block, Grid, Report, Title


def printable(text: str) -> str:
    """Users' text must not steer the terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(each)[1:-1] if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)


def report(of: Report) -> str:
    return _set([*contents.source(of.first.dataset, of.notices), *contents.results(of)])


def split(folding: Folding, compared: Sequence[Candidate] = ()) -> str:
    notices = folding.dataset.all_notices + folding.notices
    return _set([*contents.source(folding.dataset, notices), *contents.fold_balance(folding, compared)])


def _set(blocks: Iterable[Block]) -> str:
    lines = (
        _aligned(each.rows) if isinstance(each, Grid) else ["" if isinstance(each, Title) else each] for each in blocks
    )
    return "\n".join(printable(line) for some in lines for line in some)


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column to the left, the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        padded = (" " * (width - _width(cell)) + cell for cell, width in zip(others, widths[1:], strict=True))
        yield "  ".join(["", first + " " * (widths[0] - _width(first)), *padded]).rstrip()
