"""Lining up the rows of several models, which come from several files or from one long table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from ...base.arrays import Bools, Ints, rows_by_code
from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import MAX_MODELS
from ...base.translation import tr, trn
from ...data import known_names as names
from ...data.skipped_rows import SkippedRows
from .gaps import with_gaps
from .ids import id_text, numbered, stacked_ids
from .labels import read_labels
from .model_rows import Fault, ModelRows


class Unaligned(InputError):
    """The models were not tested on the same samples."""


def by_model(rows: ModelRows, column_name: str) -> list[ModelRows]:
    """A long table's rows for each model, in the order in which the models first occur."""
    column = rows.table.columns[column_name]
    models = read_labels(column, most=MAX_MODELS, noun="models", real=["null", "Null", "NULL"]).take(rows.positions)
    is_blank = models.codes < 0
    if is_blank.any():
        raise InputError(tr("{place}: the model has no name.", place=column.place(rows.positions[is_blank.argmax()])))
    order, bounds = rows_by_code(models.codes, len(models.names))
    prefix = f"{column_name} " if column.is_numeric else ""
    apart = [
        replace(rows.take(order[start:stop]), name=prefix + name)
        for name, start, stop in zip(models.names, bounds, bounds[1:], strict=False)
    ]
    return sorted(apart, key=lambda model: int(model.positions[0]))


def aligned(models: Sequence[ModelRows], *, is_asked_for: bool) -> tuple[list[ModelRows], SkippedRows]:
    """The samples that some model can use, in the first one's order, and those that are left out.

    Unless the user has said that these are models, they must have exactly the same samples.
    """
    if len(models) == 1:
        usable, left_out = models[0].without(models[0].faults())
        return [usable], left_out
    keys, key_count = _keys(models, is_asked_for=is_asked_for)
    faults = [model.faults() for model in models]
    rows = np.full((len(models), key_count), -1, np.int32)
    is_usable = np.zeros(rows.shape, np.bool_)
    for index, (own_keys, own_faults) in enumerate(zip(keys, faults, strict=True)):
        rows[index, own_keys] = np.arange(len(own_keys))
        is_usable[index, own_keys] = ~_any_of(own_faults, len(own_keys))
    is_kept = is_usable.any(axis=0)

    names_file = models[0].table is not models[1].table
    is_listed = is_kept.copy()
    skipped = []
    for model, own_keys, own_faults, can_use in zip(models, keys, faults, is_usable, strict=True):
        if not can_use.any():
            model.without(own_faults)  # which raises, and names the first fault
        # A sample is listed under the first model that has it, and not again for each other.
        unlisted = [Fault(fault.reason, fault.rows & ~is_listed[own_keys]) for fault in own_faults]
        skipped.append(model.without(unlisted, names_file=names_file)[1])
        is_listed[own_keys] = True
    if is_usable.sum(axis=0).max() == 1:
        raise Unaligned(tr("No sample has a prediction from more than one model."))
    _check_agreement(models, rows, is_usable)
    if (is_usable == is_kept).all():
        samples = keys[0][is_kept[keys[0]]]
        kept = [model.take(own[samples]) for model, own in zip(models, rows, strict=True)]
    else:
        kept = with_gaps(models, rows[:, is_kept], is_usable[:, is_kept])
    return kept, SkippedRows.joined(skipped)


def _check_agreement(models: Sequence[ModelRows], rows: Ints, is_usable: Bools) -> None:
    """Each sample of each model, against the first model that has it."""
    is_checked = np.zeros(rows.shape[1], np.bool_)
    for index, first in enumerate(models):
        is_own = is_usable[index] & ~is_checked
        is_checked |= is_own
        if not is_own.any():
            continue
        for later in range(index + 1, len(models)):
            both = is_own & is_usable[later]
            _check_same_truth(first, rows[index, both], models[later], rows[later, both])


def _any_of(faults: Sequence[Fault], rows: int) -> Bools:
    faulty = np.zeros(rows, np.bool_)
    for fault in faults:
        faulty |= fault.rows
    return faulty


def _keys(models: Sequence[ModelRows], *, is_asked_for: bool) -> tuple[list[Ints], int]:
    """For each model, the number of each row's sample: by id, else by position. Also how many there are."""
    sizes = [len(model) for model in models]
    ids = _ids(models)
    if ids is not None and not all(own_ids.equals(ids[0]) for own_ids in ids):
        keys, count = numbered(ids)
        if count < sum(sizes):
            for model, own_ids, own_keys in zip(models, ids, keys, strict=True):
                _check_ids_differ(model, own_ids, own_keys)
            if count > min(sizes) and not is_asked_for:
                cause = trn(
                    "They have {count:,} id, but {model} lacks it.",
                    "They have {count:,} different ids, but {model} lacks some.",
                    count,
                    model=min(models, key=len).name,
                )
                raise Unaligned(cause)
            return keys, count
        if not is_asked_for:
            raise Unaligned(tr("They have no id in common."))
    if len(set(sizes)) > 1:
        other = next(model for model in models if len(model) != sizes[0])
        cause = trn(
            "{model} has {count:,} row and {other_model} {other_rows:,}, with no shared ids.",
            "{model} has {count:,} rows and {other_model} {other_rows:,}, with no shared ids.",
            sizes[0],
            model=models[0].name,
            other_model=other.name,
            other_rows=len(other),
        )
        raise Unaligned(cause)
    return [np.arange(sizes[0])] * len(models), sizes[0]


def _check_ids_differ(model: ModelRows, ids: pl.Series, keys: Ints) -> None:
    is_repeated = np.bincount(keys)[keys] > 1
    if is_repeated.any():
        row = int(is_repeated.argmax())
        place = model.table.places.in_full(model.positions[row])
        cause = tr("{place}: the id {id} is repeated, so it cannot be matched.", place=place, id=quoted(ids[row]))
        raise Unaligned(cause)


def _ids(models: Sequence[ModelRows]) -> list[pl.Series] | None:
    """With the fold too where ids repeat, as they do in repeated cross-validation."""
    found = []
    for model in models:
        roles = model.choice.roles
        columns = model.table.columns
        counters = [
            name
            for name, column in columns.items()
            if names.mentions(name, names.ID | {"row", "rowid"}) and not column.seems_fractional
            if name not in (roles.truth, *roles.predicted, *roles.scores)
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


def _check_same_truth(first: ModelRows, first_rows: Ints, other: ModelRows, other_rows: Ints) -> None:
    def places(differs: Bools) -> dict[str, str]:
        row = int(differs.argmax())
        return {
            "place": other.table.places.in_full(other.positions[other_rows[row]]),
            "first_place": first.table.places.in_full(first.positions[first_rows[row]]),
        }

    differs = other.truth.codes_in(first.truth.names)[other_rows] != first.truth.codes[first_rows]
    if differs.any():
        raise Unaligned(tr("At {place}, the truth is not the same as at {first_place}.", **places(differs)))
    if first.part is not None and other.part is not None:
        differs = first.part[first_rows] != other.part[other_rows]
        if differs.any():
            raise Unaligned(tr("At {place}, the part is not the same as at {first_place}.", **places(differs)))
