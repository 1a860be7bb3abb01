"""The whole reading of a table's columns: roles first, then labels, then the scores named after them."""

from dataclasses import dataclass, replace

import numpy as np

from ...base import notices
from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list, sentences
from ...base.notices import Notice
from ...base.questions import MissingColumn, OrderQuestion, UnclearColumns
from ...base.settings import Roles, Settings, named
from ...base.translation import Phrase, tr, trn
from ...data import known_names as names
from ..formats.table import Table
from .class_columns import first_rows, scored_names
from .codings import Coding, ask_for_pairing, codings_differ, describe_codings, in_given_order, one_to_one
from .labels import Labels, merge_spellings, read_classes, without_unlabelled
from .roles import column_listing, find_predicted, in_file, label_columns, unclear, with_side_roles
from .score_columns import ScoreColumns, find_scores, only_measurement
from .truth_column import find_truth, sampled_labels

_MOST_NUMBERED_CLASSES = 20  # beside one fractional prediction; more are measurements


@dataclass(frozen=True, eq=False)
class ColumnChoice:
    roles: Roles
    truth: Labels
    predicted: Labels | None
    scores: list[ScoreColumns]
    coding: Coding
    notices: list[Notice]


def choose_columns(table: Table, roles: Roles, settings: Settings, *, needs_predictions: bool) -> ColumnChoice:
    """`roles` are those known so far.

    Without `needs_predictions`, a table whose predictions are absent or unclear is read as labels alone.
    """
    roles = with_side_roles(table, roles)
    if roles.truth is None:
        roles = replace(roles, truth=find_truth(table, roles))
    scored = scored_names(table)
    truth = read_classes(table.columns[roles.truth or ""], scored)
    try:
        return _with_predictions(table, roles, truth, scored, settings, by_content=needs_predictions)
    except UnclearColumns, OrderQuestion:
        if needs_predictions or settings.roles.scores or settings.roles.predicted:
            raise
    return _with_labels(table, replace(roles, predicted=None, scores=()), truth, scored, settings)


def _with_labels(table: Table, roles: Roles, truth: Labels, scored: set[str], settings: Settings) -> ColumnChoice:
    column = table.columns[roles.truth or ""]
    predicted = None if roles.predicted is None else read_classes(table.columns[roles.predicted], scored)
    said = [*(predicted.names if predicted else ()), *scored]
    truth = without_unlabelled(truth, column, settings.unlabelled, said)
    truth, predicted, found = merge_spellings(truth, predicted, scored)
    if settings.classes:
        truth, predicted, coding = in_given_order(truth, predicted, settings.classes)
    else:
        others = label_columns(table, replace(roles, ignored=(), id=None), names.TRUTH | names.LABEL)
        coding = Coding.of_twin(truth, column, [other for other in others if not other.seems_fractional])
        predicted = predicted and coding.translated(predicted, truth)
    return ColumnChoice(roles, truth, predicted, [], coding, found)


def _with_predictions(
    table: Table, roles: Roles, truth: Labels, scored: set[str], settings: Settings, *, by_content: bool
) -> ColumnChoice:
    if roles.predicted is None:
        roles = replace(roles, predicted=_find_predicted(table, roles, truth))
    choice = _with_labels(table, roles, truth, scored, settings)
    truth, predicted = choice.truth, choice.predicted
    found = choice.notices

    mismatched = predicted is not None and codings_differ(truth, predicted)
    if predicted is not None and settings.roles.predicted and set(truth.names) < set(predicted.names):
        mismatched = False  # the user confirms that the model predicts more classes than occur
    scores = _find_scores(table, replace(choice, predicted=None) if mismatched else choice, scored)
    if not scores and by_content and predicted is None:
        scores = only_measurement(table, roles)
    roles = replace(roles, scores=tuple(name for columns in scores for name in columns.owners))
    if settings.positive is None and settings.roles.truth is None:
        _refuse_regression(table, roles, truth, predicted)

    if predicted is not None and mismatched:
        # A lone score that names no class may be the predicted class's confidence, so it cannot stand alone.
        if not scores or (not settings.roles.scores and None in scores[0].owners.values()):
            cause = describe_codings(truth, roles.truth or "", predicted, roles.predicted or "")
            ask_for_pairing(truth, predicted, in_file(table.name, cause))
            remedy = Phrase(
                "Name a score with {score}, or confirm extra classes with {predicted}.",
                score=named("scores"),
                predicted=named("predicted"),
            )
            raise unclear(table, roles, cause, remedy)
        found.append(notices.predicted_unused(roles.predicted or ""))
    if mismatched or len(scores) > 1:  # one predicted column cannot belong to several models
        roles = replace(roles, predicted=None)
        predicted = None
    if predicted is None and not scores:
        cause = sentences(tr("no column is known to hold a score or a prediction."), column_listing(table))
        remedy = Phrase("Name one with {score} or {predicted}.", score=named("scores"), predicted=named("predicted"))
        raise unclear(table, roles, cause, remedy, MissingColumn)
    return ColumnChoice(roles, truth, predicted, scores, choice.coding, found)


def _find_scores(table: Table, choice: ColumnChoice, scored: set[str]) -> list[ScoreColumns]:
    """Looks for the classes under the names that the columns use, and answers in the truth's."""
    predicted = choice.predicted
    classes = list(dict.fromkeys(choice.truth.names + (predicted.names if predicted else [])))
    class_of = choice.coding.for_score_columns(classes, scored)
    if predicted is not None:
        predicted = predicted.renamed({label: name for name, label in class_of.items()}.get)
    return [
        replace(columns, owners={name: owner and class_of.get(owner, owner) for name, owner in columns.owners.items()})
        for columns in find_scores(table, choice.roles, list(class_of), predicted)
    ]


def _find_predicted(table: Table, roles: Roles, truth: Labels) -> str | None:
    candidates = find_predicted(table, roles)
    found = [name for name in candidates if names.is_known_name(name)] or candidates
    if len(found) == 2 and one_to_one(*(table.columns[name] for name in found)):  # a name, and its index
        found = [name for name in found if sampled_labels(table.columns[name]) <= set(truth.names)] or found
    if len(found) > 1 and not roles.scores:
        cause = tr("{columns} could each be the prediction.", columns=quoted_list(found))
        remedy = Phrase("Choose with {predicted}.", predicted=named("predicted"))
        raise unclear(table, replace(roles, predicted=found[0]), cause, remedy)
    if not found and not roles.scores:
        return _unnamed_prediction(table, roles, truth)
    return found[0] if len(found) == 1 else None


def _unnamed_prediction(table: Table, roles: Roles, truth: Labels) -> str | None:
    """Some tools call their prediction `response`, or even `label`."""
    for column in label_columns(table, roles, names.ANSWER | {"label", "class"}):
        labels = sampled_labels(column)
        if labels and labels <= set(truth.names):
            if names.means(column.name, names.ANSWER):
                return column.name
            if names.is_known_name(column.name):
                cause = tr("{column} holds classes too. Is it the prediction?", column=quoted(column.name))
                remedy = Phrase("Use {predicted} or {ignore}.", predicted=named("predicted"), ignore=named("ignored"))
                raise unclear(table, replace(roles, predicted=column.name), cause, remedy)
    return None


def _refuse_regression(table: Table, roles: Roles, truth: Labels, predicted: Labels | None) -> None:
    """Whole numbers can be measurements too, such as prices or years."""
    column = table.columns[roles.truth or ""]
    if predicted is not None or len(roles.scores) != 1 or len(truth.names) <= 2 or not column.is_numeric:
        return
    (name,) = roles.scores
    values = first_rows([table.columns[name]]) if table.columns[name].is_numeric else np.zeros(1)
    estimates = not names.is_score_name(name) and names.mentions(name, names.PREDICTED) and bool((values > 1.1).any())
    if estimates or len(truth.names) > _MOST_NUMBERED_CLASSES:
        finding = trn(
            "{file} looks like regression: {truth} has {count:,} number, and {score} is one estimate of it.",
            "{file} looks like regression: {truth} has {count:,} different numbers, "
            "and {score} is one estimate of them.",
            len(truth.names),
            file=table.name,
            truth=quoted(column.name),
            score=quoted(name),
        )
        remedy = Phrase("If they are classes, name one with {positive}.", positive=named("positive"))
        raise InputError(sentences(finding, tr("rocfold judges classifiers.")), remedy)
