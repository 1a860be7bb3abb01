"""Truth as sets of labels. With one to a row it is a class; otherwise one label is evaluated at a time."""

from dataclasses import replace

import polars as pl

from ...base import notices
from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list
from ...base.questions import Alternatives, Answer, Question
from ...base.settings import Changes, Settings
from ...data import known_names as names
from ...data.label_spelling import find_label
from ..columns.class_columns import BARE, OF_LIST, SAYS_SCORE, ClassFinder, scored_names
from ..columns.roles import columns_called, unclear
from ..columns.table_with_roles import TableWithRoles
from .label_sets import (
    LabelSets,
    around_label,
    find_label_sets,
    has_label,
    is_indicator,
    lists_named,
    of_columns,
    one_hot,
)

EVERY_LABEL = "none"  # the value of `Settings.label` that chooses no single label
_TRUE_CLASS, _PREDICTED_CLASS = "true class (one-hot)", "predicted class (one-hot)"
_HAS_LABEL, _GIVEN_LABEL, _ITS_SCORE = "truly has the label", "predicted to have the label", "the label's"


def one_hot_or_one_label(shaped: TableWithRoles, settings: Settings) -> TableWithRoles:
    sets = find_label_sets(shaped)
    if sets is None:
        if settings.label not in (None, EVERY_LABEL):
            raise InputError(f"{shaped.table.name} is not a multi-label file.", "Leave out --label.")
        return shaped
    called = columns_called(shaped.table, shaped.roles.truth or "")
    if not called and shaped.roles.truth not in (None, _TRUE_CLASS, _HAS_LABEL):
        return shaped
    given = called[0] if len(called) == 1 else None
    if given is not None and (own := sets.columns.get(given)) is not None:
        return _with_outputs_of(shaped, sets, own).implying(ignored=sets.columns)
    if settings.label is not None and (index := find_label(settings.label, sets.labels)) is not None:
        return _one_label(shaped, settings, sets, sets.labels[index])
    if given is not None and given not in sets.columns:
        return shaped
    is_spread = None not in sets.columns.values()
    if is_spread and (classes := one_hot(sets, allows_none=settings.label == EVERY_LABEL)) is not None:
        return _with_classes(shaped, sets, classes)
    if settings.label == EVERY_LABEL and not is_spread:
        return shaped
    if settings.label is not None:
        raise InputError(f"There is no label {quoted(settings.label)}, only {_listing(sets)}.", "Change --label.")
    answers, remedy = _answers(settings, sets), "Choose one with --label."
    if not is_spread or one_hot(sets, allows_none=True) is not None:
        meaning = "Leave out the rows with no label" if is_spread else "Each combination is one class"
        answers.append(Answer(meaning, Changes(label=EVERY_LABEL)))
        remedy += f" {meaning}: --label {EVERY_LABEL}."
    cause = f"{shaped.table.name} is a multi-label file, with the labels {_listing(sets)}. One is evaluated at a time."
    raise Question(cause, remedy, answers)


def _listing(sets: LabelSets) -> str:
    return quoted_list(sets.labels, most=12)


def _answers(settings: Settings, sets: LabelSets) -> list[Answer]:
    roles = replace(settings.roles, truth=None, predicted=None, scores=(), ignored=())
    return [Answer(label, Changes(label=label, roles=roles)) for label in sets.labels]


def _outputs(shaped: TableWithRoles, sets: LabelSets) -> list[dict[str, str]]:
    """The sets of other columns that are named after the labels."""
    others = (column for name, column in shaped.table.columns.items() if name not in sets.columns)
    families = ClassFinder(sets.labels).families(each for each in others if each.is_numeric or is_indicator(each))
    return [
        owners
        for (before, after), owners in families.items()
        if (before, after) == BARE or after == OF_LIST or not (names.PREDICTED | SAYS_SCORE).isdisjoint(before + after)
        if not any(name in shaped.from_truth_file for name in owners)
    ]


def _with_classes(shaped: TableWithRoles, sets: LabelSets, classes: pl.Series) -> TableWithRoles:
    columns = shaped.table.columns
    for owners in _outputs(shaped, sets):
        affix = around_label(next(iter(owners)))[0]
        if affix and names.PREDICTED.isdisjoint(affix):
            continue
        said = of_columns({columns[name]: label for name, label in owners.items()})
        is_flags = said and not any(columns[name].is_fractional() or not is_indicator(columns[name]) for name in owners)
        if said and is_flags and (predicted := one_hot(said, allows_none=False)) is not None:
            shaped = shaped.with_columns(predicted.alias(_PREDICTED_CLASS))
            shaped = shaped.implying(predicted=_PREDICTED_CLASS, ignored=owners)
    shaped = shaped.with_columns(classes.alias(_TRUE_CLASS)).replacing(truth=_TRUE_CLASS)
    return shaped.implying(ignored=sets.columns).noting(f"one-hot truth in {quoted_list(sets.columns, most=3)}")


def _as_column(flags: Floats, name: str) -> pl.Series:
    return pl.Series(name, flags, nan_to_null=True).cast(pl.Int8)


def _one_label(shaped: TableWithRoles, settings: Settings, sets: LabelSets, label: str) -> TableWithRoles:
    said = lists_named(shaped, names.PREDICTED) if None in sets.columns.values() else []
    if len(said) == 1:
        flags = has_label(said[0], scored_names(shaped.table), label)
        shaped = shaped.with_columns(_as_column(flags, _GIVEN_LABEL))
        shaped = shaped.implying(predicted=_GIVEN_LABEL, ignored=[member.name for member in said[0]])
    shaped = shaped.with_columns(_as_column(sets.flags(label), _HAS_LABEL)).replacing(truth=_HAS_LABEL)
    shaped = _with_outputs_of(shaped, sets, label).implying(ignored=sets.columns).noting(f"the label {quoted(label)}")
    table = shaped.table.offering(Alternatives("Label", _answers(settings, sets), list(sets.labels).index(label)))
    return replace(shaped, table=table).with_notices(notices.multi_label(label, len(sets.labels)))


def _with_outputs_of(shaped: TableWithRoles, sets: LabelSets, label: str) -> TableWithRoles:
    """Another label's score must never be taken for this one's, nor `p_0` for the score of the class 0."""
    columns, families = shaped.table.columns, _outputs(shaped, sets)
    own = [columns[name] for owners in families for name, each in owners.items() if each == label]
    scores = [column for column in own if column.is_fractional() or not is_indicator(column)]
    scores = [column for column in scores if not names.mentions(column.name, names.LOGIT)] or scores
    if any(name.startswith(_ITS_SCORE) for name in shaped.roles.scores):  # the column that is made below
        shaped = shaped.replacing(scores=tuple(column.name for column in scores))
    if not (shaped.roles.scores or shaped.roles.predicted):
        shaped = shaped.implying(scores=[c.name for c in scores], predicted=[c.name for c in own if is_indicator(c)])
    like_classes = ClassFinder(["0", "1"]).families(column for column in columns.values() if column.seems_fractional)
    if (families or like_classes) and not (shaped.roles.scores or shaped.roles.predicted):
        cause = f"no column is known to score the label {quoted(label)}."
        raise unclear(shaped.table, shaped.roles, cause, "Name it with --score.")
    chosen = [name for given in shaped.roles.scores for name in columns_called(shaped.table, given)]
    if len(chosen) == 1 and any(chosen[0] in owners for owners in like_classes.values()):
        kind = [word for word in names.words(chosen[0]) if word in names.SCORE] or ["score"]
        renamed = columns[chosen[0]].cells.alias(f"{_ITS_SCORE} {' '.join(kind)}")
        shaped = shaped.with_columns(renamed).replacing(scores=(renamed.name,)).noting(f"from {quoted(chosen[0])}")
    return shaped.implying(ignored=[name for owners in families for name in owners])
