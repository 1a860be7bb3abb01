"""Whether a table that names images holds their labels, or a model's answers."""

from collections.abc import Collection

from ...base.settings import Roles
from ...data import known_names as names
from ...data.model_names import is_model_name
from ..columns.class_columns import SAYS_SCORE
from ..columns.roles import columns_called, informative
from ..formats.table import Column, Table
from ..tools.label_sets import is_indicator

_OF_MODELS = names.PREDICTED | names.PROBABILITY | names.LOGIT


def free_columns(table: Table, id_column: str, roles: Roles) -> list[Column]:
    """Without the names of the images, and those to which the user gave a role."""
    taken = {column for name in roles.by_column() for column in columns_called(table, name)}
    return [each for each in informative(list(table.columns.values())) if each.name not in {id_column, *taken}]


def has_chosen_outputs(table: Table, roles: Roles) -> bool:
    return any(columns_called(table, name) for name in (*roles.scores, *roles.predicted))


def is_surely_output(column: Column) -> bool:
    """A set's own table may have a `quality_score`, but no `p_cat`."""
    is_probability = column.seems_fractional and names.words(column.name)[:1] == ("p",)
    return is_probability or names.mentions(column.name, _OF_MODELS)


def may_be_output(column: Column) -> bool:
    return column.seems_fractional or names.mentions(column.name, names.PREDICTED | names.SCORE)


def has_outputs(columns: Collection[Column]) -> bool:
    """In a table that the user gives. Beside labels, an age or a width is no score."""
    has_labels = bool(truth_columns(columns))
    has_words = any(not column.is_numeric for column in columns)

    def is_output(column: Column) -> bool:
        if names.is_output_name(column.name):
            return True
        if is_model_name(names.words(column.name)):
            return has_labels or not is_indicator(column)  # `forest` may be a class in a one-hot table
        if not column.seems_fractional:
            return False
        is_share = not ((numbers := column.rounded_numbers()) < 0).any() and not (numbers > 1).any()
        return is_share or names.mentions(column.name, SAYS_SCORE | names.LABEL) or not (has_labels or has_words)

    return any(map(is_output, columns))


def truth_columns(columns: Collection[Column]) -> list[Column]:
    """Those that are named like the truth, the surest first."""
    whole = [each for each in columns if not each.seems_fractional and not names.is_output_name(each.name)]
    sure = [each for each in whole if names.mentions(each.name, names.TRUTH)]
    return sure + [each for each in whole if each not in sure and names.mentions(each.name, names.LABEL)]
