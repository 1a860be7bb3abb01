"""Classes that stand in the names of the files, as in `cat.12.jpg`."""

# ruff: noqa: SIM905 (a list of literals would take a line for each word)

import re
from collections import Counter
from collections.abc import Sequence

from ...data.known_names import words
from .folder_names import is_plain, part_named
from .tree import file_name

_ENDING = re.compile(r"(?:_[a-z]{3,4}\.rf\.[0-9a-f]+)?\.\w+$", re.IGNORECASE)  # with what Roboflow adds
_WORDS = r"[^\W\d_]+(?:[ _.'-]+[^\W\d_]+)*"
_BEFORE_NUMBER = re.compile(rf"({_WORDS})[\W_]*\d[\d\W_]*")
_AFTER_NUMBER = re.compile(rf"\d[\d\W_]*({_WORDS})")
_BEFORE_LAST_MARK = re.compile(r"(.+?)[ _.-]+[^ _.-]+")
# What cameras and programs call any picture.
_NO_LABELS = frozenset(
    """dsc dscn dscf dcim pxl mvimg gopr dji cimg imgp sam pict p wa vid screenshot screen shot capture frame scan
    download untitled copy aug whatsapp at""".split()
)
_LEAST_LABELLED_SHARE = 0.9
_LEAST_MEAN_SIZE = 3


def labels_in_names(paths: Sequence[str]) -> list[str | None]:
    """The words before or after each file's number; else all but the last piece of its name, as in `3_127`."""
    readings = (_labels_by(pattern, paths) for pattern in (_BEFORE_NUMBER, _AFTER_NUMBER, _BEFORE_LAST_MARK))
    return next(filter(_is_a_labelling, readings), [None] * len(paths))


def _labels_by(pattern: re.Pattern[str], paths: Sequence[str]) -> list[str | None]:
    matches = (pattern.fullmatch(_ENDING.sub("", file_name(path))) for path in paths)
    usual: dict[str, str] = {}
    return [usual.setdefault(match[1].casefold(), match[1]) if match else None for match in matches]


def _is_a_labelling(labels: list[str | None]) -> bool:
    sizes = Counter(filter(None, labels))
    return len(sizes) > 1 and sizes.total() >= max(_LEAST_MEAN_SIZE * len(sizes), len(labels) / 2)


def are_plainly_classes(labels: Sequence[str | None]) -> bool:
    """A number may be a patient's, and `IMG` and `DSC` are two cameras."""
    sizes = Counter(filter(None, labels))
    return sizes.total() >= _LEAST_LABELLED_SHARE * len(labels) and all(map(_is_a_class_name, sizes))


def _is_a_class_name(label: str) -> bool:
    is_a_part = len(words(label)) == 1 and part_named(label) is not None
    says_nothing = all(word in _NO_LABELS or is_plain(word) for word in words(label))
    return not (is_a_part or says_nothing or any(map(str.isdecimal, label)))
