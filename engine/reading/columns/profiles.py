"""What a column is on its own: what its name says, and what kind of values it has."""

import re
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...base.limits import MAX_CLASSES
from ...data import known_names as names
from ...data.joined_words import parted
from ...data.label_spelling import tidy_label
from ...data.model_names import is_model_name
from ..formats.table import Column, Table
from .class_columns import numbers_or_nan
from .labels import Labels, read_labels

_SPOT_ROWS = 2000
_MOST_VIEWED = 50_000  # rows; a view of more may be a costly copy
_HAS_OUTPUT_WORD = re.compile("pred|prob|score")
_ROUNDING = 1e-4
_OF_ROLES = names.AROUND_CLASS | names.TRUTH | names.LABEL | names.FILLER | {"classes"}


def sampled_labels(column: Column) -> set[str]:
    return {tidy_label(cell) for cell in column.sampled_values}


def most_repeating_values(column: Column) -> int:
    """How many different values its sample can hold, if they repeat as classes do and ids do not."""
    return max(2, 3 * len(column.sample) // 4)


@dataclass(frozen=True, eq=False)
class Profile:
    column: Column
    words: tuple[str, ...]  # of its name, with those that are run together parted

    @property
    def name(self) -> str:
        return self.column.name

    def mentions(self, vocabulary: Set[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    @cached_property
    def subject(self) -> frozenset[str]:
        """The words that say whose it is, or of what: `svm` in `svm_prob`, and `fraud` in `is_fraud`."""
        return frozenset(self.words) - _OF_ROLES

    @property
    def form(self) -> tuple[str, ...]:
        """The other words."""
        return tuple(word for word in self.words if word not in self.subject)

    @cached_property
    def is_plain(self) -> bool:
        """Whether its name gives a role and says nothing else."""
        return names.is_known_name(self.name) or (bool(self.words) and not self.subject)

    @cached_property
    def names_model(self) -> bool:
        said = [word for word in self.words if word in self.subject or word == "decision"]
        return is_model_name(said) or (self.names_output and self.mentions_model)

    @cached_property
    def names_score(self) -> bool:
        return self.mentions(names.SCORE) or self.words == ("p",) or self._names_p_of

    @property
    def _names_p_of(self) -> bool:
        """`p_fraud` is a probability, but `p_value` is none."""
        is_named = self.words[:1] == ("p",) and not self.mentions({"value", "val", "values", "adj", "adjusted"})
        return is_named and self.column.seems_fractional

    @property
    def mentions_model(self) -> bool:
        return any(is_model_name([word]) for word in self.subject)

    @cached_property
    def names_output(self) -> bool:
        return self.names_score or self.names_prediction

    @cached_property
    def names_prediction(self) -> bool:
        is_ranked = "top" in self.subject and all(word == "top" or word.isdecimal() for word in self.subject)
        return self.mentions(names.PREDICTED) or (is_ranked and len(self.subject) > 1)

    @cached_property
    def is_measure(self) -> bool:
        """An output may show its first fraction late."""
        return self.column.is_fractional() if self.names_output else self.column.seems_fractional

    @cached_property
    def is_share(self) -> bool:
        """Whether it is a measure within 0..1."""
        return self.is_within(0, 1)

    def is_within(self, low: float, high: float) -> bool:
        return self.is_measure and not ((self.numbers < low - _ROUNDING) | (self.numbers > high + _ROUNDING)).any()

    @cached_property
    def labels(self) -> set[str]:
        """Those in a sample. A measure has none."""
        return set() if self.is_measure else sampled_labels(self.column)

    @cached_property
    def repeats(self) -> bool:
        return 1 < len(self.labels) <= most_repeating_values(self.column)

    @cached_property
    def spot_check(self) -> Profile:
        """The same rows of each column, from all through the file."""
        cells = self.column.cells
        if len(cells) <= _SPOT_ROWS:
            return self
        return replace(self, column=replace(self.column, cells=cells.gather(_spot_rows(len(cells)))))

    @cached_property
    def numbers(self) -> Floats:
        """Of the spot check."""
        rows = len(self.column.cells)
        if self.column.cells.dtype.is_float() and rows <= _MOST_VIEWED:  # quicker, where there are very many columns
            return self.column.numbers()[_spot_rows(rows)]
        return numbers_or_nan(self.spot_check.column)

    @cached_property
    def every_label(self) -> Labels:
        with suppress(InputError):
            return read_labels(self.column, most=MAX_CLASSES, noun="values")
        return Labels([], np.full(len(self.column.cells), -1, np.int8))


@lru_cache(maxsize=4)
def _spot_rows(count: int) -> Ints:
    """At random, since every nth row of a file of alternating classes would show one of them."""
    if count <= _SPOT_ROWS:
        return np.arange(count)
    return np.unique(np.random.default_rng(0).integers(0, count, _SPOT_ROWS))


def profiles_of(table: Table) -> dict[str, Profile]:
    own_words = {name: names.words(name) for name in table.columns}
    whole_names = frozenset(words[0] for words in own_words.values() if len(words) == 1 and len(words[0]) > 2)

    def pieces(word: str) -> tuple[str, ...]:
        """`goutpredmarker` is three words beside the columns `gout` and `marker`."""
        if not _HAS_OUTPUT_WORD.search(word) or names.is_joining(word):
            return (word,)
        found = parted(word, lambda piece: piece != word and (piece in whole_names or names.is_joining(piece)))
        return (word,) if names.ROLE_WORDS.isdisjoint(found) else found

    return {
        name: Profile(table.columns[name], tuple(piece for word in words for piece in pieces(word)))
        for name, words in own_words.items()
    }
