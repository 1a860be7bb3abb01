"""Repeated cross-validation, where a fold is known by its repeat and its number together."""

import re

from ...base.settings import Settings
from ...data import known_names as names
from ..columns.ids import id_text
from ..columns.roles import columns_called, holds_folds
from ..columns.table_with_roles import TableWithRoles
from ..formats.table import Column

_REPEAT_NAME = re.compile(r"repeat[\W_]*\d+", re.IGNORECASE)
_REPEAT_AND_FOLD = "repeat and fold"  # not for users


def repeated_folds(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    columns = with_roles.table.columns.values()
    repeat = next(filter(_holds_repeats, columns), None)
    if repeat is None:
        return with_roles
    folds = [column for column in columns if holds_folds(column)]
    if len(folds) != 1:
        return with_roles
    (fold,) = folds
    if len(repeat.distinct()) == 1 or (with_roles.role_of(repeat.name) and with_roles.roles.fold != _REPEAT_AND_FOLD):
        return with_roles.implying(ignored=[repeat.name])
    number = id_text(repeat).str.extract(r"(\d+)")
    both = "Rep" + number + (".Fold" if fold.is_numeric else ".") + id_text(fold).replace("", None)
    with_roles = with_roles.with_columns(both.alias(_REPEAT_AND_FOLD))
    if (
        columns_called(with_roles.table, with_roles.roles.fold or "") == [fold.name]
        and with_roles.role_of(repeat.name) is None
    ):
        with_roles = with_roles.replacing(fold=_REPEAT_AND_FOLD)  # the same number in two repeats is never one fold
    return with_roles.implying(fold=_REPEAT_AND_FOLD, ignored=[repeat.name, fold.name])


def _holds_repeats(column: Column) -> bool:
    if names.means(column.name, names.REPEAT):
        return column.is_numeric and not column.seems_fractional
    return not column.is_numeric and bool(column.sample) and all(map(_REPEAT_NAME.fullmatch, column.sample))
