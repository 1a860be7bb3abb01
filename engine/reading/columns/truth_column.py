"""Which column holds the truth: by its name, by the prediction's name, or by its contents."""

from dataclasses import replace
from itertools import combinations

from ...base.formatting import quoted, quoted_list, sentences
from ...base.questions import MissingColumn
from ...base.settings import Roles, named
from ...base.translation import Phrase, tr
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


def most_repeating_values(column: Column) -> int:
    """How many different values its sample can hold, if they repeat as classes do and ids do not."""
    return max(2, 3 * len(column.sample) // 4)


def find_truth(table: Table, roles: Roles) -> str:
    rest = informative(unassigned(table, roles))
    given = {roles.predicted, *roles.scores}
    outputs = [column for column in unassigned(table, roles) if mentions(column.name, _OUTPUT)]
    outputs += [column for column in table.columns.values() if column.name in given]
    found = _by_name(table, roles, rest, outputs) or _by_content(rest, outputs)
    if len(found) > 1:
        if worded := _names_beside_indexes(found):
            return worded.name
        cause = tr("{columns} could each be the truth.", columns=quoted_list(column.name for column in found))
        remedy = Phrase("Choose with {truth}.", truth=named("truth"))
        raise unclear(table, replace(roles, truth=found[-1].name), cause, remedy)
    if found and found[0].seems_fractional:
        cause = tr("{column} holds measurements rather than classes, as in regression.", column=quoted(found[0].name))
        remedy = Phrase("If it does hold the classes, name it with {truth}.", truth=named("truth"))
        raise unclear(table, roles, cause, remedy)
    if found:
        return found[0].name
    said = [sampled_labels(column) for column in outputs if not column.seems_fractional]
    candidates = sorted(_label_like(rest, outputs), key=lambda column: sampled_labels(column) in said)
    likeliest = candidates[-1].name if candidates else None
    cause = sentences(tr("no column is known to hold the truth."), column_listing(table))
    remedy = Phrase(
        "Name the one with the actual classes with {truth}, or their file with {truth_file}.",
        truth=named("truth"),
        truth_file=named("truth_file"),
    )
    raise unclear(table, replace(roles, truth=likeliest), cause, remedy, MissingColumn)


def _by_name(table: Table, roles: Roles, rest: list[Column], outputs: list[Column]) -> list[Column]:
    strong = label_columns(table, roles, names.TRUTH)
    weak = label_columns(table, roles, names.LABEL)
    predicted = _named_in(outputs, rest, names.PREDICTED)
    for columns in strong, weak:
        whole = [column for column in columns if not column.seems_fractional]
        if known := [column for column in whole if names.is_known_name(column.name)]:
            return known if columns is strong else list(dict.fromkeys(known + predicted))
        if whole and (columns is strong or not predicted):
            # `is_male` may be an input of the model, and so may any other column with the same values.
            labels = sampled_labels(whole[0])
            alike = [column for column in _label_like(rest, outputs) if sampled_labels(column) == labels]
            is_settled = columns is strong or _is_scored(whole[0], outputs)
            return whole if is_settled else list(dict.fromkeys(alike + whole))
    if predicted:
        return predicted
    scored = [column for column in _named_in(outputs, rest, _OUTPUT) if not column.seems_fractional]
    measured = [column for column in strong + weak if names.is_known_name(column.name)]
    return scored or measured[:1]


def _subject(name: str) -> set[str]:
    return set(names.words(name)) - names.AROUND_CLASS


def _is_scored(column: Column, outputs: list[Column]) -> bool:
    return any(_subject(column.name) == _subject(output.name) for output in outputs)


def _named_in(outputs: list[Column], rest: list[Column], vocabulary: frozenset[str]) -> list[Column]:
    """The column that `Prediction (species)` or `price_pred` predicts."""
    subjects = [_subject(output.name) for output in outputs if mentions(output.name, vocabulary)]
    subjects = [subject for subject in subjects if subject and names.COUNTER.isdisjoint(subject)]
    return [column for column in rest if column not in outputs and _subject(column.name) in subjects]


def _label_like(rest: list[Column], outputs: list[Column]) -> list[Column]:
    return [
        column
        for column in rest
        if column not in outputs and not column.seems_fractional
        if 1 < len(sampled_labels(column)) <= most_repeating_values(column)
    ]


def _by_content(rest: list[Column], outputs: list[Column]) -> list[Column]:
    """For other languages and unknown names."""
    candidates = _label_like(rest, outputs)
    numeric = [column for column in dict.fromkeys(rest + outputs) if column.is_numeric]
    said = [sampled_labels(column) for column in outputs if not column.seems_fractional]

    def holds_class_names(column: Column) -> bool:
        """Words that come back as predictions or in the names of columns are classes. Numbers could be anything."""
        labels = sampled_labels(column)
        if column.is_numeric or names.conventional_pair(labels):
            return False
        is_predicted = any(2 * len(predictions & labels) > len(predictions) for predictions in said)
        return is_predicted or bool(_score_family(column, numeric))

    worded = [column for column in candidates if holds_class_names(column)]
    if worded:
        return [column for column in worded if not follows_scores(column, numeric)] or worded
    measures = [column for column in rest if column not in outputs + candidates and column.is_numeric]
    if len(candidates) != 1 or not (outputs or measures) or not all(column.seems_fractional for column in measures):
        return []
    labels = sampled_labels(candidates[0])
    if outputs:
        is_predicted = any(predictions <= labels for predictions in said)
        fits = not measures and (len(labels) == 2 or is_predicted or len(outputs) >= len(labels))
    else:
        fits = len(labels) == 2 if len(measures) == 1 else sum_to_whole(measures)
    return candidates if fits else []


def _score_family(column: Column, numeric: list[Column]) -> dict[str, str]:
    """The columns that are named after this one's labels, with those labels."""
    labels = sampled_labels(column)
    measures = (other for other in numeric if other is not column and other.seems_fractional)
    families = ClassFinder(labels).families(measures)
    return next((owners for owners in families.values() if set(owners.values()) == labels), {})


def follows_scores(column: Column, numeric: list[Column]) -> bool:
    """Whether the column always names the class with the top score, as a prediction does."""
    owners = _score_family(column, numeric)
    if len(owners) < 2:
        return False
    rows, tops = top_columns([score for score in numeric if score.name in owners])
    labels = list(owners.values())
    return [tidy_label(cell) for cell in column.text().gather(rows)] == [labels[top] for top in tops]


def _names_beside_indexes(found: list[Column]) -> Column | None:
    """The column of names, when the others hold the same truth as indexes."""
    worded = [column for column in found if not column.is_numeric]
    if len(worded) == 1 and len(found) <= _MOST_COMPARED and all(one_to_one(*pair) for pair in combinations(found, 2)):
        return worded[0]
    return None
