"""Which column holds the truth, the prediction, the fold and so on. Where two readings fit, it asks."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..display import quoted, quoted_list
from ..errors import UnclearColumns
from ..settings import Roles
from ..tables.table import Column, Table
from . import names
from .names import means, mentions

_FOLD_NAME = re.compile(r"(fold|resample)[\W_]*\d+.*", re.IGNORECASE)
_MOST_CLASSES_BY_CONTENT = 2


def unclear(table: Table, roles: Roles, cause: str, remedy: str) -> UnclearColumns:
    return UnclearColumns(f"{table.name}: {cause}", remedy, preview=table.preview(), roles=roles)


def column_listing(table: Table) -> str:
    empty = [name for name, column in table.columns.items() if not any(column.sample)]
    listing = f"The columns are {quoted_list(table.columns, most=20)}"
    return listing + (f"; there is nothing in {quoted_list(empty)}." if empty else ".")


def unassigned(table: Table, roles: Roles) -> list[Column]:
    taken = roles.by_column()
    return [column for name, column in table.columns.items() if name not in taken]


def informative(columns: list[Column]) -> list[Column]:
    """Without row counters, weights and empty columns."""
    return [
        column
        for column in columns
        if any(column.sample) and not mentions(column.name, names.WEIGHT) and not _is_counter(column)
    ]


def _is_counter(column: Column) -> bool:
    named_so = names.COUNTER.issuperset(word for word in names.words(column.name) if not word.isdecimal())
    return named_so and not column.seems_fractional and len(set(column.sample)) == len(column.sample) > 2


def find_roles(table: Table, given: Roles) -> Roles:
    """Fill in every role but the scores, which depend on the classes."""
    roles = _as_in_header(table, given)
    for role, fits in _SIDE_ROLES.items():
        if getattr(roles, role) is None:
            found = [column.name for column in unassigned(table, roles) if fits(column)]
            if len(found) > 1 and role != "id":
                cause = f"{quoted_list(found)} could each be the {role}."
                raise unclear(table, roles, cause, f"Choose one with --{role}, and --ignore the others.")
            choice: dict[str, Any] = {role: found[0] if found else None}
            roles = replace(roles, **choice)
    if roles.truth is None:
        roles = replace(roles, truth=_find_truth(table, roles))
    return roles


def _as_in_header(table: Table, given: Roles) -> Roles:
    """The user's column names, which may differ from the header in letter case."""

    def find(name: str) -> str:
        if name in table.columns:
            return name
        alike = [column for column in table.columns if column.casefold() == name.strip().casefold()]
        if len(alike) == 1:
            return alike[0]
        cause = f"there is no column {quoted(name)}. {column_listing(table)}"
        raise unclear(table, Roles(), cause, "")

    found: dict[str, Any] = {
        role: tuple(dict.fromkeys(map(find, value))) if isinstance(value, tuple) else value and find(value)
        for role, value in vars(given).items()
    }
    roles = Roles(**found)
    if roles.truth is not None and roles.truth in (roles.predicted, *roles.scores):
        cause = f"{quoted(roles.truth)} cannot be both the truth and the prediction."
        raise unclear(table, Roles(), cause, "Change --truth, --predicted or --score.")
    return roles


def _holds_parts(column: Column) -> bool:
    cells = {cell.lower() for cell in column.sample} - {""}
    if names.words(column.name) in names.PART_FLAGS:
        return cells <= names.YES | names.NO
    # Named so and with training rows, it counts even if it has unknown parts, which are then reported.
    if means(column.name, names.PART) and any(names.PARTS.get(cell) == names.TRAIN for cell in cells):
        return True
    return bool(cells) and not mentions(column.name, _LABELLING) and cells <= names.PARTS.keys()


def _holds_folds(column: Column) -> bool:
    if column.seems_fractional or not column.sample or mentions(column.name, _LABELLING):
        return False
    numbered_split = names.words(column.name)[:1] == ("split",) and column.is_numeric
    # tidymodels calls the column `id`, and its values Fold01, Fold02 and so on.
    return means(column.name, names.FOLD) or numbered_split or all(map(_FOLD_NAME.fullmatch, column.sample))


def _holds_groups(column: Column) -> bool:
    return means(column.name, names.GROUP) and not column.seems_fractional and len(set(column.sample)) > 1


def _holds_ids(column: Column) -> bool:
    return means(column.name, names.ID) and not column.seems_fractional


_LABELLING = names.TRUTH | names.LABEL | names.PREDICTED
_SIDE_ROLES: dict[str, Callable[[Column], bool]] = {
    "part": _holds_parts,
    "fold": _holds_folds,
    "group": _holds_groups,
    "id": _holds_ids,
}


def label_columns(table: Table, roles: Roles, vocabulary: frozenset[str]) -> list[Column]:
    return [
        column
        for column in informative(unassigned(table, roles))
        if mentions(column.name, vocabulary) and not mentions(column.name, names.PREDICTED | names.SCORE)
    ]


def _find_truth(table: Table, roles: Roles) -> str:
    named = [label_columns(table, roles, vocabulary) for vocabulary in (names.TRUTH, names.LABEL)]
    for columns in named:
        whole = [column.name for column in columns if not column.seems_fractional]
        found = [name for name in whole if names.is_known_name(name)] or whole
        if len(found) == 1:
            return found[0]
        if found:
            raise unclear(table, roles, f"{quoted_list(found)} could each be the truth.", "Choose with --truth.")
    for column in named[0] + named[1]:
        if names.is_known_name(column.name):
            cause = f"{quoted(column.name)} holds measurements rather than classes, as in regression."
            raise unclear(table, roles, cause, "If it does hold the classes, name it with --truth.")

    # With no known name, only a two-valued column beside nothing but measurements can be the truth.
    rest = informative(unassigned(table, roles))
    whole_columns = [column for column in rest if not column.seems_fractional]
    if len(whole_columns) == 1 and len(rest) + len(roles.scores) == 2:
        only = whole_columns[0]
        if len(set(only.sample) - {""}) == _MOST_CLASSES_BY_CONTENT and not mentions(only.name, names.PREDICTED):
            return only.name
    cause = f"no column is known to hold the truth. {column_listing(table)}"
    raise unclear(table, roles, cause, "Name the one with the actual classes with --truth.")


def find_predicted(table: Table, roles: Roles) -> list[str]:
    """The columns that may hold the predicted label. A fractional one is a score instead."""
    return [
        column.name
        for column in informative(unassigned(table, roles))
        if mentions(column.name, names.PREDICTED)
        and not (names.is_score_name(column.name) and column.is_numeric)
        and not column.is_fractional()
    ]


def refuse_several_models(table: Table, roles: Roles) -> None:
    """Pooling the rows of several models would give plausible figures that describe none of them."""
    for column in unassigned(table, roles):
        if means(column.name, names.MODEL) and not column.seems_fractional and len(column.distinct()) > 1:
            cause = f"{quoted(column.name)} suggests rows from several models. Save each model's rows apart."
            raise unclear(table, roles, cause, "To pool them all the same, --ignore that column.")
