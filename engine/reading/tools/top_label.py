"""Files in which `label` is the prediction, as from Hugging Face's pipelines, PyCaret 2 and mljar."""

from dataclasses import replace

import numpy as np

from ...base.formatting import quoted
from ...base.settings import Settings, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ..columns.class_columns import first_rows
from ..columns.codings import is_placeholder, one_to_one
from ..columns.profiles import sampled_labels
from ..columns.roles import as_in_header, unclear
from ..columns.table_with_roles import TableWithRoles
from ..formats.table import Column

_ROWS_THAT_SHOW_CONFIDENCE = 20


def label_as_prediction(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    table = with_roles.table
    columns = table.columns.values()
    label = next((column for column in columns if names.words(column.name) == ("label",)), None)
    if label is None or label.seems_fractional or with_roles.roles.predicted or with_roles.role_of(label.name):
        return with_roles
    roles = as_in_header(table, with_roles.roles)
    if any(names.mentions(column.name, names.PREDICTED) and not column.seems_fractional for column in columns):
        return with_roles
    labels = sampled_labels(label)
    taken = roles.by_column()
    others = [
        column
        for column in columns
        if column is not label and not column.seems_fractional and taken.get(column.name, "truth") == "truth"
        if sampled_labels(column) >= labels or _may_be_truth(column, roles.truth)
    ]
    numeric = [column for column in columns if column.seems_fractional]
    score = next((column for column in numeric if names.means(column.name, {"score"} | names.CONFIDENCE)), None)
    if score is None or not labels or not _may_be_confidence(score, len(labels)):
        return with_roles

    truth = next((each for each in others if each.name == roles.truth or names.mentions(each.name, names.TRUTH)), None)
    is_long = table.frame.height >= _ROWS_THAT_SHOW_CONFIDENCE
    is_pycaret = is_long and (label.name, score.name) == ("Label", "Score") and bool(others)
    is_worded = is_long and not label.is_numeric and not others and settings.positive is None and _are_not_pairs(labels)
    if all(map(is_placeholder, labels)) or is_pycaret or is_worded or (truth and not one_to_one(label, truth)):
        return with_roles.implying(predicted=label.name)
    if truth or (others and is_long):
        cause = tr(
            "{label} could be the prediction, with {score} as its confidence.",
            label=quoted(label.name),
            score=quoted(score.name),
        )
        best = replace(roles, truth=(truth or others[-1]).name, predicted=(label.name,))
        remedy = Phrase(
            "Name it with {predicted} or {truth}, or leave it out with {ignore}.",
            predicted=named("predicted"),
            truth=named("truth"),
            ignore=named("ignored"),
        )
        raise unclear(table, best, cause, remedy)
    return with_roles


def _may_be_truth(column: Column, given: str | None) -> bool:
    return column.name == given or names.means(column.name, names.TRUTH | names.LABEL)


def _may_be_confidence(score: Column, classes: int) -> bool:
    """The best class never has less than an equal share."""
    values = first_rows([score])
    values = values[~np.isnan(values)]
    return bool(len(values) and values.min() >= 1 / max(classes, 2) - 0.005 and values.max() <= 1.0001)


def _are_not_pairs(labels: set[str]) -> bool:
    """Similarities of genuine and impostor pairs can all be high."""
    pair = names.conventional_pair(labels)
    return pair is None or names.label_key(pair[0]) in ("positive", "pos")
