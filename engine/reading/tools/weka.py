"""Weka's predictions: `2:name` labels, a starred distribution, and `inst#` restarting at each fold."""

import re
from collections import Counter
from itertools import dropwhile, takewhile

import polars as pl

from ...base import notices
from ...base.settings import Settings
from ...base.translation import tr
from ...data.label_spelling import spelling_key, tidy_label
from ..columns.table_with_roles import TableWithRoles
from ..formats.nested import member_name
from ..formats.table import Column

_LABEL = re.compile(r"\s*([1-9]\d{0,5}):(.*)")
_CONFIDENCE = "prediction confidence"  # not for users
_MARGIN = "prediction margin"  # not for users
_FOLD = "fold from inst#"  # not for users


def printed_predictions(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    columns = {title.lower(): column for title, column in with_roles.table.columns.items()}
    if not {"actual", "predicted"} <= columns.keys() or not any(map(_LABEL.fullmatch, columns["predicted"].sample)):
        return with_roles
    cells = [cell for title in ("actual", "predicted") for cell in columns[title].distinct()]
    indexed = {cell: (int(match[1]), _unquoted(match[2])) for cell in cells if (match := _LABEL.fullmatch(cell))}
    # A missing class is printed as 1:?.
    indexed = {cell: label for cell, label in indexed.items() if label[1] != "?"}
    if "inst#" not in columns and len(set(indexed.values())) > len(dict(indexed.values())):
        return with_roles  # times of day, for one
    distribution = _distribution(columns)
    classes = _class_names(dict(indexed.values()), len(distribution))
    new_name = {cell: classes[index] for cell, (index, _) in indexed.items()}
    added = [
        columns[title].text().replace_strict(new_name, default=None, return_dtype=pl.String)
        for title in ("actual", "predicted")
    ]
    scores = [
        column.text().str.strip_chars("* ").alias(member_name("distribution", classes[index]))
        for index, column in enumerate(distribution, 1)
    ]
    if not scores and "prediction" in columns:
        distribution = [columns["prediction"]]
        scores = [columns["prediction"].cells.alias(_CONFIDENCE)]
        given = tuple(_CONFIDENCE if name == "prediction" else name for name in with_roles.roles.scores)
        with_roles = with_roles.replacing(scores=given)
    with_roles = with_roles.with_columns(*added, *scores, without=[each.name for each in distribution])
    with_roles = with_roles.noting(tr("Weka's predictions"))
    if "inst#" in columns and (folds := _folds(columns["inst#"])) is not None:
        with_roles = with_roles.with_columns(folds).implying(fold=folds.name)
    return with_roles.implying(truth=added[0].name, predicted=added[1].name, scores=[each.name for each in scores])


def _distribution(columns: dict[str, Column]) -> list[Column]:
    """Only the first of its columns has a name."""
    found = list(dropwhile(lambda column: column.name.lower() != "distribution", columns.values()))
    return found[:1] + list(
        takewhile(lambda each: re.fullmatch(r"column \d+", each.name) and any(each.sample), found[1:])
    )


def _unquoted(label: str) -> str:
    """The actual class is quoted where ARFF would quote it, and the predicted one is not."""
    label = label.strip()
    return tidy_label(re.sub(r"\\(.)", r"\1", label[1:].removesuffix("'")) if label.startswith("'") else label)


def _class_names(seen: dict[int, str], count: int) -> dict[int, str]:
    """Names that were cut short may be alike, and then keep their number."""
    uses = Counter(map(spelling_key, seen.values()))
    distinct = {index: name if uses[spelling_key(name)] == 1 else f"{index}:{name}" for index, name in seen.items()}
    return {index: f"unseen class {index}" for index in range(1, count + 1)} | distinct  # not for users


def _folds(counter: Column) -> pl.Series | None:
    numbers = pl.Series(counter.numbers())
    restarts = (numbers.diff() <= 0).fill_null(False)
    return (restarts.cum_sum() + 1).alias(_FOLD) if restarts.any() else None


def saved_errors(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    """As saved from Visualize classifier errors: the margin, `predicted X` and `X`, among the attributes."""
    columns = with_roles.table.columns
    titles = [title.strip("'") for title in columns]
    at = titles.index(_MARGIN) if _MARGIN in titles else len(titles)
    if at + 2 >= len(titles) or not titles[at + 1].startswith("predicted"):
        return with_roles
    margin, predicted, truth = list(columns)[at : at + 3]
    with_roles = with_roles.implying(truth=truth, predicted=predicted).noting(tr("Weka's classifier errors"))
    if len({*columns[truth].distinct(), *columns[predicted].distinct()} - {"", "?"}) == 2:
        # The margin is then p − (1 − p) for the true class, so its size gives the larger probability.
        confidence = pl.Series(_CONFIDENCE, (1 + abs(columns[margin].numbers())) / 2)
        with_roles = with_roles.with_columns(confidence).implying(scores=[_CONFIDENCE])
    elif not with_roles.roles.scores:
        with_roles = with_roles.with_notices(notices.margin_unused(margin))
    return with_roles.implying(
        ignored=[name for name, column in with_roles.table.columns.items() if column.seems_fractional]
    )
