"""Cells that hold lists or objects, typed or written out as text, become a column for each member."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import polars as pl

from ...base.formatting import valid_text
from .cells import MISSING, as_number
from .table import POLARS_ERRORS, Table, frame_of

_MEMBER = re.compile(r"(.*?)\[(.*)\]", re.DOTALL)
# What Python, NumPy and PyTorch print around numbers: [0.1 0.9], tensor([1.], device='cuda:0'), np.float32(0.1).
_OPENING = r"(?:(?:tf\.)?[Tt]ensor|array|(?:np|numpy)\.(?:float|u?int|bool)\w*|c)\("
_CLOSING = r",?\s*(?:dtype|device|grad_fn|requires_grad|shape)=.*"
_WRAPPED = re.compile(rf"\[.*\]|\(.*[,\s].*\)|{_OPENING}.*\)", re.DOTALL)
_BARE_LIST = re.compile(r"(?:-?\d+(?:\.\d*)?(?:e[+-]?\d+)?(?:[,;|]\s*|\s+|$)){2,}+", re.IGNORECASE)
_OBJECTS = re.compile(r"\[*\s*\{.*", re.DOTALL)
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_WORDS = re.compile(rf"\[(?:\s*(?:{_QUOTED}),?)*+\s*\]")
_SAMPLE_CELLS = 40
_MOST_MEMBERS = 20_000


def member_name(name: str, key: object) -> str:
    return f"{name}[{key}]"


def split_member(name: str) -> tuple[str, str] | None:
    """`logits[0]` is the member 0 of logits."""
    match = _MEMBER.fullmatch(name)
    return (match[1], match[2]) if match else None


def flattened(table: Table) -> Table:
    """With only text, whole numbers, and floats that are not all whole."""
    return replace(table, frame=frame_of([each for cells in table.frame for each in _flat(cells)]))


def _flat(cells: pl.Series) -> Iterator[pl.Series]:
    dtype = cells.dtype
    if isinstance(dtype, pl.Array):
        yield from _flat(cells.arr.to_list())
    elif isinstance(dtype, pl.Struct):
        for field in cells.struct.unnest():
            yield from _flat(field.alias(member_name(cells.name, field.name)))
    elif isinstance(dtype, pl.List) and dtype.inner.is_nested():
        if cells.list.len().max() == 1:
            yield from _flat(cells.list.first())
        elif isinstance(dtype.inner, pl.Struct):
            for key in dtype.inner.to_schema():
                yield from _flat(cells.list.eval(pl.element().struct.field(key)).alias(f"{cells.name} {key}"))
        else:  # such as boxes, or a score for each word
            yield _unread(cells)
    elif isinstance(dtype, pl.List):
        yield from (_plain(each) for each in _members(cells))
    elif dtype == pl.String:
        yield from _written_out(cells)
    else:
        yield _plain(cells)


def _plain(cells: pl.Series) -> pl.Series:
    dtype = cells.dtype
    if isinstance(dtype, pl.Decimal):
        return cells.cast(pl.Int128) if dtype.scale == 0 else _plain(cells.cast(pl.Float64))
    if dtype.is_float():
        # Labels are often saved as floats. The first rows spare scores the full test.
        if not any(each and each % 1 > 0 for each in cells.head(_SAMPLE_CELLS)) and _is_whole(cells.drop_nans()):
            return cells.fill_nan(None).cast(pl.Int64)
        return cells if dtype == pl.Float64 else cells.cast(pl.Float32)
    if dtype.is_integer():
        return cells
    with suppress(pl.exceptions.PolarsError):
        return cells.cast(pl.String)
    return _unread(cells)  # pictures and other bytes


def _unread(cells: pl.Series) -> pl.Series:
    return pl.repeat(None, len(cells), dtype=pl.String, eager=True).alias(cells.name)


def _is_whole(numbers: pl.Series) -> bool:
    return bool(((numbers == numbers.floor()) & (numbers.abs() < 1e15)).all())


def side_by_side(lists: Sequence[pl.Series], count: int) -> list[pl.Series]:
    """Two lists of measurements, padded to one length; none unless they are all `count` lists of a file.

    With labels among them, padding would hide that the rows do not match.
    """
    are_measured = (each.dtype.is_float() and not _is_whole(each.drop_nans()) for each in lists)
    if not (len(lists) == count == 2 and all(are_measured)):
        return []
    return [each.extend_constant(None, max(map(len, lists)) - len(each)) for each in lists]


def _members(lists: pl.Series, written: pl.Series | None = None) -> list[pl.Series]:
    """A list of another length than most stays whole, so that it is reported if the column is used."""
    lengths = lists.list.len()
    usual = lengths.drop_nulls().mode().max()
    is_odd = (lengths != usual).fill_null(False)
    if is_odd.any() and written is None:
        written = "[" + lists.cast(pl.List(pl.String)).list.join(", ") + "]"
    if not isinstance(usual, int) or not 0 < usual <= _MOST_MEMBERS or 4 * is_odd.sum() > len(lists):
        return [_unread(lists) if written is None else written.alias(lists.name)]
    members = lists.to_frame().select(
        pl.first().list.get(index, null_on_oob=True).alias(member_name(lists.name, index) if usual > 1 else lists.name)
        for index in range(usual)
    )
    if written is not None and is_odd.any():
        return [written.zip_with(is_odd, each.cast(pl.String)).alias(each.name) for each in members]
    return members.get_columns()


def _written_out(cells: pl.Series) -> Iterator[pl.Series]:
    sample = [cell.strip() for cell in cells.head(5 * _SAMPLE_CELLS).drop_nulls().head(_SAMPLE_CELLS)]
    sample = [cell for cell in sample if cell.lower() not in MISSING]
    if _nearly_all([bool(_OBJECTS.fullmatch(cell)) for cell in sample]):
        yield from _objects(cells)
    elif _nearly_all([bool(_WORDS.fullmatch(cell)) for cell in sample]) and re.search("['\"]", "".join(sample)):
        words = cells.str.extract_all(_QUOTED).list.eval(pl.element().str.slice(1).str.head(-1))
        yield from _members(words, cells)
    elif _nearly_all([_is_list(cell) for cell in sample]) and _holds_numbers(pl.Series(sample)):
        is_missing = cells.str.strip_chars().str.to_lowercase().is_in(list(MISSING))
        for each in _members(_split(cells.set(is_missing.fill_null(False), None)), cells):
            numbers = each.cast(pl.Float64, strict=False)
            is_measured = numbers.null_count() == each.null_count() and not _is_whole(numbers.drop_nans())
            yield numbers if is_measured else each
    else:
        yield cells


def _nearly_all(tests: list[bool]) -> bool:
    return 4 * sum(tests) >= 3 * len(tests) > 0


def _is_list(cell: str) -> bool:
    if _WRAPPED.fullmatch(cell):
        return True
    # Two decimal points, so that it cannot be one number with a thousands mark.
    return cell.count(".") > 1 and bool(_BARE_LIST.fullmatch(cell))


def _split(cells: pl.Series) -> pl.Series:
    bare = cells.str.replace(_CLOSING, "").str.replace_all(_OPENING, "")
    return bare.str.extract_all(r"[^\s,;|\[\]()]+")


def _holds_numbers(sample: pl.Series) -> bool:
    items = [item for cell in _split(sample.head(5)).to_list() for item in cell[:_SAMPLE_CELLS]]
    return _nearly_all([as_number(item) is not None or item.lower() in (*MISSING, "true", "false") for item in items])


def _objects(cells: pl.Series) -> Iterator[pl.Series]:
    """Python's printing differs from JSON only in its quotes, unless the text itself has some."""
    as_json = cells.str.replace_all(r"np\.(?:str_|float\d+|int\d+)\(([^()]*)\)", "$1")
    if not cells.str.contains('"', literal=True).any():
        as_json = as_json.str.replace_all("'", '"', literal=True)
    lines = ('{"cell":' + as_json.fill_null("null") + "}").str.join("\n").cast(pl.Binary).item()
    with suppress(*POLARS_ERRORS):
        parsed = pl.read_ndjson(lines, infer_schema_length=None)
        if parsed.shape == (len(cells), 1) and parsed.dtypes[0].is_nested():
            return _flat(parsed.to_series().alias(cells.name))
    return map(_plain, columns_of_values(cells.name, [_literal(cell) for cell in cells]))


def _literal(cell: str | None) -> Any:
    """JSON, or a value as Python prints it. Anything else stays text."""
    for parse in json.loads, ast.literal_eval:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell.strip()) if cell else None
    return cell


def columns_of_values(name: str, values: Sequence[Any]) -> list[pl.Series]:
    """Python's numbers, text, lists and dicts as flat columns."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {int, float}:
        with suppress(OverflowError, TypeError):  # whole numbers past 64 bits, which are ids
            return [pl.Series(name, values, pl.Float64 if float in kinds else pl.Int64)]
    if kinds == {dict}:
        keys = dict.fromkeys(key for value in values for key in value or ())
        if len(keys) <= _MOST_MEMBERS:
            members = ((member_name(name, key), [(value or {}).get(key) for value in values]) for key in keys)
            return [column for each in members for column in columns_of_values(*each)]
    if kinds == {list}:
        return _columns_of_lists(name, values)
    return [pl.Series(name, [_as_text(value) for value in values], pl.String)]


def _columns_of_lists(name: str, lists: Sequence[list[Any] | None]) -> list[pl.Series]:
    if all(len(each) == 1 for each in lists if each is not None):
        return columns_of_values(name, [each and each[0] for each in lists])
    kinds = {type(item) for each in lists for item in each or ()} - {type(None)}
    if kinds == {dict}:  # [{label: a, score: 1}, …] is label [a, …] and score [1, …]
        keys = dict.fromkeys(key for each in lists for item in each or () for key in item or ())
        by_key = ((key, [each and [(item or {}).get(key) for item in each] for each in lists]) for key in keys)
        return [column for key, values in by_key for column in columns_of_values(f"{name} {key}", values)]
    if float in kinds and kinds <= {int, float}:
        with suppress(OverflowError, TypeError):
            return _members(pl.Series(name, lists, pl.List(pl.Float64)))
    texts = [each and [_as_text(item) for item in each] for each in lists]
    return _members(pl.Series(name, texts, pl.List(pl.String)))


def _as_text(value: Any) -> str | None:
    if value is None:
        return None
    # JSON can spell half of a character, which polars refuses.
    return valid_text(str(value))
