"""A list of labels beside a list of their scores, in another order in each row, as Hugging Face's pipelines give."""

from dataclasses import replace

import numpy as np
import polars as pl

from ...base.settings import Settings
from ...base.translation import tr, trn
from ...data import known_names as names
from ..columns.class_columns import first_rows, lists_among
from ..columns.table_with_roles import TableWithRoles
from ..formats.nested import member_name
from ..formats.table import Column

_TOP_PREDICTION = "top prediction"  # not for users
_TOP_CONFIDENCE = "top confidence"  # not for users


def labels_with_scores(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    lists = lists_among(with_roles.table.columns.values())
    for scores_name, scores in lists.items():
        if len(scores) < 2 or not (names.is_score_name(scores_name) and scores[0].seems_fractional):
            continue
        is_sorted = not (np.diff(first_rows(scores), axis=0) > 0).any()
        for labels_name, labels in lists.items():
            if len(labels) == len(scores) and _holds_ranked_labels(labels_name, labels, is_sorted=is_sorted):
                return _by_class(with_roles, labels, scores_name, scores)
    return with_roles


def _holds_ranked_labels(name: str, members: list[Column], *, is_sorted: bool) -> bool:
    """Not the truth, one-hot or otherwise."""
    if any(member.seems_fractional for member in members) or names.mentions(name, names.TRUTH):
        return False
    rows = list(zip(*(member.head(100).text() for member in members), strict=True))
    if not all(len(set(row)) == len(row) for row in rows if all(row)):
        return False
    if members[0].is_numeric:
        return is_sorted and (len(members) > 2 or not names.means(name, names.LABEL))
    return names.mentions(name, names.LABEL | names.PREDICTED | {"classes"})


def _by_class(with_roles: TableWithRoles, labels: list[Column], name: str, scores: list[Column]) -> TableWithRoles:
    texts = [member.text() for member in labels]
    every_label = pl.concat([text.alias("") for text in texts])
    classes = every_label.unique().sort()
    classes = classes.filter(classes != "")
    used = [member.name for member in labels + scores]
    values = np.array([member.numbers() for member in scores])
    if len(classes) != len(scores):
        # Only the best few classes have scores, which gives no curve.
        best = np.nan_to_num(values, nan=-np.inf).argmax(axis=0)
        predicted = every_label.gather(best * len(best) + np.arange(len(best))).alias(_TOP_PREDICTION)
        confidence = pl.Series(_TOP_CONFIDENCE, values.max(axis=0))
        peculiarity = trn("the best of {count:,} ranked label", "the best of {count:,} ranked labels", len(scores))
        with_roles = with_roles.with_columns(predicted, confidence, without=used).noting(peculiarity)
        return with_roles.implying(predicted=_TOP_PREDICTION, scores=[_TOP_CONFIDENCE])
    # The last row of the matrix takes the scores that have no label.
    kinds = pl.Enum([*classes, ""])
    matrix = np.full((len(classes) + 1, values.shape[1]), np.nan, values.dtype)
    np.put_along_axis(matrix, np.array([each.cast(kinds).to_physical() for each in texts], np.intp), values, axis=0)
    by_class = [pl.Series(member_name(name, label), row) for label, row in zip(classes, matrix, strict=False)]
    unordered = frozenset(column.name for column in by_class)
    table = replace(with_roles.table.with_columns(*by_class, without=used), unordered=unordered)
    return replace(with_roles, table=table).noting(tr("scores matched to the labels listed beside them"))
