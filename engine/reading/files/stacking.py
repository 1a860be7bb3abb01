"""Files that are parts of one table: folds, validation and test, or genuine and impostor scores."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.formatting import listed, quoted_list
from ...base.settings import Roles, change, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ..columns.table_with_roles import TableWithRoles
from ..formats.places import Places
from ..formats.table import Table, unique_names
from ..tools.verification import GENUINE, IMPOSTOR, shared_name

_PART_NAMES = {names.TRAIN: "train", names.VALIDATION: "val", names.TEST: "test"}
_SOURCE_FILE = "source file"  # not for users


def short_names(tables: Sequence[Table]) -> list[str]:
    """Without the extensions, where that keeps them apart."""
    full = [table.name for table in tables]
    stems = [_without_extension(name) for name in full]
    return unique_names(stems if len(set(stems)) == len(stems) else full)


def _without_extension(name: str) -> str:
    unpacked = name.removesuffix(".gz")
    return unpacked.removesuffix(PurePath(unpacked).suffix)


def as_folds(tables: Sequence[Table], roles: Roles) -> TableWithRoles:
    with_roles, column = _stacked(tables, short_names(tables), roles)
    return with_roles.replacing(fold=column).noting(tr("a fold in each file"))


def as_parts(tables: Sequence[Table], roles: Roles, *, test_first: bool) -> TableWithRoles:
    parts = parts_by_name(tables)
    if parts is None and len(tables) != 2:
        cause = tr("Validation and test are two files, unless each is named train, val or test.")
        raise InputError(cause, change("files_as"))
    parts = parts or (["test", "val"] if test_first else ["val", "test"])
    with_roles, column = _stacked(tables, parts, roles)
    meaning = listed(
        [tr("{file} is {part}", file=table.name, part=part) for table, part in zip(tables, parts, strict=True)]
    )
    return with_roles.replacing(part=column).noting(meaning)


def parts_by_name(tables: Sequence[Table]) -> list[str] | None:
    """When the names alone say which file is for validation and which for the test."""
    said = [{names.PARTS[word] for word in names.words(table.name) if word in names.PARTS} for table in tables]
    parts = [_PART_NAMES[each.pop()] for each in said if len(each) == 1]
    return parts if len(parts) == len(tables) and {"val", "test"} <= set(parts) else None


def as_genuine_and_impostor(genuine: Table, impostor: Table, roles: Roles) -> TableWithRoles:
    tables = [genuine, impostor]
    if genuine.frame.width == impostor.frame.width == 1 and genuine.columns.keys() != impostor.columns.keys():
        name = shared_name(*genuine.columns, *impostor.columns)
        tables = [replace(table, frame=table.frame.to_series().alias(name).to_frame()) for table in tables]
    with_roles, column = _stacked(tables, [GENUINE, IMPOSTOR], roles)
    numeric = [each for each in with_roles.table.columns.values() if each.is_numeric]
    measured = [each for each in numeric if each.seems_fractional] or numeric
    if len(measured) == 1 and not any(map(names.is_score_name, with_roles.table.columns)):
        with_roles = with_roles.implying(scores=[measured[0].name])
    meaning = tr("{genuine} is genuine and {impostor} impostor", genuine=genuine.name, impostor=impostor.name)
    return with_roles.replacing(truth=column).noting(meaning)


def _stacked(tables: Sequence[Table], labels: Sequence[str], roles: Roles) -> tuple[TableWithRoles, str]:
    """The rows of all the tables, and the name of a new column that holds each row's entry of `labels`."""
    first = tables[0]
    ignored = {name.casefold() for name in roles.ignored}
    spelling = {name.casefold(): name for name in first.columns}
    frames = [first.frame]
    for table in tables[1:]:
        keys = {name.casefold(): name for name in table.columns}
        differing = [(spelling | keys)[key] for key in sorted((spelling.keys() ^ keys.keys()) - ignored)]
        if differing:
            cause = tr(
                "{first} and {second} need the same columns, but only one has {columns}.",
                first=first.name,
                second=table.name,
                columns=quoted_list(differing),
            )
            raise InputError(cause, Phrase("Leave such columns out with {ignore}.", ignore=named("ignored")))
        renames = {name: spelling[key] for key, name in keys.items() if key in spelling and name not in first.columns}
        frames.append(table.frame.rename(renames))
    frame = pl.concat(frames, how="diagonal_relaxed")
    column = unique_names([*frame.columns, _SOURCE_FILE])[-1]
    label_of_row = pl.Series(column, labels).gather(np.arange(len(tables)).repeat([each.height for each in frames]))
    stacked = replace(
        first,
        name=listed([table.name for table in tables], most=3),
        frame=frame.with_columns(label_of_row),
        places=Places.stacked([table.places for table in tables]),
        peculiarities=tuple(dict.fromkeys(each for table in tables for each in table.peculiarities)),
        coded=frozenset().union(*(table.coded for table in tables)),
        is_spaced=any(table.is_spaced for table in tables),
    )
    return TableWithRoles(stacked, roles), column
