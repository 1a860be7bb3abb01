"""Applying the chosen threshold to new scores, whose truth is not known."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from .base.arrays import Bools, Floats, Ints
from .base.errors import InputError
from .base.formatting import Unit, quoted, quoted_list, sentences
from .base.limits import MAX_MODELS
from .base.progress import Progress, silent
from .base.settings import Roles, Settings
from .base.translation import tr, trn
from .data import known_names as names
from .data.label_spelling import find_label
from .data.scores import ClassScores, OneScore
from .reading.columns.codings import Coding, in_given_order, is_placeholder
from .reading.columns.labels import Labels, merge_spellings, read_classes, read_labels
from .reading.columns.model_rows import read_scores
from .reading.columns.roles import column_listing, columns_called, informative
from .reading.columns.score_meaning import rebuilt_scores
from .reading.files.file_tables import NewRows, read_new_rows, rows_with_label
from .reading.files.paths import PathOrPasted
from .reading.formats.table import Column, Table, frame_of
from .results.evaluation import Evaluation
from .results.operating_point import condition
from .results.outcome import Outcome
from .results.score_range import check_scale


@dataclass(frozen=True, eq=False)
class NewDecisions:
    frame: pl.DataFrame  # an id, the score and `decision`, which is empty for a row with no score
    summary: str


def apply_threshold(
    outcome: Outcome, source: PathOrPasted, settings: Settings, progress: Progress = silent
) -> NewDecisions:
    """The new file must have the score columns that the evaluated one had. It is read in the same way."""
    evaluation = outcome.evaluation
    threshold = outcome.point.threshold
    evaluated = evaluation.dataset.source
    scores = evaluation.model.scores
    if scores is None or evaluation.ranking is None or threshold is None:
        raise InputError(tr("There is no threshold to apply: the figures come from predicted labels."))
    if evaluated.can_train:
        raise InputError(tr("The scores come from a model that was trained on folds, so no file has scores like them."))
    if evaluated.row_unit is Unit.PAIR:
        raise InputError(tr("The scores were measured here between pairs, so no file has scores like them."))
    _, roles = evaluated.columns()
    rows = read_new_rows(source, settings, progress)
    table, on_models = _rows_of_model(rows.table, evaluation, roles)
    rows = replace(rows, table=table)

    values = _values(table, scores, evaluation.classes, settings)
    is_scored = ~np.isnan(np.atleast_2d(values)).any(axis=0)
    on_scale = check_scale(scores, evaluation.dataset, np.atleast_2d(values)[:, is_scored], table.name)
    model = replace(evaluation.model, scores=replace(scores, values=np.where(is_scored, values, 0)))
    score = model.score_of(evaluation.positive, settings)
    assert score is not None
    # Softmax is written as log-odds when it saturates, which depends on the rows; the first file's way holds.
    axis = replace(evaluation.ranking.score.axis, precision=score.axis.precision)
    is_positive = (score.keys() >= axis.cut(threshold)) & is_scored

    classes = pl.Series("decision", [evaluation.negative_name, evaluation.positive_name])
    decisions = classes.gather(is_positive.view(np.int8))
    written_scores = pl.Series(evaluation.ranking.score.name, axis.shown_values(score.values))
    unscored = np.flatnonzero(~is_scored)
    ids = _ids(rows, settings.roles.id or roles.id, roles)
    frame = frame_of([ids, written_scores.scatter(unscored, None), decisions.scatter(unscored, None)])
    rule = condition(evaluation.ranking.score, threshold)
    result = _result(table, is_positive, evaluation.positive_name, rule)
    return NewDecisions(frame, sentences(result, *_remarks(rows, unscored), on_models, on_scale))


def _rows_of_model(table: Table, evaluation: Evaluation, roles: Roles) -> tuple[Table, str]:
    """Of a long table, the rows of the evaluated model. Also a warning, where they cannot be told from the others."""
    column = _model_column(table, roles)
    if column is None:
        return table, ""
    spellings = _model_spellings(evaluation, roles.model or column.name)
    models = read_labels(column, most=MAX_MODELS, noun="models", real=spellings)
    codes = [find_label(spelling, models.names) for spelling in spellings]
    # The whole name outranks its parts.
    found = {codes[0]} if codes[0] is not None else set(codes)
    matches = [code for code in found if code is not None]
    if len(matches) == 1:
        return rows_with_label(table, column.name, models, matches[0]), ""
    values = {
        "column": quoted(column.name),
        "models": quoted_list(models.names),
        "model": quoted(evaluation.model.name),
    }
    if roles.model is None:
        return table, tr("{column} holds {models}, but the threshold of {model} was applied to every row.", **values)
    cause = tr("{file}: the threshold is for {model}, but {column} holds {models}.", file=table.name, **values)
    raise InputError(cause)


def _model_column(table: Table, roles: Roles) -> Column | None:
    """The evaluated file's, else one that is named so and tells several models apart."""
    if roles.model is not None and (column := _column_called(table, roles.model)):
        return column
    ignored = {name for given in roles.ignored for name in columns_called(table, given)}
    found = [
        column
        for name, column in table.columns.items()
        if names.means(name, names.MODEL) and name not in ignored and not column.seems_fractional
        if 1 < len(column.distinct()) <= MAX_MODELS
    ]
    return found[0] if len(found) == 1 else None


def _model_spellings(evaluation: Evaluation, column: str) -> list[str]:
    """What a model column may call the evaluated model, the surest first."""
    dataset = evaluation.dataset
    name = evaluation.model.name
    if len(dataset.models) == 1 and column in dataset.source.other_columns:  # it held this model alone
        return [dataset.source.cell(column, int(dataset.positions[0]))]
    # A model's name may join a file's, a cell and a score's; a cell that is a number follows its column's name.
    return [name, *(part.removeprefix(f"{column} ") for part in name.split(": "))]


def _values(table: Table, scores: OneScore | ClassScores, classes: tuple[str, ...], settings: Settings) -> Floats:
    if isinstance(scores, OneScore):
        return read_scores(_score_column(table, scores.name, may_be_unnamed=True), settings.order)
    if scores.rebuilt_from is None:
        return np.stack([read_scores(_score_column(table, name), settings.order) for name in scores.names])
    predicted, confidence = (_score_column(table, name) for name in scores.rebuilt_from)
    codes = _predicted_classes(predicted, classes, settings)
    return rebuilt_scores(np.where(codes < 0, np.nan, confidence.numbers()), codes, scores.kind)


def _predicted_classes(column: Column, classes: tuple[str, ...], settings: Settings) -> Ints:
    """Each row's index in `classes`, or -1."""
    truth = Labels(list(classes), np.arange(len(classes)))
    _, predicted, _ = merge_spellings(truth, read_classes(column, ()), ())
    assert predicted is not None
    if not settings.classes:
        predicted = Coding.of_twin(truth, column, []).translated(predicted, truth)
    # Without the other labels beside it, 1 could be the first class or the second.
    elif len(predicted.names) == len(classes) or all(map(is_placeholder, predicted.names)):
        predicted = in_given_order(truth, predicted, settings.classes)[1] or predicted
    if unknown := [label for label in predicted.names if label not in classes]:
        values = {"file": column.file_name, "labels": quoted_list(unknown), "classes": quoted_list(classes)}
        raise InputError(tr("{file} predicts {labels}, but the classes are {classes}.", **values))
    return predicted.codes_in(classes)


def _column_called(table: Table, name: str) -> Column | None:
    found = columns_called(table, name)
    return table.columns[found[0]] if len(found) == 1 else None


def _score_column(table: Table, name: str, *, may_be_unnamed: bool = False) -> Column:
    column = _column_called(table, name)
    if column is not None and (table.has_header or column.is_numeric):
        return column
    numeric = [column for column in table.columns.values() if column.is_numeric]
    numeric = numeric if len(numeric) == 1 else informative(numeric)
    if may_be_unnamed and not table.has_header and len(numeric) == 1:
        return numeric[0]
    cause = tr("{file} has no column {column}, to which the threshold applies.", file=table.name, column=quoted(name))
    raise InputError(sentences(cause, column_listing(table)))


def _ids(rows: NewRows, id_column: str | None, roles: Roles) -> pl.Series:
    """The evaluated file's id column, else the only one like it that tells the rows apart, else the row numbers."""
    if id_column is not None and (column := _column_called(rows.table, id_column)):
        return column.cells.alias("id")
    found = [
        column.cells
        for name, column in rows.table.columns.items()
        if names.mentions(name, names.ID) and name not in (*roles.scores, *roles.predicted)
        if not column.seems_fractional and column.cells.is_unique().all()
    ]
    return found[0].alias("id") if len(found) == 1 else pl.Series("id", rows.row_numbers)


def _result(table: Table, is_positive: Bools, positive: str, rule: str) -> str:
    return trn(
        "{file}: {count:,} of {rows} is {positive} by {rule}.",
        "{file}: {count:,} of {rows} are {positive} by {rule}.",
        int(is_positive.sum()),
        file=table.name,
        rows=Unit.ROW.counted(len(is_positive)),
        positive=quoted(positive),
        rule=rule,
    )


def _remarks(rows: NewRows, unscored: Ints) -> list[str]:
    """On every row that has no decision, and on every setting that could not be followed."""
    table = rows.table
    remarks = []
    if len(unscored):
        values = {"rows": Unit.ROW.counted(len(unscored)), "place": table.places.brief(unscored[0])}
        remarks.append(tr("No score, so no decision: {rows}, from {place}.", **values))
    # In a lone column, a missing score looks like a blank line.
    if table.frame.width == 1 and len(gaps := np.flatnonzero(np.diff(rows.every_row.numbers) > 1)):
        place = rows.every_row.brief(int(gaps[0]))
        remarks.append(tr("Blank lines are not counted as rows; the first follows {place}.", place=place))
    if table.peculiarities:  # they name the sheet, the chosen rows, and lines taken for a title or a total
        remarks.append(tr("Read as: {reading}.", reading="; ".join(table.peculiarities)))
    if rows.left_out:
        remarks.append(tr("That leaves out {rows}.", rows=Unit.ROW.counted(rows.left_out)))
    if rows.unapplied:
        remarks.append(
            trn(
                "The condition {conditions} was not applied, since the file lacks its column.",
                "The conditions {conditions} were not applied, since the file lacks their columns.",
                len(rows.unapplied),
                conditions=quoted_list(rows.unapplied),
            )
        )
    return remarks
