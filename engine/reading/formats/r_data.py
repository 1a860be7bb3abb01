"""R's .rds and .rda. rdata parses them into inert records; functions and the like among those are passed over."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.formatting import quoted, sentences
from ...base.limits import check_memory, check_table
from ...base.translation import tr
from .nested import member_name
from .read_options import ReadOptions
from .table import DAMAGE_ERRORS, Table, unique_names
from .variables import Variable, Variables, table_of_variables

if TYPE_CHECKING:
    from rdata.parser import RObject, RObjectInfo

_DEEPEST = 4  # lists within lists
_LONE_OBJECT = "values"  # not for users: the name of what an .rds holds
_BYTES_A_BYTE = 4  # of memory, while it is parsed
_BYTES_A_STRING = 400
_STRING_MARKS = b"\0\x04\0\x09", b"\0\0\x80\x09"  # what ASCII and UTF-8 strings start with
_LATIN_1 = 1 << 2  # among a string's flags
_UTF_8 = 1 << 3
# rdata checks a file by asserting, and by whatever fails when it is used.
_PARSING_ERRORS = AssertionError, AttributeError, NameError, RuntimeError, *DAMAGE_ERRORS


def read_r(name: str, data: bytes, options: ReadOptions) -> Table:
    from rdata.parser import DEFAULT_ALTREP_MAP, parse_data

    strings = sum(map(data.count, _STRING_MARKS))
    check_memory(tr("{file} cannot be read.", file=name), _BYTES_A_BYTE * len(data) + _BYTES_A_STRING * strings)
    sequences = dict.fromkeys([b"compact_intseq", b"compact_realseq"], partial(_sequence, name))
    is_workspace = data.startswith(b"RD")
    try:
        extension = ".rda" if is_workspace else ".rds"
        parsed = parse_data(data, altrep_constructor_dict={**DEFAULT_ALTREP_MAP, **sequences}, extension=extension)
        reader = _Reader(name, options.encoding or parsed.extra.encoding or "utf-8")
        if is_workspace:
            groups = list(reader.groups([], dict(_pairs(parsed.object))))
        elif _kind(parsed.object) == "VEC":
            groups = list(reader.groups([], reader.members(parsed.object)))
        else:
            groups = list(reader.groups([], {_LONE_OBJECT: parsed.object}))
    except InputError:
        raise
    except _PARSING_ERRORS as error:
        cause = tr("{file} cannot be read as R data: it is damaged, or holds objects of an unknown kind.", file=name)
        raise InputError(sentences(cause, tr("Save the data frame alone, with saveRDS or write.csv."))) from error
    return table_of_variables(name, groups, reader.unread, "R", options)


def _sequence(name: str, state: RObject) -> tuple[RObjectInfo, Any]:
    """R saves 1:n as three numbers. rdata would write any length out, and drops the end of n:1."""
    length, start, step = state.value
    check_table(name, int(length), 1)
    return replace(state.info), start + step * np.arange(int(length))


def _target(item: RObject) -> RObject:
    return item.referenced_object or item


def _kind(item: RObject) -> str:
    return _target(item).info.type.name


def _pairs(item: RObject | None) -> Iterator[tuple[str, RObject]]:
    """The named members of a pairlist, as the attributes of an object and the objects of a workspace are."""
    while item is not None and _kind(item) == "LIST":
        if item.tag is not None:
            yield _target(item.tag).value.value.decode(errors="backslashreplace"), item.value[0]
        item = item.value[1]


@dataclass
class _Reader:
    name: str
    encoding: str  # of strings that do not state their own
    unread: list[str] = field(default_factory=list)

    def groups(self, path: list[str], members: dict[str, RObject]) -> Iterator[Variables]:
        """The vectors and matrices among `members`, then those of each list or data frame among them."""
        group = Variables("$".join(path))
        inner: list[Variables] = []
        for key, item in members.items():
            if _kind(item) == "VEC" and len(path) < _DEEPEST:
                inner += self.groups([*path, key], self.members(item))
            elif _kind(item) in ("LGL", "INT", "REAL", "STR") and len(item.value) > 1:
                self._add(group, key, item)
        lengths = set(map(len, group.by_name.values()))
        for scores in [each for each in inner if _holds_only_scores(each, lengths)]:
            inner.remove(scores)
            key = scores.title.rpartition("$")[2]
            group.by_name |= {member_name(key, heading): cells for heading, cells in scores.by_name.items()}
        yield group
        yield from inner

    def members(self, item: RObject) -> dict[str, RObject]:
        names = self._attribute(item, "names") or [""] * len(item.value)
        keys = unique_names(key or str(number) for number, key in enumerate(names, 1))
        return dict(zip(keys, item.value, strict=True))

    def _add(self, group: Variables, key: str, item: RObject) -> None:
        check_table(self.name, len(item.value), 1)
        attributes = dict(_pairs(item.attributes))
        shape = self._attribute(item, "dim")
        cells = self._vector(item)
        if len(shape) > 2:
            self.unread.append(tr("{variable} is not rows of numbers or text", variable=quoted(key)))
        elif len(shape) == 2 and shape[1] > 1:
            headings = self._cells(attributes["dimnames"].value[1]) if "dimnames" in attributes else pl.Series()
            group.by_name |= _matrix(key, cells, int(shape[0]), headings.to_list())
        else:
            group.by_name[key] = cells
            if "ordered" in self._attribute(item, "class"):
                self._add_ranks(group, key, item)
            elif "labels" in attributes:  # as haven keeps them from SPSS and Stata
                labels = attributes["labels"]
                group.value_labels[key] = dict(zip(self._cells(labels), self._attribute(labels, "names"), strict=False))

    def _add_ranks(self, group: Variables, key: str, item: RObject) -> None:
        """An ordered factor in words may be a rating, so its order is kept."""
        levels = self._attribute(item, "levels")
        if pl.Series(levels).cast(pl.Float64, strict=False).has_nulls():
            group.by_name[key] = self._cells(item)
            group.value_labels[key] = dict(enumerate(levels, 1))

    def _vector(self, item: RObject) -> pl.Series:
        """With the meaning that its class gives to its numbers."""
        cells = self._cells(item)
        classes = self._attribute(item, "class")
        if "factor" in classes:
            levels = pl.Series(self._attribute(item, "levels"), dtype=pl.String)
            numbers = cells.cast(pl.Int64).replace(0, None)  # as Python's writers give a gap
            return levels.cast(pl.Enum(levels.drop_nulls().unique())).gather((numbers - 1).cast(pl.UInt32))
        if "integer64" in classes:  # whole numbers in the bits of doubles
            return pl.Series(item.value.view(np.int64)).replace(np.iinfo(np.int64).min, None)
        if "Date" in classes:
            return cells.cast(pl.Int32, strict=False).cast(pl.Date)
        if "POSIXct" in classes:
            return (cells * 1000).cast(pl.Int64, strict=False).cast(pl.Datetime("ms"))
        if "haven_labelled_spss" in classes:
            is_missing = cells.is_in(self._attribute(item, "na_values"))
            if bounds := self._attribute(item, "na_range"):
                is_missing |= cells.is_between(*bounds)
            return cells.set(is_missing.fill_null(False), None)
        return cells

    def _cells(self, item: RObject) -> pl.Series:
        if _kind(item) == "STR":
            return pl.Series(list(map(self._text, item.value)), dtype=pl.String)
        if not isinstance(item.value, np.ndarray):
            return pl.Series()
        cells = pl.Series(np.ma.getdata(item.value), nan_to_null=True)
        return cells.scatter(np.flatnonzero(np.ma.getmask(item.value)), None)

    def _text(self, string: RObject) -> str | None:
        if string.value is None:
            return None
        flags = string.info.gp
        encoding = "utf-8" if flags & _UTF_8 else "cp1252" if flags & _LATIN_1 else self.encoding
        return str(string.value, encoding, "backslashreplace")

    def _attribute(self, item: RObject, key: str) -> list[Any]:
        found = dict(_pairs(item.attributes)).get(key)
        return [] if found is None else self._cells(found).to_list()


def _holds_only_scores(group: Variables, lengths: set[int]) -> bool:
    """Such a data frame, as `predict` returns, belongs with the vectors of its length beside it."""
    return bool(group.by_name) and all(
        isinstance(cells, pl.Series) and len(cells) in lengths and cells.dtype.is_float() and (cells % 1 > 0).any()
        for cells in group.by_name.values()
    )


def _matrix(key: str, cells: pl.Series, rows: int, headings: list[str]) -> dict[str, Variable]:
    """R keeps a matrix column by column."""
    if not headings and cells.dtype.is_numeric():
        return {key: cells.to_numpy().reshape((rows, -1), order="F")}
    starts = range(0, len(cells), rows)
    names = [member_name(key, heading) for heading in unique_names(headings) or range(len(starts))]
    return {name: cells.slice(start, rows) for name, start in zip(names, starts, strict=True)}
