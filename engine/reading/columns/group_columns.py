"""Which columns tie rows together, and the groups that they make between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...base.arrays import Ints
from ...data import known_names as names
from ...data.id_names import IdKind, id_kind
from ..formats.table import Column
from .ids import are_blank, id_text

_GLANCED_ROWS = 10_000
_FEWEST_UNKNOWN = 5  # values; a column of an unknown name with fewer is a category
_FEWEST_BESIDE = 10  # groups that a weaker column must leave, where a surer one has made some
_FEWEST_CHANGES = 3  # of the truth from row to row, for each class, to show that rows are not sorted by it


@dataclass(frozen=True, eq=False)
class GroupedRows:
    columns: tuple[str, ...]  # the first one gives the groups their names
    kind: IdKind
    codes: Ints  # rows with no value have codes of their own, past the names
    names: pl.Series

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


@dataclass(frozen=True, eq=False)
class RowFacts:
    """What tells an id from a class's coding, or from a count of rows. The arrays are aligned with `rows`."""

    rows: Ints  # places in the table
    truth: Ints | None = None
    predicted: Ints | None = None
    part: Ints | None = None


def grouped_by(column: Column, rows: Ints, kind: IdKind) -> GroupedRows:
    if _are_distinct(column, rows, kind):
        return GroupedRows((column.name,), kind, np.arange(len(rows), dtype=np.int32), pl.Series(dtype=pl.String))
    text = id_text(column).gather(rows)
    key = _key(text, kind)
    firsts = key.arg_unique().sort()
    firsts = firsts.filter(~are_blank(text.gather(firsts), column))
    numbers = key.cast(pl.Enum(key.gather(firsts)), strict=False).to_physical()
    codes = numbers.cast(pl.Int32).fill_null(-1).to_numpy(writable=True)
    is_blank = codes < 0
    codes[is_blank] = len(firsts) + np.arange(is_blank.sum())
    return GroupedRows((column.name,), kind, codes, text.gather(firsts))


def _are_distinct(column: Column, rows: Ints, kind: IdKind) -> bool:
    """Quicker than numbering them. It may deny what is so."""
    if column.cells.gather(rows[:_GLANCED_ROWS]).is_duplicated().any():
        return False
    if column.is_numeric:
        keys = column.cells.cast(pl.Int64, strict=False)
        return not keys.has_nulls() and keys.gather(rows).n_unique() == len(rows)
    return _key(id_text(column), kind).hash().gather(rows).n_unique() == len(rows)


def _key(text: pl.Series, kind: IdKind) -> pl.Series:
    """Patient P01 is patient p01, but two ids may differ in nothing else."""
    return text if kind >= IdKind.SAMPLE else text.str.to_lowercase()


def find_groups(columns: Iterable[Column], facts: RowFacts, id_column: str | None = None) -> GroupedRows | None:
    """The surest column, joined by every other that does not merge nearly all rows, as a crossed one would."""
    candidates = []
    for column in columns:
        kind = id_kind(column.name) or (IdKind.SAMPLE if column.name == id_column else None)
        if kind is not None and _may_hold_ids(column, kind):
            grouped = grouped_by(column, facts.rows, kind)
            if _is_group(grouped, facts):
                candidates.append(grouped)
    if not candidates:
        return None
    found, *others = sorted(candidates, key=_precedence)
    for other in others:
        found = _joined(found, other)
    return found


def _may_hold_ids(column: Column, kind: IdKind) -> bool:
    if column.is_empty or column.cells.dtype.is_float():
        return False
    if column.seems_fractional and kind >= IdKind.UNKNOWN and not names.mentions(column.name, {"id"}):
        return False
    # `student` and `case` may say yes or no, where `patient_id` numbers two patients.
    is_bare = len(names.words(column.name)) == 1 and kind < IdKind.SAMPLE and column.name.lower() != "patient"
    return not (is_bare and names.conventional_pair(set(column.sample)))


def _is_group(grouped: GroupedRows, facts: RowFacts) -> bool:
    if grouped.count == len(facts.rows):
        return grouped.kind is IdKind.PERSON  # a row for each person says that `group` is something else
    if len(grouped.names) < (_FEWEST_UNKNOWN if grouped.kind is IdKind.UNKNOWN else 2):
        return False
    if any(_is_coding_of(grouped, labels) for labels in (facts.truth, facts.predicted) if labels is not None):
        return False
    if grouped.kind < IdKind.SAMPLE:
        return True
    truth = facts.truth
    has_one_truth = truth is not None and _follows(truth, grouped.codes)
    if not _restarts(grouped, facts.part):
        return has_one_truth or grouped.kind is IdKind.SAMPLE
    if truth is None or not has_one_truth:
        return False
    # Counted afresh in each fold, rows that are sorted by class have the same truth too.
    first_pass = truth[: grouped.count]
    is_shuffled = np.count_nonzero(np.diff(first_pass)) > _FEWEST_CHANGES * len(np.unique(first_pass))
    return bool(is_shuffled) or names.mentions(grouped.columns[0], {"row", "rowid"})


def _follows(values: Ints, codes: Ints) -> bool:
    """Whether rows of one code have one value. Negative values are unknown."""
    is_known = values >= 0
    value_of = np.zeros(int(codes.max()) + 1, values.dtype)
    value_of[codes[is_known]] = values[is_known]
    return bool(((value_of[codes] == values) | ~is_known).all())


def _is_coding_of(grouped: GroupedRows, labels: Ints) -> bool:
    """Two patients with a class each are still two patients."""
    classes = np.count_nonzero(np.bincount(labels[labels >= 0]))
    is_two_people = grouped.kind is IdKind.PERSON and classes == 2
    return grouped.count == classes and not is_two_people and _follows(labels, grouped.codes)


def _restarts(grouped: GroupedRows, part: Ints | None) -> bool:
    """Whether the column counts rows and starts again, as in each fold or part."""
    numbers = grouped.names.cast(pl.Int64, strict=False)
    if numbers.has_nulls() or len(numbers) < grouped.count:
        return False
    values = numbers.to_numpy()[grouped.codes]
    orders: Sequence[Ints] = [values] if part is None else [values, values[np.lexsort((values, part))]]
    return any(((np.diff(each) == 1) | (each[1:] == each[0])).all() for each in orders)


def _precedence(grouped: GroupedRows) -> tuple[IdKind, bool, int]:
    """Of one kind, the coarsest comes first. One with very few values may only number a patient's visits."""
    count = grouped.count
    kind = IdKind.THING if grouped.kind is IdKind.VAGUE and count >= _FEWEST_UNKNOWN else grouped.kind
    has_few = count < _FEWEST_BESIDE
    return kind, has_few, -count if has_few else count


def _joined(found: GroupedRows, other: GroupedRows) -> GroupedRows:
    if _follows(found.codes, other.codes):
        return found
    joined = other if _follows(other.codes, found.codes) else _linked(found, other)
    if joined is other and other.kind is IdKind.PERSON:
        return other
    keeps_enough = joined.count >= min(_FEWEST_BESIDE, found.count / 2 if other.kind >= IdKind.SAMPLE else np.inf)
    is_spread = 2 * np.bincount(joined.codes).max() <= len(joined.codes)
    return joined if keeps_enough and is_spread else found


def _linked(found: GroupedRows, other: GroupedRows) -> GroupedRows:
    from ...base.linked_sets import linked_sets

    # The sets are numbered by their lowest member, so those with a name come first.
    sets = linked_sets(found.count + other.count, found.codes, found.count + other.codes)
    lowest = np.unique(sets[: len(found.names)], return_index=True)[1]
    return GroupedRows((*found.columns, *other.columns), found.kind, sets[found.codes], found.names.gather(lowest))
