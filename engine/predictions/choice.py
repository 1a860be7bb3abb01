"""The whole reading of a table's columns: roles first, then labels, then the scores named after them."""

from dataclasses import dataclass, replace

from .. import notices
from ..display import quoted, quoted_list
from ..errors import UnclearColumns
from ..notices import Notice
from ..settings import Roles, Settings
from ..tables.table import Table
from . import names
from .labels import (
    Labels,
    codings_differ,
    describe_codings,
    merge_spellings,
    read_classes,
    without_unlabelled,
)
from .roles import column_listing, find_predicted, find_roles, label_columns, refuse_several_models, unclear
from .score_columns import ScoreColumns, find_scores, scored_names


@dataclass(frozen=True, eq=False)
class Choice:
    roles: Roles
    truth: Labels
    predicted: Labels | None
    scores: list[ScoreColumns]
    notices: list[Notice]


def choose_columns(table: Table, settings: Settings, *, needs_predictions: bool) -> Choice:
    """Without `needs_predictions`, a table whose predictions are absent or unclear is read as labels alone."""
    roles = find_roles(table, settings.roles)
    scored = scored_names(table)
    truth = read_classes(table.columns[roles.truth or ""], scored)
    try:
        return _with_predictions(table, roles, truth, scored, settings, by_content=needs_predictions)
    except UnclearColumns:
        if needs_predictions or roles.scores or roles.predicted:
            raise
    return _with_labels(table, roles, truth, scored, settings)


def _with_labels(table: Table, roles: Roles, truth: Labels, scored: set[str], settings: Settings) -> Choice:
    predicted = None if roles.predicted is None else read_classes(table.columns[roles.predicted], scored)
    said = [*(predicted.names if predicted else ()), *scored]
    truth = without_unlabelled(truth, table.columns[roles.truth or ""], settings.unlabelled, said)
    truth, predicted, found = merge_spellings(truth, predicted, scored)
    return Choice(roles, truth, predicted, [], found)


def _with_predictions(
    table: Table, roles: Roles, truth: Labels, scored: set[str], settings: Settings, *, by_content: bool
) -> Choice:
    refuse_several_models(table, roles)
    if roles.predicted is None:
        roles = replace(roles, predicted=_find_predicted(table, roles, truth))
    choice = _with_labels(table, roles, truth, scored, settings)
    truth, predicted, found = choice.truth, choice.predicted, choice.notices

    mismatched = predicted is not None and codings_differ(truth, predicted)
    if predicted is not None and settings.roles.predicted and set(truth.names) < set(predicted.names):
        mismatched = False  # the user confirms that the model predicts more classes than occur
    classes = list(dict.fromkeys(truth.names + (predicted.names if predicted and not mismatched else [])))
    scores = find_scores(table, roles, classes, by_content=by_content and predicted is None)
    roles = replace(roles, scores=tuple(name for columns in scores for name in columns.owners))

    if predicted is not None and mismatched:
        # A lone score that names no class may be the predicted class's confidence, so it cannot stand alone.
        if not scores or (not settings.roles.scores and None in scores[0].owners.values()):
            cause = describe_codings(truth, roles.truth or "", predicted, roles.predicted or "")
            raise unclear(table, roles, cause, "Name a score with --score, or confirm extra classes with --predicted.")
        found.append(notices.predicted_unused(roles.predicted or ""))
    if mismatched or len(scores) > 1:  # one predicted column cannot belong to several models
        roles, predicted = replace(roles, predicted=None), None
    if predicted is None and not scores:
        cause = f"no column is known to hold a score or a prediction. {column_listing(table)}"
        raise unclear(table, roles, cause, "Name one with --score or --predicted.")
    return Choice(roles, truth, predicted, scores, found)


def _find_predicted(table: Table, roles: Roles, truth: Labels) -> str | None:
    whole = find_predicted(table, roles)
    found = [name for name in whole if names.is_known_name(name)] or whole
    if len(found) > 1 and not roles.scores:
        raise unclear(table, roles, f"{quoted_list(found)} could each be the prediction.", "Choose with --predicted.")
    if not found and not roles.scores:
        # Some tools call their prediction `label`; beside it, `score` is its confidence.
        for column in label_columns(table, roles, frozenset(["label", "class"])):
            if names.is_known_name(column.name) and {cell for cell in column.sample if cell} <= set(truth.names):
                cause = f"{quoted(column.name)} holds classes too. Is it the prediction?"
                raise unclear(table, replace(roles, predicted=column.name), cause, "Use --predicted or --ignore.")
    return found[0] if len(found) == 1 else None
