"""Predictions in one file and the truth in another."""

from dataclasses import replace
from functools import reduce

import polars as pl

from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list
from ...base.settings import Settings
from ...data import known_names as names
from ...data.label_spelling import spelling_key, tidy_label
from ..columns.class_columns import lists_among
from ..columns.roles import column_listing, columns_called, informative, unclear
from ..columns.table_with_roles import TableWithRoles
from ..formats.table import Column, Table
from .joining import RowMatch, find_key, match_rows

_TRUTH_WORDS = names.TRUTH | names.LABEL
_KEPT = _TRUTH_WORDS | names.FOLD | names.PART | names.GROUP  # roles that a truth file can give


def with_truth(shaped: TableWithRoles, truth: Table, settings: Settings) -> TableWithRoles:
    table = shaped.table
    key = find_key(table, truth, settings)
    match = match_rows(table, truth, key)
    own = [column for column in table.columns.values() if column not in dict(key)]
    others = [column for column in truth.columns.values() if column not in dict(key).values()]
    taken = {name.casefold() for name in table.columns}
    joined_name = {
        each.name: f"{each.name} (truth file)" if each.name.casefold() in taken else each.name for each in others
    }
    chosen = _truth_columns(truth, others, own, shaped.roles.truth)
    _check_repeats(chosen or others, match)

    rows = pl.Series(match.truth_rows).replace(-1, None)
    added = [column.cells.gather(rows).alias(joined_name[column.name]) for column in others]
    how = f"on {quoted_list(pair[0].name for pair in key)}" if key else "by position"
    shaped = shaped.with_columns(*added).with_notices(*match.notices).noting(f"joined to {truth.name} {how}")
    table = reduce(Table.offering, truth.alternatives, shaped.table)
    shaped = replace(shaped, table=table, from_truth_file={new: old for old, new in joined_name.items()})
    if len(chosen) == 1:
        shaped = _with_prediction(shaped.replacing(truth=joined_name[chosen[0].name]), own, chosen[0].name)
    elif chosen:
        shaped = shaped.replacing(truth=None)
    shaped = shaped.implying(id=[key[0][0].name] if len(key) == 1 else [], scores=_unnamed_matrix(table, own))
    return shaped.implying(ignored=[joined_name[each.name] for each in others if not names.means(each.name, _KEPT)])


def require_truth(shaped: TableWithRoles, truth: Table) -> None:
    """The predictions' own columns must not be taken for the truth."""
    if shaped.roles.truth is None:
        cause = f"no column of {truth.name} is known to hold the truth. {column_listing(truth)}"
        raise unclear(shaped.table, replace(shaped.roles, ignored=()), cause, "Name it with --truth.")


def _truth_columns(truth: Table, others: list[Column], own: list[Column], given: str | None) -> list[Column]:
    """One column, or the members of the list that the user names, or none when it is not yet clear."""
    if given is not None:
        return [
            column for column in others if column.name in columns_called(truth, given.removesuffix(" (truth file)"))
        ]
    rest = [column for column in informative(others) if not names.means(column.name, names.ID | _KEPT - _TRUTH_WORDS)]
    predicted = {column.name.casefold() for column in own}
    for found in (
        rest,
        [column for column in rest if names.means(column.name, names.TRUTH | names.LABEL)],
        [column for column in rest if names.means(column.name, _TRUTH_WORDS) and not column.is_numeric],
        [column for column in rest if column.name.casefold() in predicted],
    ):
        if len(found) == 1:
            if found[0].seems_fractional:
                cause = f"{truth.name}: {quoted(found[0].name)} holds measurements, as in regression, not the truth."
                raise InputError(cause, "If it does hold the classes, name it with --truth.")
            return found
    return others if len(others) == 1 else []


def _check_repeats(columns: list[Column], match: RowMatch) -> None:
    later, earlier = match.repeats
    for column in columns if len(later) else ():
        text = column.text()
        for row, first, one, two in zip(later, earlier, text.gather(later), text.gather(earlier), strict=True):
            if one != two and spelling_key(tidy_label(one)) != spelling_key(tidy_label(two)):
                where = column.places.brief(first)
                raise InputError(
                    f"{column.place(row)}: a repeated id has {quoted(one)} here, but {quoted(two)} at {where}."
                )


def _with_prediction(shaped: TableWithRoles, own: list[Column], truth_name: str) -> TableWithRoles:
    """A submission names its prediction like the truth, or has nothing else."""
    rest = informative([column for column in own if not names.means(column.name, names.ID)]) or own
    alike = [column for column in rest if column.name.casefold() == truth_name.casefold()]
    is_named = any(names.mentions(column.name, names.PREDICTED | names.SCORE) for column in rest)
    if not alike and not is_named:
        alike = rest if len(rest) == 1 else [column for column in rest if names.means(column.name, names.LABEL)]
    if len(alike) != 1 or shaped.roles.scores or shaped.roles.predicted:
        return shaped
    (column,) = alike
    if column.is_fractional():
        return shaped if is_named and not names.is_score_name(column.name) else shaped.implying(scores=[column.name])
    is_copy = len(rest) > 1 and column.text().equals(shaped.table.columns[shaped.roles.truth or ""].text())
    is_surpassed = any(names.mentions(each.name, names.PREDICTED) and each is not column for each in rest)
    return shaped.implying(**{"ignored" if is_copy or is_surpassed else "predicted": [column.name]})


def _unnamed_matrix(table: Table, own: list[Column]) -> list[str]:
    """An array of scores. Two bare columns could as well be two models."""
    is_matrix = not table.has_header and all(column.is_numeric for column in own)
    is_set = len(own) > 2 or [len(members) for members in lists_among(own).values()] == [len(own)]
    is_measured = is_matrix and is_set and sum(column.seems_fractional for column in own) == len(own)
    return [column.name for column in own] if is_measured else []
