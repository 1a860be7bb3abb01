"""Repeated cross-validation, where a fold is known by its repeat and its number together."""

import re

from ...base.settings import Settings
from ...data import known_names as names
from ..columns.ids import id_text
from ..columns.roles import columns_called, holds_folds
from ..columns.table_with_roles import TableWithRoles
from ..formats.table import Column

_REPEAT_NAME = re.compile(r"repeat[\W_]*\d+", re.IGNORECASE)
_BOTH = "repeat and fold"


def repeated_folds(shaped: TableWithRoles, settings: Settings) -> TableWithRoles:
    columns = shaped.table.columns.values()
    repeat = next(filter(_holds_repeats, columns), None)
    folds = [column for column in columns if holds_folds(column)] if repeat else []
    if repeat is None or len(folds) != 1:
        return shaped
    (fold,) = folds
    if len(repeat.distinct()) == 1 or (shaped.role_of(repeat.name) and shaped.roles.fold != _BOTH):
        return shaped.implying(ignored=[repeat.name])
    number = id_text(repeat).str.extract(r"(\d+)")
    both = "Rep" + number + (".Fold" if fold.is_numeric else ".") + id_text(fold).replace("", None)
    shaped = shaped.with_columns(both.alias(_BOTH))
    if columns_called(shaped.table, shaped.roles.fold or "") == [fold.name] and shaped.role_of(repeat.name) is None:
        shaped = shaped.replacing(fold=_BOTH)  # the same number in two repeats is never one fold
    samples = [
        each.name for each in columns if names.mentions(each.name, {"row", "rowid"}) and not each.seems_fractional
    ]
    if len(samples) == 1 and shaped.roles.id is None:  # tells which rows are one sample
        shaped = shaped.implying(group=samples)
    return shaped.implying(fold=_BOTH, ignored=[repeat.name, fold.name])


def _holds_repeats(column: Column) -> bool:
    if names.means(column.name, names.REPEAT):
        return column.is_numeric and not column.seems_fractional
    return not column.is_numeric and bool(column.sample) and all(map(_REPEAT_NAME.fullmatch, column.sample))
