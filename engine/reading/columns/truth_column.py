"""Which column holds the truth: by its name, by the prediction's name, or by its contents."""

from dataclasses import replace
from itertools import combinations

from ...base.formatting import quoted, quoted_list
from ...base.questions import MissingColumn
from ...base.settings import Roles
from ...data import known_names as names
from ...data.known_names import mentions
from ...data.label_spelling import tidy_label
from ..formats.cells import MISSING
from ..formats.table import Column, Table
from .class_columns import SAYS_SCORE, ClassFinder, sum_to_whole, top_columns
from .codings import one_to_one
from .roles import column_listing, informative, label_columns, unassigned, unclear

_OUTPUT = names.PREDICTED | SAYS_SCORE
_MOST_COMPARED = 5  # columns tried as one another's second coding


def sampled_labels(column: Column) -> set[str]:
    return {tidy_label(cell) for cell in set(column.sample) if cell.lower() not in MISSING}


def find_truth(table: Table, roles: Roles) -> str:
    rest = informative(unassigned(table, roles))
    given = {roles.predicted, *roles.scores}
    outputs = [column for column in unassigned(table, roles) if mentions(column.name, _OUTPUT)]
    outputs += [column for column in table.columns.values() if column.name in given]
    found = _by_name(table, roles, rest, outputs) or _by_content(rest, outputs)
    if len(found) > 1 and (named := _names_beside_indexes(found)):
        return named.name
    if len(found) > 1:
        cause = f"{quoted_list(column.name for column in found)} could each be the truth."
        raise unclear(table, replace(roles, truth=found[-1].name), cause, "Choose with --truth.")
    if found and found[0].seems_fractional:
        cause = f"{quoted(found[0].name)} holds measurements rather than classes, as in regression."
        raise unclear(table, roles, cause, "If it does hold the classes, name it with --truth.")
    if found:
        return found[0].name
    said = [sampled_labels(column) for column in outputs if not column.seems_fractional]
    candidates = sorted(_label_like(rest, outputs), key=lambda column: sampled_labels(column) in said)
    cause = f"no column is known to hold the truth. {column_listing(table)}"
    remedy = "Name the one with the actual classes with --truth, or their file with --truth-file."
    raise unclear(
        table, replace(roles, truth=candidates[-1].name if candidates else None), cause, remedy, MissingColumn
    )


def _by_name(table: Table, roles: Roles, rest: list[Column], outputs: list[Column]) -> list[Column]:
    strong, weak = (label_columns(table, roles, vocabulary) for vocabulary in (names.TRUTH, names.LABEL))
    predicted = _named_in(outputs, rest, names.PREDICTED)
    for columns in strong, weak:
        whole = [column for column in columns if not column.seems_fractional]
        if known := [column for column in whole if names.is_known_name(column.name)]:
            return known if columns is strong else list(dict.fromkeys(known + predicted))
        if whole and (columns is strong or not predicted):
            # `is_male` may be an input of the model, and so may any other column with the same values.
            alike = [each for each in _label_like(rest, outputs) if sampled_labels(each) == sampled_labels(whole[0])]
            is_settled = columns is strong or _is_scored(whole[0], outputs)
            return whole if is_settled else list(dict.fromkeys(alike + whole))
    measured = [column for column in strong + weak if names.is_known_name(column.name)]
    return (
        predicted or [each for each in _named_in(outputs, rest, _OUTPUT) if not each.seems_fractional] or measured[:1]
    )


def _subject(name: str) -> set[str]:
    return set(names.words(name)) - names.AROUND_CLASS


def _is_scored(column: Column, outputs: list[Column]) -> bool:
    return any(_subject(column.name) == _subject(output.name) for output in outputs)


def _named_in(outputs: list[Column], rest: list[Column], vocabulary: frozenset[str]) -> list[Column]:
    """The column that `Prediction (species)` or `price_pred` predicts."""
    subjects = [_subject(output.name) for output in outputs if mentions(output.name, vocabulary)]
    return [
        column
        for column in rest
        if column not in outputs and (subject := _subject(column.name)) and subject in subjects
        if not names.COUNTER.intersection(subject)
    ]


def _label_like(rest: list[Column], outputs: list[Column]) -> list[Column]:
    """Columns whose values repeat, as classes do and ids do not."""
    return [
        column
        for column in rest
        if column not in outputs and not column.seems_fractional
        if 1 < len(sampled_labels(column)) <= max(2, 3 * len(column.sample) // 4)
    ]


def _by_content(rest: list[Column], outputs: list[Column]) -> list[Column]:
    """For other languages and unknown names."""
    candidates = _label_like(rest, outputs)
    numeric = [column for column in dict.fromkeys(rest + outputs) if column.is_numeric]
    said = [sampled_labels(column) for column in outputs if not column.seems_fractional]
    # Words that come back as predictions or in the names of columns are classes. Numbers could be anything.
    worded = [
        column
        for column in candidates
        if not column.is_numeric and not names.conventional_pair(labels := sampled_labels(column))
        if any(each and 2 * len(each & labels) > len(each) for each in said) or _score_family(column, numeric)
    ]
    if worded:
        return [column for column in worded if not follows_scores(column, numeric)] or worded
    measures = [column for column in rest if column not in outputs + candidates and column.is_numeric]
    if len(candidates) != 1 or not (outputs or measures) or not all(each.seems_fractional for each in measures):
        return []
    labels = sampled_labels(candidates[0])
    if outputs:
        fits = not measures and (
            len(labels) == 2 or any(each <= labels for each in said) or len(outputs) >= len(labels)
        )
    else:
        fits = len(labels) == 2 if len(measures) == 1 else sum_to_whole(measures)
    return candidates if fits else []


def _score_family(column: Column, numeric: list[Column]) -> dict[str, str]:
    """The columns that are named after this one's labels, with those labels."""
    labels = sampled_labels(column)
    families = ClassFinder(labels).families(each for each in numeric if each is not column and each.seems_fractional)
    return next((owners for owners in families.values() if set(owners.values()) == labels), {})


def follows_scores(column: Column, numeric: list[Column]) -> bool:
    """Whether the column always names the class with the top score, as a prediction does."""
    owners = _score_family(column, numeric)
    if len(owners) < 2:
        return False
    rows, tops = top_columns([each for each in numeric if each.name in owners])
    labels = list(owners.values())
    return [tidy_label(cell) for cell in column.text().gather(rows)] == [labels[top] for top in tops]


def _names_beside_indexes(found: list[Column]) -> Column | None:
    """The column of names, when the others hold the same truth as indexes."""
    worded = [column for column in found if not column.is_numeric]
    if len(worded) == 1 and len(found) <= _MOST_COMPARED and all(one_to_one(*pair) for pair in combinations(found, 2)):
        return worded[0]
    return None
