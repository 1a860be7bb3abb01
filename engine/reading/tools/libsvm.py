"""LIBSVM's data files, for their labels, and the probabilities that svm-predict writes."""

import re

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.settings import Settings
from ...base.translation import tr
from ..columns.table_with_roles import TableWithRoles
from ..formats.cells import as_number
from ..formats.nested import member_name
from ..formats.places import Places
from ..formats.read_options import ReadOptions
from ..formats.table import Table

_LABEL = r"[+-]?\d[\d.,eE+-]*"
_FEATURE = r"[ \t]+(?:qid|\d+):[\d.eE+-]+"
_START = re.compile(rf"(?:\s|#.*)*+(?:{_LABEL}[ \t]*\n)*+{_LABEL}(?:{_FEATURE})++[ \t]*(?:#|\n|\Z)".encode())
_SNIFFED = 1 << 20


def read_labels(name: str, text: bytes, options: ReadOptions) -> Table | None:
    if text.find(b":", 0, _SNIFFED) < 0 or not _START.match(text):
        return None
    lines = pl.Series([text]).cast(pl.String).str.split("\n").explode().str.strip_chars()
    is_row = (lines != "") & ~lines.str.starts_with("#")
    lines = lines.filter(is_row)
    places = Places.in_file(name, np.flatnonzero(is_row) + 1)
    is_faulty = ~lines.str.contains(rf"^{_LABEL}(?:{_FEATURE})*\s*(?:#.*)?$")
    if is_faulty.any():
        place = places.in_full(is_faulty.arg_true()[0])
        raise InputError(tr("{place}: this is not a whole row of LIBSVM's format.", place=place))
    # Commas part the labels of a multi-label row.
    labels = lines.str.extract(r"^([^\s#]+)").str.replace_all(",", "|", literal=True)
    return Table(name, labels.alias("label").to_frame(), places, (tr("LIBSVM data"),))


def probabilities(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    """Under the header `labels 1 -1`, the first column is the prediction."""
    first, *classes = with_roles.table.frame.get_columns()
    if first.name != "labels" or not with_roles.table.is_spaced or len(classes) < 2:
        return with_roles
    if any(as_number(column.name) is None for column in classes):
        return with_roles
    scores = [each.alias(member_name("probability", each.name)) for each in classes]
    with_roles = with_roles.with_columns(first.alias("predicted"), *scores, without=with_roles.table.columns)
    with_roles = with_roles.implying(predicted="predicted", scores=[score.name for score in scores])
    return with_roles.noting(tr("LIBSVM's predictions"))
