"""Matching each prediction to its row in a file of truth. A join never adds rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, product

import numpy as np
import polars as pl

from ...base import notices
from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ...base.formatting import Unit, quoted, quoted_list
from ...base.notices import Notice
from ...base.questions import Answer, Question
from ...base.settings import Changes, Roles, Settings, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ..columns.coded_columns import has_pointed_codes
from ..columns.ids import are_blank, id_text, numbered, stacked_ids
from ..columns.roles import columns_called
from ..formats.nested import split_member
from ..formats.table import Column, Table

JoinKey = list[tuple[Column, Column]]  # the columns that identify a row, in the predictions and in the truth

_NOT_AN_ID = names.TRUTH | names.LABEL | names.PREDICTED | names.SCORE
_IDS_SHOWN = 3
_MOST_TRIED = 4  # columns in each file, as ids under two names


@dataclass(frozen=True)
class RowMatch:
    truth_rows: Ints  # -1 for a prediction that has none
    repeats: tuple[Ints, Ints]  # rows of the truth with an id that occurs above, and those earlier rows
    notices: list[Notice]


def find_key(table: Table, truth: Table, settings: Settings) -> JoinKey:
    """Empty when the rows are matched by position."""
    roles = settings.roles
    if settings.by_position:
        return []
    labelled = set(columns_called(truth, roles.truth or ""))
    labelled.update(name for score in roles.scores for name in columns_called(table, score))
    shared = [
        (column, truth.columns[other])
        for name, column in table.columns.items()
        for other in columns_called(truth, name)[:1]
        if not {name, other} & labelled and not (column.seems_fractional or truth.columns[other].seems_fractional)
    ]
    own = next(iter(columns_called(table, roles.id or "")), None)
    if given := [pair for pair in shared if pair[0].name == own]:
        return given
    id_like = [pair for pair in shared if _is_id_name(pair[0].name)]
    if found := [pair for pair in id_like if _is_unique(pair[1:])]:
        return found[:1]
    if found := [pair for pair in id_like if names.means(pair[0].name, names.ID)]:
        return found[:1]
    worded = [
        pair
        for pair in shared
        if pair not in id_like and not pair[0].is_numeric and not names.mentions(pair[0].name, _NOT_AN_ID)
        if _overlap(*pair)
    ]
    if found := [pair for pair in worded if _is_unique(pair[1:]) and len(truth.columns) > 1]:
        return found[:1]
    for several in id_like + worded, (id_like + worded)[:2]:
        if 1 < len(several) < len(truth.columns) and _is_unique([other for _, other in several]):
            return several
    return _key_under_two_names(table, truth, own, roles)


def _key_under_two_names(table: Table, truth: Table, given: str | None, roles: Roles) -> JoinKey:
    """Ids that are not called so are told by their values."""
    own = [table.columns[given]] if given else _distinct_columns(table)
    pairs = [pair for pair in product(own, _distinct_columns(truth)) if _overlap(*pair)]
    own_ids = _own_ids(table, given)
    truth_ids = _own_ids(truth, None)
    if own_ids and truth_ids and (not pairs or (own_ids, truth_ids) in pairs):
        return [(own_ids, truth_ids)]
    for one, other in pairs:
        if given or not one.is_numeric:
            return [(one, other)]
        # A number may follow the samples through a shuffle, or may only count the lines.
        if not id_text(one).equals(id_text(other)):
            raise Question(
                tr(
                    "{column} in {file} and {truth_column} in {truth_file} hold the same numbers, "
                    "in another order. Do they identify the rows?",
                    column=quoted(one.name),
                    file=table.name,
                    truth_column=quoted(other.name),
                    truth_file=truth.name,
                ),
                Phrase(
                    "Give {id} '{column}' or {by_position}.",
                    id=named("id"),
                    column=one.name,
                    by_position=named("by_position"),
                ),
                [
                    Answer(tr("Join on them"), Changes(roles=replace(roles, id=one.name))),
                    Answer(tr("Match in order"), Changes(by_position=True)),
                ],
            )
    return []


def _distinct_columns(table: Table) -> list[Column]:
    if len(table.columns) < 2:
        return []
    free = [
        column
        for name, column in table.columns.items()
        if not names.mentions(name, _NOT_AN_ID) and not split_member(name)
    ]
    whole = (column for column in free if not column.seems_fractional and _is_unique([column]))
    pointed = (column for column in free if has_pointed_codes(column) and column.cells.is_unique().all())
    return list(islice(chain(whole, pointed), _MOST_TRIED))


def _overlap(one: Column, other: Column) -> bool:
    own, others = id_text(one).unique(), id_text(other).unique()
    return bool(2 * own.is_in(others.implode()).sum() > min(len(own), len(others)))


def _is_id_name(name: str) -> bool:
    return names.mentions(name, names.ID | names.GROUP) and not names.mentions(name, _NOT_AN_ID)


def _own_ids(table: Table, given: str | None) -> Column | None:
    found = (each for each in table.columns.values() if names.means(each.name, names.ID) and not each.seems_fractional)
    return table.columns[given] if given else next(found, None)


def _is_unique(columns: Sequence[Column]) -> bool:
    """Nearly, so that a repeated id is reported rather than making the join go by position."""
    cells = pl.DataFrame([column.cells for column in columns])
    return cells.n_unique() > 0.7 * cells.height


def match_rows(table: Table, truth: Table, key: JoinKey) -> RowMatch:
    none = np.empty(0, np.intp)
    if not key:
        if table.frame.height != truth.frame.height:
            cause = tr(
                "{file} has {rows} but {truth_file} has {truth_rows:,}, "
                "and they share no id column by which to match them.",
                file=table.name,
                rows=Unit.ROW.counted(table.frame.height),
                truth_file=truth.name,
                truth_rows=truth.frame.height,
            )
            raise InputError(cause)
        return RowMatch(
            np.arange(truth.frame.height), (none, none), [notices.joined_by_position(truth.frame.height, truth.name)]
        )
    own, other = (stacked_ids([id_text(column) for column in side]) for side in zip(*key, strict=True))
    (truth_keys, keys), count = numbered([other, own])
    is_named = ~are_blank(other, key[0][1]).to_numpy()
    first_row = np.full(count, -1)
    first_row[truth_keys[is_named][::-1]] = np.flatnonzero(is_named)[::-1]
    truth_rows = first_row[keys]
    uses = np.bincount(keys, minlength=count)
    if (truth_rows < 0).all():
        raise InputError(
            tr(
                "{file} has ids such as {ids}, but {truth_file} has none of them; its ids are such as {truth_ids}.",
                file=table.name,
                ids=quoted_list(own.head(2)),
                truth_file=truth.name,
                truth_ids=quoted_list(other.head(2)),
            ),
            Phrase(
                "Name the column to join on with {id}, or give {by_position}.",
                id=named("id"),
                by_position=named("by_position"),
            ),
        )
    is_repeat = is_named & (first_row[truth_keys] != np.arange(len(other)))
    found = []
    if (is_lacking := truth_rows < 0).any():
        found.append(notices.ids_without_truth(*_some(own, is_lacking), truth.name))
    if (is_extra := uses[truth_keys] == 0).any():
        found.append(notices.ids_without_prediction(*_some(other, is_extra), truth.name))
    if is_repeat.any():
        found.append(notices.ids_repeated(*_some(other, is_repeat), truth.name, is_truth=True))
    is_long = any(names.means(name, names.MODEL | names.REPEAT) for name in table.columns)
    is_twice = (uses[keys] > 1) & ~is_lacking
    if not is_long and is_twice.any():
        found.append(notices.ids_repeated(*_some(own, is_twice), table.name, is_truth=False))
    return RowMatch(truth_rows, (np.flatnonzero(is_repeat), first_row[truth_keys[is_repeat]]), found)


def _some(ids: pl.Series, chosen: Bools) -> tuple[list[str], int]:
    distinct = ids.filter(chosen).unique(maintain_order=True)
    return distinct.head(_IDS_SHOWN).to_list(), len(distinct)
