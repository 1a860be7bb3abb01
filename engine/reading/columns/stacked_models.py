"""Finding the column that tells several models apart in a long table, where it is not called `model`."""

from collections.abc import Iterator

import numpy as np

from ...base.arrays import Ints, rows_by_code
from ...base.limits import MAX_MODELS
from ...data import known_names as names
from ...data.id_names import names_category
from ..formats.table import Column
from .model_rows import ModelRows
from .roles import unassigned

ROWS_THAT_SHOW_MODELS = 20
_MOST_COMPARED = 20  # columns
_MOST_UNNAMED = 30  # models


def stacking_columns(rows: ModelRows) -> Iterator[Column]:
    """Those named like `method` or `epoch`, then any under each of whose words the same samples stand again."""
    columns = [column for column in unassigned(rows.table, rows.choice.roles) if not column.seems_fractional]
    for column in columns:
        if names.means(column.name, names.VARIANT) and 1 < len(column.distinct()) <= MAX_MODELS:
            yield column
    if any(names.means(name, names.MODEL) for name in rows.table.columns):
        return  # what else repeats the samples is a condition under which they were tested
    for column in columns[:_MOST_COMPARED]:
        if not (column.is_numeric or names_category(column.name)) and _repeats_samples(rows, column):
            yield column


def _repeats_samples(rows: ModelRows, column: Column) -> bool:
    count = len(set(column.sample))
    if not 1 < count <= _MOST_UNNAMED or len(rows) % count or len(rows) < count * ROWS_THAT_SHOW_MODELS:
        return False
    order, bounds = rows_by_code(column.codes()[rows.positions], len(column.distinct()))
    if len(bounds) != count + 1 or np.ptp(np.diff(bounds)):
        return False
    by_value = order.reshape(count, -1)
    truth = rows.truth.codes[by_value]
    if not (truth == truth[0]).all():
        return False
    # A balanced design repeats its classes too, so something else must show that the samples are the same.
    positions = rows.positions[by_value]
    others = [each for each in _describing(rows) if each is not column]
    return _is_irregular(truth[0]) or any(_identifies(each, positions) for each in others)


def _describing(rows: ModelRows) -> list[Column]:
    roles = rows.choice.roles
    outputs = {*roles.predicted, *roles.scores}
    whole = (each for name, each in rows.table.columns.items() if name not in outputs and not each.seems_fractional)
    return list(whole)[:_MOST_COMPARED]


def _identifies(column: Column, positions: Ints) -> bool:
    first, *others = (column.cells.gather(each) for each in positions)
    return 2 * first.n_unique() > len(first) and all(first.equals(other) for other in others)


def _is_irregular(truth: Ints) -> bool:
    """Neither sorted by class nor in a repeating pattern, as rows are after a shuffle."""
    head = truth[:1000]
    has_pattern = any((head[period:] == head[:-period]).all() for period in range(1, len(head) // 2 + 1))
    return not has_pattern and int(np.count_nonzero(np.diff(head))) > 3 * len(np.unique(head))
