"""Lining up the rows of several models, which come from several files or from one long table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from ...base.arrays import Bools, Ints, rows_by_code
from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import MAX_MODELS
from ...data import known_names as names
from ...data.skipped_rows import SkippedRows
from .ids import id_text, numbered, stacked_ids
from .labels import read_labels
from .model_rows import ModelRows


class Unaligned(InputError):
    """The models were not tested on the same samples."""


def by_model(rows: ModelRows, column_name: str) -> list[ModelRows]:
    """A long table's rows for each model, in the order in which the models first occur."""
    column = rows.table.columns[column_name]
    models = read_labels(column, most=MAX_MODELS, noun="models", real=["null", "Null", "NULL"]).take(rows.positions)
    if (blank := models.codes < 0).any():
        raise InputError(f"{column.place(rows.positions[blank.argmax()])}: the model has no name.")
    order, bounds = rows_by_code(models.codes, len(models.names))
    prefix = f"{column_name} " if column.is_numeric else ""
    each = [
        replace(rows.take(order[start:stop]), name=prefix + name)
        for name, start, stop in zip(models.names, bounds, bounds[1:], strict=False)
    ]
    return sorted(each, key=lambda model: int(model.positions[0]))


def aligned(models: Sequence[ModelRows], *, is_asked_for: bool) -> tuple[list[ModelRows], SkippedRows]:
    """The rows that every model can use, in the first one's order, and those that are left out.

    Unless the user has said that these are models, they must have exactly the same samples.
    """
    if len(models) == 1:
        usable, left_out = models[0].without(models[0].faults())
        return [usable], left_out
    keys, key_count = _keys(models, is_asked_for=is_asked_for)
    faults = [model.faults() for model in models]
    usable_in = np.zeros(key_count, np.int16)
    for own_keys, own_faults in zip(keys, faults, strict=True):
        usable_in[own_keys[~_any_of(own_faults, len(own_keys))]] += 1

    is_listed, rank = np.zeros(key_count, np.bool_), np.zeros(key_count, np.int64)
    for own_keys, own_faults in zip(keys, faults, strict=True):
        is_listed[own_keys[_any_of(own_faults, len(own_keys))]] = True
    rank[keys[0]] = np.arange(len(keys[0]))
    kept, skipped, names_file = [], [], models[0].table is not models[1].table
    for model, own_keys, own_faults in zip(models, keys, faults, strict=True):
        is_shared = usable_in[own_keys] == len(models)
        # A sample is listed where its fault is, and not again for each other model.
        if (unmatched := ~is_shared & ~is_listed[own_keys]).any():
            own_faults["not every model has this sample"] = unmatched
            is_listed[own_keys[unmatched]] = True
        skipped.append(model.without(own_faults, names_file=names_file)[1])
        shared = np.flatnonzero(is_shared)
        if not len(shared):
            raise Unaligned("No sample has a prediction from every model.")
        kept.append(model.take(shared[np.argsort(rank[own_keys[shared]], kind="stable")]))
    for other in kept[1:]:
        _check_same_truth(kept[0], other)
    return kept, SkippedRows.joined(skipped)


def _any_of(faults: dict[str, Bools], rows: int) -> Bools:
    faulty: Bools = np.any([np.zeros(rows, np.bool_), *faults.values()], axis=0)
    return faulty


def _keys(models: Sequence[ModelRows], *, is_asked_for: bool) -> tuple[list[Ints], int]:
    """For each model, the number of each row's sample: by id, else by position. Also how many there are."""
    sizes = [len(model) for model in models]
    ids = _ids(models)
    if ids is not None and not all(each.equals(ids[0]) for each in ids):
        keys, count = numbered(ids)
        if count < sum(sizes):
            for model, own_ids, own_keys in zip(models, ids, keys, strict=True):
                if (repeated := np.bincount(own_keys)[own_keys] > 1).any():
                    row = int(repeated.argmax())
                    place = model.table.places.in_full(model.positions[row])
                    raise Unaligned(f"{place}: the id {quoted(own_ids[row])} is repeated, so it cannot be matched.")
            if count > min(sizes) and not is_asked_for:
                raise Unaligned(f"They have {count:,} different ids, but {min(models, key=len).name} lacks some.")
            return keys, count
        if not is_asked_for:
            raise Unaligned("They have no id in common.")
    if len(set(sizes)) > 1:
        other = next(model for model in models if len(model) != sizes[0])
        raise Unaligned(f"{models[0].name} has {sizes[0]:,} rows and {other.name} {len(other):,}, with no shared ids.")
    return [np.arange(sizes[0])] * len(models), sizes[0]


def _ids(models: Sequence[ModelRows]) -> list[pl.Series] | None:
    """With the fold too where ids repeat, as they do in repeated cross-validation."""
    found = []
    for model in models:
        roles, columns = model.choice.roles, model.table.columns
        counters = [
            name
            for name, column in columns.items()
            if names.mentions(name, names.ID | {"row", "rowid"}) and not column.seems_fractional
            if name not in (roles.truth, roles.predicted, *roles.scores)
            and column.cells.gather(model.positions).is_unique().all()
        ]
        name = roles.id or next(iter(counters), None)
        if name is None:
            return None
        ids = id_text(columns[name]).gather(model.positions)
        if roles.fold is not None and ids.is_duplicated().any():
            ids = stacked_ids([ids, id_text(columns[roles.fold]).gather(model.positions)])
        found.append(ids)
    return found


def _check_same_truth(first: ModelRows, other: ModelRows) -> None:
    differs = other.truth.codes_in(first.truth.names) != first.truth.codes
    fault = "the truth"
    if not differs.any() and first.part is not None and other.part is not None:
        differs, fault = first.part != other.part, "the part"
    if differs.any():
        row = int(differs.argmax())
        one, two = (each.table.places.in_full(each.positions[row]) for each in (first, other))
        raise Unaligned(f"At {two}, {fault} is not the same as at {one}.")
