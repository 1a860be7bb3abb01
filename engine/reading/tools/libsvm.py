"""LIBSVM's data files, for their labels, and the probabilities that svm-predict writes."""

import re

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.settings import Settings
from ..columns.table_with_roles import TableWithRoles
from ..formats.cells import as_number
from ..formats.nested import member_name
from ..formats.places import Places
from ..formats.read_options import ReadOptions
from ..formats.table import Table

_LABEL, _FEATURE = r"[+-]?\d[\d.,eE+-]*", r"[ \t]+(?:qid|\d+):[\d.eE+-]+"
_START = re.compile(rf"(?:\s|#.*)*+(?:{_LABEL}[ \t]*\n)*+{_LABEL}(?:{_FEATURE})++[ \t]*(?:#|\n|\Z)".encode())
_SNIFFED = 1 << 20


def read_labels(name: str, text: bytes, options: ReadOptions) -> Table | None:
    if text.find(b":", 0, _SNIFFED) < 0 or not _START.match(text):
        return None
    lines = pl.Series([text]).cast(pl.String).str.split("\n").explode().str.strip_chars()
    is_row = (lines != "") & ~lines.str.starts_with("#")
    lines, places = lines.filter(is_row), Places.in_file(name, np.flatnonzero(is_row) + 1)
    if (is_faulty := ~lines.str.contains(rf"^{_LABEL}(?:{_FEATURE})*\s*(?:#.*)?$")).any():
        raise InputError(f"{places.in_full(is_faulty.arg_true()[0])}: this is not a whole row of LIBSVM's format.")
    # Commas part the labels of a multi-label row.
    labels = lines.str.extract(r"^([^\s#]+)").str.replace_all(",", "|", literal=True)
    return Table(name, labels.alias("label").to_frame(), places, ("LIBSVM data",))


def probabilities(shaped: TableWithRoles, settings: Settings) -> TableWithRoles:
    """Under the header `labels 1 -1`, the first column is the prediction."""
    first, *classes = shaped.table.frame.get_columns()
    is_spaced = "spaces" in shaped.table.peculiarities
    if first.name != "labels" or not is_spaced or len(classes) < 2 or any(as_number(c.name) is None for c in classes):
        return shaped
    scores = [each.alias(member_name("probability", each.name)) for each in classes]
    shaped = shaped.with_columns(first.alias("predicted"), *scores, without=shaped.table.columns)
    return shaped.implying(predicted="predicted", scores=[each.name for each in scores]).noting("LIBSVM's predictions")
