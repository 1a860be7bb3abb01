"""The predictions among Weka's printed output, with the columns that its CSV has."""

import re

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.translation import tr, trn
from ..formats.delimited import read_delimited
from ..formats.places import Places
from ..formats.read_options import ReadOptions
from ..formats.table import Table, frame_of

_LONGEST_PREAMBLE = 1 << 22  # the Explorer prints the model first
# The Explorer of Weka 3.6 has commas in the header, but not in the rows.
_HEADER = re.compile(rb"inst#(?:([,;\t])(?!.*probability d)|,?) *actual\b.*")
_AFTER_ROWS = b"\n===", b"\nTime taken", b"\nCorrectly Classified"
_ON_TRAINING = re.compile(rb"=== Predictions on training [^\n]*\s*\Z")
_LABEL = r"(\?|\d+:.*?)"
_NUMBER = r"\*?(?:[\d.]+(?:[eE]-?\d+)?|NaN|\?)"
_START = rf"^\s*(\d+)\s+{_LABEL}\s+{_LABEL}"
_ATTRIBUTES = r"\s*(?:\((.*)\))?\s*$"
_ROW = rf"{_START}\s+(?:\+\s+)?({_NUMBER}(?:,{_NUMBER})*){_ATTRIBUTES}"
_ROW_UP_TO_3_6 = rf"{_START}\s\s+(?:\+\s+)?({_NUMBER}(?:\s+{_NUMBER})*){_ATTRIBUTES}"


def read(name: str, text: bytes, options: ReadOptions) -> Table | None:
    if text.find(b"inst#", 0, _LONGEST_PREAMBLE) < 0:
        return None
    text = text.replace("\N{NO-BREAK SPACE}".encode(), b" ")  # as copied from a web page
    headers = [header for header in _HEADER.finditer(text) if _starts_line(text, header.start())]
    if not headers:
        return None
    tested = [each for each in headers if not _ON_TRAINING.search(text[max(each.start() - 200, 0) : each.start()])]
    if len(tested) > 1:
        cause = trn(
            "{file} holds the predictions of {count:,} run of Weka. Save each run apart.",
            "{file} holds the predictions of {count:,} runs of Weka. Save each run apart.",
            len(tested),
            file=name,
        )
        raise InputError(cause)
    header = (tested or headers)[0]
    marks = (text.find(mark, header.end()) for mark in _AFTER_ROWS)
    end = min((at + 1 for at in marks if at >= 0), default=None)
    block = text[header.start() : end]
    lines_before = text.count(b"\n", 0, header.start())
    if header[1]:
        table = read_delimited(name, b"\n" * lines_before + block, options, separator=header[1].decode())
    else:
        table = _aligned_rows(name, header[0].decode(), block, lines_before)
    return table if tested else table.with_columns(pl.repeat("train", table.frame.height, eager=True).alias("part"))


def _starts_line(text: bytes, at: int) -> bool:
    return not text[text.rfind(b"\n", 0, at) + 1 : at].strip()


def _aligned_rows(name: str, header: str, block: bytes, lines_before: int) -> Table:
    kind = re.search(r"error,?\s+(probability distribution|distribution|prediction)", header)
    if kind is None:
        raise InputError(
            tr(
                "{file} holds Weka's output for a numeric class, as in regression. rocfold judges classifiers.",
                file=name,
            )
        )
    lines = pl.Series([block]).cast(pl.String).str.split("\n").explode().slice(1)
    is_filled = lines.str.strip_chars() != ""
    lines = lines.filter(is_filled)
    places = Places.in_file(name, np.flatnonzero(is_filled) + lines_before + 2)
    pattern = _ROW_UP_TO_3_6 if kind[1].startswith("probability") else _ROW
    counter, actual, predicted, numbers, attributes = lines.str.extract_groups(pattern).struct.unnest()
    scores = numbers.str.extract_all(r"[^\s,]+")
    sizes = scores.list.len()
    longest = sizes.max()
    width = longest if isinstance(longest, int) else 1
    is_faulty = counter.is_null() | ((sizes != width) & (numbers != "?"))
    if is_faulty.any():
        place = places.in_full(is_faulty.arg_true()[0])
        raise InputError(tr("{place}: this is not a whole row of Weka's predictions.", place=place))
    columns = [counter.alias("inst#"), actual.alias("actual"), predicted.alias("predicted")]
    titles = [kind[1].split()[-1], *[""] * (width - 1)]
    columns += [scores.list.get(index, null_on_oob=True).alias(title) for index, title in enumerate(titles)]
    if named := re.search(r"\((.+)\)", header):
        titles = named[1].split(",")
        cells = attributes.str.splitn(",", len(titles)).struct.unnest()
        columns += [each.alias(title) for each, title in zip(cells, titles, strict=True)]
    return Table(name, frame_of(columns), places, ())
