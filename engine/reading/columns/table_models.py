"""The models in a table's rows, each read from the rows that it has."""

from dataclasses import dataclass, replace

import numpy as np

from ...base import notices
from ...base.arrays import Bools
from ...base.errors import InputError
from ...base.formatting import quoted_list
from ...base.notices import Notice
from ...base.settings import Settings, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ...data.scores import ClassScores, Model
from .blank_labels import as_wrong_answers
from .gaps import spread_over
from .model_rows import ModelRows
from .roles import unclear
from .score_columns import ScoreColumns
from .score_meaning import build_model


@dataclass(frozen=True, eq=False)
class ReadModel:
    model: Model
    covered: Bools  # the rows that it has
    notices: list[Notice]


def read_models(rows: ModelRows, classes: tuple[str, ...], settings: Settings) -> list[ReadModel]:
    """One for each set of score columns, or else one for the labels."""
    if rows.choice.scores:
        return [_read_model(rows, columns, classes, settings) for columns in rows.choice.scores]
    return [_read_model(rows, None, classes, settings)] if rows.choice.predicted_column else []


def _read_model(
    rows: ModelRows, columns: ScoreColumns | None, classes: tuple[str, ...], settings: Settings
) -> ReadModel:
    covered = rows.covered_by(columns)
    if covered.all():
        model, found = _model(rows, columns, classes, settings)
        return ReadModel(model, covered, found)
    if not covered.any():
        empty = quoted_list(columns.owners if columns else ())
        cause = tr("{file}: no row that can be used has a score in {columns}.", file=rows.table.name, columns=empty)
        raise InputError(
            cause, Phrase("Change {score}, or {ignore} it.", score=named("scores"), ignore=named("ignored"))
        )
    model, found = _model(rows.take(np.flatnonzero(covered)), columns, classes, settings)
    return ReadModel(model.take(spread_over(covered)), covered, found)


def _model(
    rows: ModelRows, columns: ScoreColumns | None, classes: tuple[str, ...], settings: Settings
) -> tuple[Model, list[Notice]]:
    choice = rows.choice
    written = predicted = rows.predicted.codes_in(classes) if rows.predicted else None
    if written is not None and rows.unanswered is not None:
        predicted = as_wrong_answers(written, rows.truth.codes_in(classes), len(classes))
    usual = _usual_positive(rows, classes)
    if columns is None:
        start = len(classes) - 1 if usual is None else usual
        return Model(_name(rows, choice.predicted_column or ""), predicted, None, start), []

    model, found = build_model(columns, rows.values, classes, written if rows.threshold_decides else predicted, usual)
    if isinstance(model.scores, ClassScores) and len(columns.owners) == 1:
        made_from = choice.predicted_column or "", *columns.owners
        model = replace(model, scores=replace(model.scores, rebuilt_from=made_from))
    _check_model(rows, model, classes)
    if unscored := _unscored(model, classes):
        found.append(notices.classes_without_scores(unscored))
    own = model.name
    if choice.is_one_of_several and len(columns.owners) > 1:
        own = choice.predicted_column or f"{next(iter(columns.owners))} …"
    return replace(model, name=_name(rows, own), predicted=predicted), found


def _name(rows: ModelRows, own: str) -> str:
    """`own` is from the model's columns, and `rows.name` from its file or from a column of models."""
    if rows.name and rows.choice.is_one_of_several:
        return f"{rows.name}: {own}"
    return rows.name or own


def _usual_positive(rows: ModelRows, classes: tuple[str, ...]) -> int | None:
    usual = names.conventional_positive(classes)
    if usual is None and len(classes) == 2 and (by_other_name := rows.choice.coding.positive()) in classes:
        return classes.index(by_other_name)
    return usual


def _unscored(model: Model, classes: tuple[str, ...]) -> list[str]:
    """The classes that a model with a column for each class leaves out."""
    if not isinstance(model.scores, ClassScores):
        return []
    return [classes[index] for index in sorted(set(range(len(classes))).difference(model.scores.owners))]


def _check_model(rows: ModelRows, model: Model, classes: tuple[str, ...]) -> None:
    roles = rows.choice.roles
    unscored = _unscored(model, classes)
    if unscored and model.predicted is None:
        cause = tr("there is no score column for {classes}.", classes=quoted_list(unscored))
        remedy = Phrase("Name a column for every class with {score}.", score=named("scores"))
        raise unclear(rows.table, roles, cause, remedy)
