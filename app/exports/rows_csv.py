"""Lists of rows as CSV: the samples in a matrix's cells, and decisions on new scores."""

import io
from collections.abc import Sequence

import numpy as np
import polars as pl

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
        ids = [
            each.encode(errors="replace").decode()
            for each in evaluation.dataset.source.ids(evaluation.dataset.positions[rows])
        ]
        columns = {
            "id": pl.Series(ids, dtype=pl.String),
            "actual": pl.Series(evaluation.classes).gather(evaluation.dataset.truth[rows]),
            "predicted": pl.repeat(predicted, len(rows), dtype=pl.String, eager=True),
            "score": np.full(len(rows), np.nan) if score is None else score.axis.shown_values(score.values[rows]),
        }
        frames.append(pl.DataFrame(columns, nan_to_null=True))
    empty = pl.DataFrame(schema=["id", "actual", "predicted", "score"])
    return pl.concat(frames, how="vertical_relaxed") if frames else empty
