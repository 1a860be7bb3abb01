"""Which column holds the prediction, the fold, the group and so on. Where two readings fit, it asks."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...base.formatting import quoted, quoted_list
from ...base.questions import UnclearColumns
from ...base.settings import Roles
from ...data import known_names as names
from ...data.known_names import means, mentions
from ..formats.nested import split_member
from ..formats.table import Column, Table

_FOLD_NAME = re.compile(r"(fold|resample)[\W_]*\d+.*", re.IGNORECASE)
_OPTIONS = {"model": "model-column"}


def unclear(
    table: Table, roles: Roles, cause: str, remedy: str, kind: type[UnclearColumns] = UnclearColumns
) -> UnclearColumns:
    return kind(f"{table.name}: {cause}", remedy, preview=table.preview(), roles=_best_reading(table, roles))


def _best_reading(table: Table, roles: Roles) -> Roles:
    """What to offer first when asking: the names' plain meaning, else the only measurement."""
    if roles.predicted is None and len(predicted := find_predicted(table, roles)) == 1:
        roles = replace(roles, predicted=predicted[0])
    measured = [column.name for column in informative(unassigned(table, roles)) if column.seems_fractional]
    named = [name for name in measured if names.is_score_name(name) or mentions(name, names.PREDICTED)]
    return replace(roles, scores=roles.scores or tuple(named or (measured if len(measured) == 1 else ())))


def column_listing(table: Table) -> str:
    empty = [name for name, column in table.columns.items() if column.is_empty]
    remarks = [*([f"there is nothing in {quoted_list(empty)}"] if empty else []), *table.unread[:5]]
    return "; ".join([f"The columns are {quoted_list(table.columns, most=20)}", *remarks]) + "."


def unassigned(table: Table, roles: Roles) -> list[Column]:
    taken = roles.by_column()
    return [column for name, column in table.columns.items() if name not in taken]


def informative(columns: list[Column]) -> list[Column]:
    """Without row counters, weights, verdicts on the predictions, and empty columns."""
    return [
        column
        for column in columns
        if not column.is_empty
        and not (mentions(column.name, names.WEIGHT) or names.is_verdict(column.name) or _is_counter(column))
    ]


def _is_counter(column: Column) -> bool:
    named_so = (names.COUNTER | {"id", "ids"}).issuperset(
        word for word in names.words(column.name) if not word.isdecimal()
    )
    return named_so and not column.seems_fractional and len(set(column.sample)) == len(column.sample) > 2


def with_side_roles(table: Table, roles: Roles) -> Roles:
    """Fill in every role but the truth, the prediction and the scores."""
    for role, fits in _SIDE_ROLES.items():
        if getattr(roles, role) is None:
            found = [column.name for column in unassigned(table, roles) if fits(column)]
            if len(found) > 1 and role != "id":
                cause = f"{quoted_list(found)} could each be the {role}."
                remedy = f"Choose one with --{_OPTIONS.get(role, role)}, and --ignore the others."
                raise unclear(table, roles, cause, remedy)
            choice: dict[str, Any] = {role: found[0] if found else None}
            roles = replace(roles, **choice)
    return roles


def columns_called(table: Table, name: str) -> list[str]:
    """The column that the user means, in any letter case; or the members of the list that they name."""
    if name in table.columns or not name:
        return [name] if name else []
    key = " ".join(name.split()).casefold()
    alike = [column for column in table.columns if column.casefold() == key]
    if alike:
        return alike if len(alike) == 1 else []
    return [column for column in table.columns if (member := split_member(column)) and member[0].casefold() == key]


def as_in_header(table: Table, given: Roles) -> Roles:
    """A column that is absent needs no ignoring: the window ignores all others, also those that a layout makes."""
    given = replace(given, ignored=tuple(name for name in given.ignored if columns_called(table, name)))

    def find(name: str, *, is_single: bool) -> list[str]:
        found = columns_called(table, name)
        if not found:
            raise unclear(table, Roles(), f"there is no column {quoted(name)}. {column_listing(table)}", "")
        if is_single and len(found) > 1:
            raise unclear(table, Roles(), f"{quoted(name)} holds lists, where one value is needed.", "")
        return found

    found: dict[str, Any] = {
        role: tuple(dict.fromkeys(column for name in value for column in find(name, is_single=False)))
        if isinstance(value, tuple)
        else value and find(value, is_single=True)[0]
        for role, value in vars(given).items()
    }
    roles = Roles(**found)
    if roles.truth is not None and roles.truth in (roles.predicted, *roles.scores):
        cause = f"{quoted(roles.truth)} cannot be both the truth and the prediction."
        raise unclear(table, Roles(), cause, "Change --truth, --predicted or --score.")
    return roles


def _holds_parts(column: Column) -> bool:
    if column.seems_fractional:
        return False
    cells = {cell.lower() for cell in column.sample} - {""}
    if names.words(column.name) in names.PART_FLAGS:
        return cells <= names.YES | names.NO
    # Named so and with training rows, it counts even if it has unknown parts, which are then reported.
    if means(column.name, names.PART) and any(names.PARTS.get(cell) == names.TRAIN for cell in cells):
        return True
    return bool(cells) and not mentions(column.name, _LABELLING) and cells <= names.PARTS.keys()


def holds_folds(column: Column) -> bool:
    if column.seems_fractional or not column.sample or mentions(column.name, _LABELLING):
        return False
    numbered_split = names.words(column.name)[:1] == ("split",) and column.is_numeric
    # tidymodels calls the column `id`, and its values Fold01, Fold02 and so on.
    return means(column.name, names.FOLD) or numbered_split or all(map(_FOLD_NAME.fullmatch, column.sample))


def _holds_groups(column: Column) -> bool:
    return means(column.name, names.GROUP) and not column.seems_fractional and len(set(column.sample)) > 1


def _holds_ids(column: Column) -> bool:
    return means(column.name, names.ID) and not column.seems_fractional


def _holds_models(column: Column) -> bool:
    return means(column.name, names.MODEL) and not column.seems_fractional and len(column.distinct()) > 1


_LABELLING = names.TRUTH | names.LABEL | names.PREDICTED
_SIDE_ROLES: dict[str, Callable[[Column], bool]] = {
    "part": _holds_parts,
    "fold": holds_folds,
    "group": _holds_groups,
    "id": _holds_ids,
    "model": _holds_models,
}


def label_columns(table: Table, roles: Roles, vocabulary: frozenset[str]) -> list[Column]:
    return [
        column
        for column in informative([each for each in unassigned(table, roles) if mentions(each.name, vocabulary)])
        if not mentions(column.name, names.PREDICTED | names.SCORE)
    ]


def find_predicted(table: Table, roles: Roles) -> list[str]:
    """The columns that may hold the predicted label. A fractional one is a score instead."""
    return [
        column.name
        for column in informative([each for each in unassigned(table, roles) if mentions(each.name, names.PREDICTED)])
        if not ((member := split_member(column.name)) and member[1].isdecimal())
        and not (names.is_score_name(column.name) and column.is_numeric)
        and not column.is_fractional()
    ]
