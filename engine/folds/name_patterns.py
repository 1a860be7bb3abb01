"""The patterns by which file names may tell of a common source. Each is fit for `--group-from`.

None holds an exclamation mark, which shells expand even within double quotes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum


class Shared(StrEnum):
    """What the names of a group have in common."""

    PATIENT = "patient"
    ORIGINAL = "original"
    DATE = "date"
    STEM = "stem"


@dataclass(frozen=True)
class NamePattern:
    shared: Shared
    expression: str


_PATIENT = re.compile(
    r"(?<![a-z])(patient|subject|participant|person|case|subj|sub|pat|pid|pt)(?:[ _-]?id)?[ _-]?\d",
)
_CHANGES = (
    "aug|augment|augmented|augmentation|flip|flipped|hflip|vflip|fliplr|fliptb|flipud|mirror|mirrored|rot|rotate|"
    "rotated|rotation|crop|cropped|zoom|zoomed|shift|shifted|shear|blur|blurred|noise|noisy|bright|brightness|contrast|"
    "deg|scaled|resized|copy|orig|original"
)
_CHANGE = re.compile(rf"(?<![a-z])({_CHANGES})(?![a-z])")
_DATE = r"(?:^|\D)((?:19|20)\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\d)(?:\D|\d{4})"  # a time may follow
_MOST_STEM_PARTS = 6


def name_patterns(names: Sequence[str]) -> Iterator[NamePattern]:
    """Those worth trying, the most telling first. They hold only the words that occur, so that they stay readable."""
    text = "\n".join(names).lower()
    if words := _found(_PATIENT, text):
        yield NamePattern(Shared.PATIENT, rf"(?i)(?:^|[^a-z])({words}(?:[ _-]?id)?[ _-]?\d+)")
    if ".rf." in text:  # Roboflow's exports
        yield NamePattern(Shared.ORIGINAL, r"^(.+?)(?:\.rf\.|\.\w+$)")
    if words := _found(_CHANGE, text):
        for expression in _of_originals(words):
            yield NamePattern(Shared.ORIGINAL, expression)
    if re.search(r"\(\d+\)\.", text):  # as a file manager names a second file
        yield NamePattern(Shared.ORIGINAL, r"^(.+?)(?: ?\(\d+\))*\.\w+$")
    yield NamePattern(Shared.DATE, _DATE)
    yield NamePattern(Shared.STEM, r"^([^_-]+)[_-]")
    for parts in range(2, _MOST_STEM_PARTS + 1):
        yield NamePattern(Shared.STEM, rf"^(?:[^_-]+[_-]+){{{parts}}}")


def _found(words: re.Pattern[str], text: str) -> str:
    """An expression for any of those in `text`; empty with none."""
    found = sorted(set(words.findall(text)))
    return f"(?:{'|'.join(found)})" if len(found) > 1 else "".join(found)


def _of_originals(change: str) -> Iterator[str]:
    yield rf"(?i)^(?:{change}\d*[ _-])*(.+?)(?:[ _-]+\d*{change}(?:[^a-z].*)?)?\.\w+$"  # flip_a.jpg, a_rot90.jpg
    yield rf"(?i)^(?:{change}[_-]\d+[_-])?(.+)\.\w+$"  # aug_3_a.jpg
    yield rf"(?i)^(?:{change}[_-])?(.+?)\.?(?:_\d+_\d+)?\.\w+$"  # Keras: aug_a_0_4711.jpg
    yield rf"(?i)^(?:{change}[_-])?(.+?)(?:_\d+)?\.\w+$"  # aug_a_4711.jpg
