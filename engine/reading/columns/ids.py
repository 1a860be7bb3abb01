"""Ids, written so that equal ones compare equal."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ...base.arrays import Ints
from ..formats.table import Column


def id_text(column: Column) -> pl.Series:
    """7 and 7.0 are one id, as a column with a gap is saved; 007 is another."""
    text = column.text().str.strip_chars()
    has_points = (column.is_numeric or column.is_coded) and any("." in cell for cell in column.sample)
    return text.str.replace(r"^(-?\d+)\.0+$", "$1") if has_points else text


def are_blank(ids: pl.Series, column: Column) -> pl.Series:
    """`ids` are some of the `id_text` of `column`."""
    return ids.str.to_lowercase().is_in(list(column.gap_marks))


def stacked_ids(parts: Sequence[pl.Series]) -> pl.Series:
    """One id from several columns."""
    frame = pl.DataFrame([part.alias(str(index)) for index, part in enumerate(parts)])
    return frame.select(pl.concat_str(pl.all(), separator=" ")).to_series()


def numbered(series: Sequence[pl.Series]) -> tuple[list[Ints], int]:
    """A number for every id, the same in each series, and how many ids there are."""
    everything = pl.concat([ids.alias("id") for ids in series]).to_frame().with_row_index("row")
    first = everything.select(pl.col("row").first().over("id")).to_series().to_numpy()
    is_first = first == np.arange(len(first), dtype=first.dtype)
    numbers = (np.cumsum(is_first) - 1)[first]
    return np.split(numbers, np.cumsum([len(ids) for ids in series])[:-1]), int(is_first.sum())
