"""Which class a column is named after, as in `p_cat`, `.pred_cat`, `P (y=cat)` and `logits[0]`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...data import known_names as names
from ...data.label_spelling import tidy_label
from ...data.model_names import is_model_name
from ..formats.nested import split_member
from ..formats.table import Column, Table

Pattern = tuple[tuple[str, ...], tuple[str, ...]]  # the words before and after the class name
BARE: Pattern = ((), ())
OF_LIST = ("[]",)  # stands after the class in the pattern of a list's members
SAYS_SCORE = names.SCORE | {"p", "pr"}

_ROWS_SUMMED = 2000
_MOST_AFFIXES = 4
_CONDITION = re.compile(r"P ?\((.+?)=(.+)\)")  # as KNIME writes
_IN_BRACKETS = re.compile(r"([^()]+)\(([^=]+)\)")  # as Orange writes: SVM (cat)


@lru_cache(maxsize=1 << 14)
def readings(name: str) -> tuple[tuple[Pattern, str], ...]:
    """The ways to read a name as a class with known words around it, the longest class first."""
    found = [(BARE, tidy_label(name))]
    if member := split_member(name):
        return *found, ((names.words(member[0]), OF_LIST), tidy_label(member[1]))
    name = unicodedata.normalize("NFKC", name)
    if condition := _CONDITION.fullmatch(name):
        found.append(((("p",), ()), tidy_label(condition[2])))
    elif bracketed := _IN_BRACKETS.fullmatch(name):
        found.append(((names.words(bracketed[1]), ()), tidy_label(bracketed[2])))
    located = names.located_words(name)
    found += _after_a_model(name, located)
    words = tuple(word.text for word in located)
    is_affix = [word in names.AROUND_CLASS for word in words]
    leading = [*is_affix, False].index(False)
    trailing = [*reversed(is_affix), False].index(False)
    # A model's name may come first, as in `svm_prob_cat`.
    named = [at + 1 for at, word in enumerate(words[:_MOST_AFFIXES]) if at >= leading and word in SAYS_SCORE]
    for before in [*range(min(leading, _MOST_AFFIXES) + 1), *named]:
        for after in range(min(trailing, _MOST_AFFIXES, len(words) - before) + 1):
            start = located[before - 1].stop if before else 0
            stop = located[-after].start if after else len(name)
            middle = name[start:stop].strip("_ .:=()[]")
            if (before or after) and middle:
                pattern = words[:before], words[len(words) - after :]
                # A dash may be a minus sign or a separator.
                found += [(pattern, tidy_label(label)) for label in dict.fromkeys([middle, middle.strip("-")])]
    return tuple(found)


def _after_a_model(name: str, located: list[names.Word]) -> list[tuple[Pattern, str]]:
    """As in `svm_cat` and `p_cat_svm`. The model's name leads the pattern, wherever it stands."""
    words = tuple(word.text for word in located)
    for count in range(min(len(words) - 1, _MOST_AFFIXES), 0, -1):
        for model, rest in (
            (words[:count], name[located[count - 1].stop :]),
            (words[-count:], name[: located[-count].start]),
        ):
            if is_model_name(model) and not model[-1].isdecimal() and not _IN_BRACKETS.fullmatch(name):
                return [((model + before, after), label) for (before, after), label in readings(rest.strip("_ .-"))]
    return []


def has_other_words(pattern: Pattern) -> bool:
    """Such a pattern needs more than its name to count: it may be `embedding[0]` or `credit_score_1`."""
    return not names.AROUND_CLASS.issuperset(pattern[0])


def scored_names(table: Table) -> set[str]:
    """Every label after which a numeric column might be named."""
    numeric = (name for name, column in table.columns.items() if column.is_numeric)
    return {label for name in numeric for _, label in readings(name)} - {""}


class ClassFinder:
    """Matches a column's name to a class: exactly, else without case and punctuation, else by convention."""

    def __init__(self, classes: Collection[str]) -> None:
        alike = defaultdict(list)
        for label in classes:
            alike[names.label_key(label)].append(label)
        self._exact = set(classes)
        self._loose = {key: labels[0] for key, labels in alike.items() if len(labels) == 1}
        if pair := names.conventional_pair(classes):
            for spellings in ("1", "0"), ("true", "false"), ("pos", "neg"), ("positive", "negative"):
                self._loose = dict(zip(spellings, pair, strict=True)) | self._loose

    def _matches(self, name: str) -> Iterator[tuple[Pattern, str]]:
        yield from ((pattern, label) for pattern, label in readings(name) if label in self._exact)
        for pattern, label in readings(name):
            # R puts an X before a name that starts with a digit.
            for key in names.label_key(label), re.sub(r"^(?:X|LABEL_)(?=\d)", "", label):
                if key in self._loose:
                    yield pattern, self._loose[key]

    def families(self, columns: Iterable[Column]) -> dict[Pattern, dict[str, str]]:
        """For each pattern, the columns that follow it, with their classes."""
        by_pattern: defaultdict[Pattern, dict[str, str]] = defaultdict(dict)
        for column in columns:
            if match := next(self._matches(column.name), None):
                pattern, label = match
                by_pattern[pattern][column.name] = label
        return by_pattern


def lists_among(columns: Iterable[Column]) -> dict[str, list[Column]]:
    """The columns that came from each list, by its name."""
    lists = defaultdict(list)
    for column in columns:
        if member := split_member(column.name):
            lists[member[0]].append(column)
    return lists


def first_rows(columns: Iterable[Column]) -> Floats:
    """With a row of the array for each column."""
    return np.array([numbers_or_nan(column.head(_ROWS_SUMMED)) for column in columns])


def numbers_or_nan(column: Column) -> Floats:
    """For telling what a column holds. Text among its numbers is reported when it is read, if it is."""
    with suppress(InputError):
        return column.rounded_numbers()
    return np.full(len(column.cells), np.nan)


def sum_to_whole(columns: Collection[Column]) -> bool:
    if not all(column.is_numeric for column in columns):
        return False
    head = first_rows(columns)
    return rows_sum_to(head, 1) or rows_sum_to(head, 100)


def rows_sum_to(columns: Floats, whole: float) -> bool:
    """Whether `columns` (one per row of the array) are shares of `whole`, rounded to 1 % of it at worst."""
    with np.errstate(invalid="ignore", over="ignore"):
        sums = columns.sum(axis=0)
    sums = sums[~np.isnan(sums)]
    slack = whole * min(0.0051 * len(columns), 0.1)
    return bool(len(sums) and np.abs(sums - whole).max() <= slack and not (columns < -slack).any())
