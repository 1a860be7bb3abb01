"""Lists of rows as CSV: the samples in a matrix's cells, and decisions on new scores."""

import io
from collections.abc import Sequence

import numpy as np
import polars as pl

from ...engine import Analysis, InputError
from ...engine.arrays import Ints
from ...engine.dataset import Dataset
from ...engine.folds.folding import dependence
from ...engine.outcome import Outcome
from ...engine.samples import Cell, Listing
from ...engine.tables.table import frame_of
from .spreadsheet_text import as_text


def frame_csv(frame: pl.DataFrame) -> bytes:
    """Ids stay exactly as they are, because they are what the user joins on."""
    texts = [each for each in frame if each.dtype == pl.String and each.name != "id"]
    guarded = [each.replace({cell: as_text(cell) for cell in each.drop_nulls().unique()}) for each in texts]
    stream = io.BytesIO()
    frame_of([each.alias(as_text(each.name)) for each in frame.with_columns(guarded)]).write_csv(stream)
    return stream.getvalue()


def samples_frame(outcome: Outcome, cells: Sequence[Cell]) -> pl.DataFrame:
    """Cell by cell, each worst first. The score is the positive class's, or else the predicted class's."""
    evaluation, frames = outcome.evaluation, []
    for cell in cells:
        listing = Listing.of(evaluation, cell)
        rows, score, predicted = listing.rows(outcome), listing.score, listing.cell.names(evaluation)[1]
        columns = {
            "id": ids_of(evaluation.dataset, rows),
            "actual": pl.Series(evaluation.classes).gather(evaluation.dataset.truth[rows]),
            "predicted": pl.repeat(predicted, len(rows), dtype=pl.String, eager=True),
            "score": np.full(len(rows), np.nan) if score is None else score.axis.shown_values(score.values[rows]),
        }
        frames.append(pl.DataFrame(columns, nan_to_null=True))
    empty = pl.DataFrame(schema=["id", "actual", "predicted", "score"])
    return pl.concat(frames, how="vertical_relaxed") if frames else empty


def predictions_csv(analysis: Analysis) -> bytes:
    """Out-of-fold scores, in a layout that rocfold reads back. With several models, a row for each image and model."""
    training, frames = analysis.training, []
    if training is None:
        raise InputError("Only a model that is trained here has predictions to export.")
    whole, split = training.whole, training.trained_on
    is_validation = np.zeros(len(whole), bool) if split.validation is None else split.validation
    rows = np.flatnonzero((split.fold < training.folds_done) | is_validation)
    columns = {"id": ids_of(whole, rows), "label": pl.Series(whole.classes).gather(whole.truth[rows])}
    if split.validation is not None:
        columns["part"] = pl.Series(np.where(is_validation[rows], "val", "test"))
    elif len(split) > 1:
        columns["fold"] = pl.Series(split.names).gather(split.fold[rows])
    units = dependence(whole, training.settings)[0]
    columns |= {} if units is None else {"group": pl.Series(units[rows] + 1)}
    for model in whole.models:
        assert model.scores is not None
        scores = {f"p_{label}": values[rows] for label, values in zip(whole.classes, model.scores.values, strict=True)}
        named = {"model": [model.name] * len(rows)} if len(whole.models) > 1 else {}
        frames.append(pl.DataFrame({**columns, **named, **scores}))
    return frame_csv(pl.concat(frames))


def ids_of(dataset: Dataset, rows: Ints) -> pl.Series:
    """A file name that is not valid text gets a ? for each such byte."""
    ids = dataset.source.ids(dataset.positions[rows])
    return pl.Series(
        [each if each.isascii() else each.encode(errors="replace").decode() for each in ids], dtype=pl.String
    )
