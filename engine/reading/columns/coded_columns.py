"""Which columns hold codes, and so are taken as written though they look like measurements or like gaps."""

from collections.abc import Iterator, Sequence

from ...base.settings import Roles
from ...data import codes
from ...data import known_names as names
from ..formats.table import Column, Table
from .class_columns import scored_names
from .profiles import most_repeating_values, sampled_labels
from .roles import columns_called


def with_codes(tables: Sequence[Table], roles: Roles, *, last_is_truth: bool = False) -> list[Table]:
    """The tables are judged together, since the truth may be in one and the prediction in another."""
    of_truth = tables[-1:] if last_is_truth else tables
    of_outputs = tables[:-1] if last_is_truth else tables

    def given(among: Sequence[Table], *role_names: str | None) -> list[Column]:
        return [
            table.columns[found]
            for table in among
            for name in filter(None, role_names)
            for found in columns_called(table, name)
        ]

    scores = given(of_outputs, *roles.scores)
    columns = [column for table in tables for column in table.columns.values() if column not in scores]
    labelling = [column for column in columns if not names.is_score_name(column.name)]
    given_truths = given(of_truth, roles.truth)
    given_predictions = given(of_outputs, *roles.predicted)
    predictions = given_predictions or [each for each in labelling if names.mentions(each.name, names.PREDICTED)]
    truths = given_truths or [
        each for each in labelling if names.mentions(each.name, names.TRUTH | names.LABEL) and each not in predictions
    ]
    given_codes = given(tables, roles.id, roles.group, roles.fold, roles.model) + given_truths + given_predictions
    coded = {column for column in given_codes if column.seems_fractional}
    coded.update(column for column in labelling if column not in predictions + truths and _identifies(column))
    for truth in truths:
        coded.update(_class_codes(truth, predictions, tables, is_settled=truth in coded))
        coded.update(_classes_with_na(truth, predictions))
    return [table.with_codes(name for name, each in table.columns.items() if each in coded) for table in tables]


def has_pointed_codes(column: Column) -> bool:
    """Whether its fractions could be codes. Those up to 1 are far more often probabilities."""
    cells = column.sampled_values
    return column.seems_fractional and codes.are_written_like_codes(cells) and not codes.are_within_one(cells)


def _repeats(column: Column) -> bool:
    return len(column.sampled_values) <= most_repeating_values(column)


def _identifies(column: Column) -> bool:
    """Ids, groups and other categories with a point."""
    if codes.is_identifying_name(column.name):
        return has_pointed_codes(column)
    if names.means(column.name, names.MODEL):
        return has_pointed_codes(column) and _repeats(column) and len(column.sampled_values) <= codes.MOST_CLASS_CODES
    return False


def _class_codes(
    truth: Column, predictions: list[Column], tables: Sequence[Table], *, is_settled: bool
) -> Iterator[Column]:
    """The truth and the predictions that share its codes, unless they may be the measurements of a regression."""
    if not is_settled and not (truth.seems_fractional and _repeats(truth)):
        return
    labels = sampled_labels(truth)
    alike = [column for column in predictions if column.seems_fractional and _shares(column, labels)]
    if not is_settled:
        is_spelt_so = codes.are_written_like_codes(labels) and codes.has_telling_zero(truth.sampled_values)
        is_predicted = bool(alike) or any(labels <= scored_names(table) for table in tables)
        is_few = len(labels) <= codes.MOST_CLASS_CODES
        if not is_spelt_so and not (is_predicted and is_few and has_pointed_codes(truth)):
            return
    yield truth
    yield from alike


def _shares(predicted: Column, labels: set[str]) -> bool:
    said = sampled_labels(predicted)
    return 2 * len(said & labels) > len(said)


def _classes_with_na(truth: Column, predictions: list[Column]) -> Iterator[Column]:
    """NA is a class among regions, or among abbreviations if the model predicts it too."""
    labels = truth.sampled_values
    if truth.is_numeric or names.conventional_pair(labels):
        return
    if codes.are_regions(truth.name, labels):
        yield from (truth, *(column for column in predictions if not column.is_numeric))
    elif codes.are_abbreviations(labels) and (is_na := truth.text() == "NA").any():
        for column in predictions:
            # In the very same rows, it marks samples that are missing altogether.
            if not column.is_numeric and (says_na := column.text() == "NA").any() and not says_na.equals(is_na):
                yield from (truth, column)
