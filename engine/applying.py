"""Applying the chosen threshold to new scores, whose truth is not known."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from .base.arrays import Floats
from .base.errors import InputError
from .base.formatting import counted, quoted, quoted_list
from .base.progress import Progress, silent
from .base.settings import Roles, Settings
from .data import known_names as names
from .data.scores import ClassScores, OneScore
from .reading.columns.labels import read_classes
from .reading.columns.model_rows import read_scores
from .reading.columns.roles import column_listing, columns_called, informative
from .reading.columns.score_meaning import rebuilt_scores
from .reading.columns.table_source import TableSource
from .reading.columns.table_with_roles import TableWithRoles
from .reading.files.file_tables import read_files
from .reading.files.paths import PathOrPasted
from .reading.formats.table import Column, Table, frame_of
from .reading.tools.catalogue import OF_PREDICTIONS
from .results.operating_point import condition
from .results.outcome import Outcome


@dataclass(frozen=True, eq=False)
class NewDecisions:
    frame: pl.DataFrame  # an id, the score and `decision`, which is empty for a row with no score
    summary: str


def apply_threshold(
    outcome: Outcome, source: PathOrPasted, settings: Settings, progress: Progress = silent
) -> NewDecisions:
    """The new file must have the score columns that the evaluated one had. They are read in the same way."""
    evaluation, threshold = outcome.evaluation, outcome.point.threshold
    original, scores = evaluation.dataset.source, evaluation.model.scores
    if scores is None or evaluation.ranking is None or threshold is None:
        raise InputError("There is no threshold to apply: the figures come from predicted labels.")
    if not isinstance(original, TableSource):
        raise InputError("The scores come from a model that was trained on folds, so no file has scores like them.")
    shaped = TableWithRoles(read_files([source], Settings(encoding=settings.encoding), progress).tables[0], Roles())
    for layout in OF_PREDICTIONS:
        shaped = layout(shaped, Settings())
    table = shaped.table
    values = _values(table, scores, evaluation.classes, settings)
    is_scored = ~np.isnan(np.atleast_2d(values)).any(axis=0)
    model = replace(evaluation.model, scores=replace(scores, values=np.where(is_scored, values, 0)))
    score = model.score_of(evaluation.positive, settings)
    assert score is not None
    # Softmax is written as log-odds when it saturates, which depends on the rows; the first file's way holds.
    axis = replace(evaluation.ranking.score.axis, precision=score.axis.precision)
    accepted = (score.keys() >= axis.cut(threshold)) & is_scored
    decisions = pl.Series("decision", [evaluation.negative_name, evaluation.positive_name]).gather(
        accepted.view(np.int8)
    )
    shown = pl.Series(evaluation.ranking.score.name, axis.shown_values(score.values))
    unscored = np.flatnonzero(~is_scored)
    frame = frame_of([_ids(table), shown.scatter(unscored, None), decisions.scatter(unscored, None)])
    rule = condition(evaluation.ranking.score, threshold)
    share = f"{accepted.sum():,} of {counted(len(accepted), 'row')}"
    summary = f"{table.name}: {share} are {quoted(evaluation.positive_name)} by {rule}."
    if len(unscored):
        summary += (
            f" No score, so no decision: {counted(len(unscored), 'row')}, from {table.places.brief(unscored[0])}."
        )
    return NewDecisions(frame, summary)


def _values(table: Table, scores: OneScore | ClassScores, classes: tuple[str, ...], settings: Settings) -> Floats:
    if isinstance(scores, OneScore):
        return read_scores(_column(table, scores.name, may_be_unnamed=True), settings.order)
    if scores.rebuilt_from is None:
        return np.stack([_column(table, name).numbers() for name in scores.names])
    predicted = read_classes(_column(table, scores.rebuilt_from[0]), ())
    if unknown := [label for label in predicted.names if label not in classes]:
        raise InputError(f"{table.name} predicts {quoted_list(unknown)}, but the classes are {quoted_list(classes)}.")
    codes, confidence = predicted.codes_in(classes), _column(table, scores.rebuilt_from[1]).numbers()
    return rebuilt_scores(np.where(codes < 0, np.nan, confidence), codes, scores.kind)


def _column(table: Table, name: str, *, may_be_unnamed: bool = False) -> Column:
    if len(found := columns_called(table, name)) == 1 and (table.has_header or table.columns[found[0]].is_numeric):
        return table.columns[found[0]]
    numeric = [column for column in table.columns.values() if column.is_numeric]
    numeric = numeric if len(numeric) == 1 else informative(numeric)
    if may_be_unnamed and not table.has_header and len(numeric) == 1:
        return numeric[0]
    raise InputError(
        f"{table.name} has no column {quoted(name)}, to which the threshold applies. {column_listing(table)}"
    )


def _ids(table: Table) -> pl.Series:
    named = (
        each for each in table.columns.values() if names.mentions(each.name, names.ID) and not each.seems_fractional
    )
    column = next(named, None)
    return pl.Series("id", np.arange(1, table.frame.height + 1)) if column is None else column.cells.alias("id")
