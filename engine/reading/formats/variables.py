"""Files of named vectors and matrices, as NumPy, MATLAB and R save. Those of one length make a table."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...base.errors import InputError
from ...base.formatting import sentences
from ...base.translation import tr
from .nested import member_name, side_by_side
from .places import Places
from .read_options import ReadOptions
from .table import Table, ValueLabels, frame_of, other_length

Array = NDArray[Any]
Variable = Array | pl.Series  # with one dimension or two


@dataclass(eq=False)
class Variables:
    """Those that stand together: at the top of a file, or in one struct, list or data frame."""

    title: str = ""  # none at the top
    by_name: dict[str, Variable] = field(default_factory=dict)
    value_labels: dict[str, ValueLabels] = field(default_factory=dict)


@dataclass(frozen=True)
class _Candidate:
    among: Variables
    keys: list[str]


def table_of_variables(
    name: str, groups: list[Variables], unread: list[str], format_title: str, options: ReadOptions
) -> Table:
    """`unread` says what else the file holds, and why it cannot be used."""
    groups = [group for group in groups if group.by_name]
    if not groups:
        cause = tr("{file} holds no table, vector or matrix that can be read.", file=name)
        raise InputError(sentences(cause, *(tr("{statement}.", statement=each) for each in unread[:1])))
    if len(groups) == 1 and len(groups[0].by_name) == 2:
        vectors = [_series(key, each) for key, each in groups[0].by_name.items() if len(each.shape) == 1]
        if measured := side_by_side(vectors, 2):
            return Table(name, frame_of(measured), Places.counted(name, len(measured[0])), (format_title,))
    candidates = {title: each for group in groups for title, each in _candidates(group).items()}

    def only_understood() -> str | None:
        understood = [title for title, each in candidates.items() if sum(map(options.is_known_name, each.keys)) >= 2]
        return understood[0] if len(understood) == 1 and len(groups) > 1 else None

    choice = options.choose_sheet(name, list(candidates), only_understood)
    table = _table(name, candidates[choice.chosen], options)
    return replace(table, unread=(*unread, *table.unread)).noting(format_title).offering(choice)


def _candidates(group: Variables) -> dict[str, _Candidate]:
    variables = group.by_name
    by_length: defaultdict[int, list[str]] = defaultdict(list)
    for key, variable in variables.items():
        by_length[len(variable)].append(key)
    longest = max(by_length)
    widths = {each.shape[-1] for each in variables.values() if len(each.shape) == 2} - {longest}
    # A lone short array is no table of its own: it holds class names, or a figure for each epoch.
    sets = [keys for length, keys in by_length.items() if (len(keys) > 1 or length == longest) and length not in widths]
    if group.title and len(sets) == 1:
        return {group.title: _Candidate(group, sets[0])}
    prefix = f"{group.title}: " if group.title else ""
    return {prefix + "+".join(keys): _Candidate(group, keys) for keys in sets}


def _table(name: str, candidate: _Candidate, options: ReadOptions) -> Table:
    variables = candidate.among.by_name
    others = {key: each for key, each in variables.items() if key not in candidate.keys}
    headings = _headings(others, options)
    frame = frame_of([column for key in candidate.keys for column in columns_of(key, variables[key], headings)])
    unread = (other_length(key, len(each), frame.height) for key, each in others.items() if len(each) not in headings)
    return Table(
        name,
        frame,
        Places.counted(name, frame.height),
        (),
        unread=tuple(unread),
        coded=frozenset(cells.name for cells in frame if cells.dtype == pl.Enum),
        value_labels=candidate.among.value_labels,
    )


def _headings(variables: dict[str, Variable], options: ReadOptions) -> dict[int, list[str]]:
    """By width, the names for a matrix's columns: those in the only list of that length."""
    lists: defaultdict[int, list[list[str]]] = defaultdict(list)
    for key, variable in variables.items():
        if len(variable.shape) == 1:
            cells = _series(key, variable)
            is_names = cells.dtype in (pl.String, pl.Enum) or (cells.dtype.is_integer() and options.is_known_name(key))
            if is_names and cells.is_unique().all():
                lists[len(cells)].append(cells.cast(pl.String).to_list())
    return {width: each[0] for width, each in lists.items() if len(each) == 1}


def columns_of(name: str, variable: Variable, headings: dict[int, list[str]]) -> list[pl.Series]:
    if isinstance(variable, pl.Series):
        return [variable.alias(name)]
    if variable.dtype.names:
        return [column for key in variable.dtype.names for column in columns_of(key, variable[key], headings)]
    if variable.ndim == 1:
        return [_series(name, variable)]
    keys = headings.get(variable.shape[1]) or range(variable.shape[1])
    return [
        column
        for key, values in zip(keys, variable.swapaxes(0, 1), strict=True)
        for column in columns_of(member_name(name, key), values, {})
    ]


def _series(name: str, values: Variable) -> pl.Series:
    if isinstance(values, pl.Series):
        return values.alias(name)
    if values.dtype.kind == "S":
        values = np.strings.decode(values, "utf-8", "backslashreplace")
    elif values.dtype.kind == "f":
        values = values.astype(np.float32 if values.itemsize <= 4 else np.float64, copy=False)
    return pl.Series(name, np.require(values, values.dtype.newbyteorder("="), ["C", "A"]))
