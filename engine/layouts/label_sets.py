"""Truth as a column of 0 and 1 for each class, or as a list of labels. One to a row is a class; more is multi-label."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from .. import notices
from ..alternatives import Alternatives
from ..arrays import Floats
from ..display import quoted, quoted_list
from ..errors import InputError, Question
from ..limits import MAX_CLASSES
from ..predictions import names
from ..predictions.class_columns import BARE, OF_LIST, SAYS_SCORE, ClassFinder, lists_among, scored_names
from ..predictions.roles import columns_called, unclear
from ..predictions.spelling import find_label, in_natural_order, tidy_label
from ..settings import Changes, Settings
from ..tables.cells import MISSING
from ..tables.nested import split_member
from ..tables.table import Column
from .shaped import Shaped

EVERY_LABEL = "none"  # the value of `Settings.label` that chooses no single label
_TRUTH_WORDS = names.TRUTH | names.LABEL
_FLAGS = {**dict.fromkeys(names.YES, 1.0), **dict.fromkeys(names.NO, 0.0)}
_TRUE_CLASS, _PREDICTED_CLASS = "true class (one-hot)", "predicted class (one-hot)"
_HAS_LABEL, _GIVEN_LABEL = "truly has the label", "predicted to have the label"


@dataclass(frozen=True)
class _Sets:
    """Which labels each row has."""

    labels: Sequence[str]
    flags: Callable[[str], Floats]  # 1, 0, or NaN where it is not known
    columns: dict[str, str | None]  # those that say so, each with its label if it is for one


def indicators_or_lists(shaped: Shaped, settings: Settings) -> Shaped:
    sets = _listed(shaped, _plain_truth(shaped)) or _indicators(shaped)
    if sets is None:
        if settings.label not in (None, EVERY_LABEL):
            raise InputError(f"{shaped.table.name} is not a multi-label file.", "Leave out --label.")
        return shaped
    given = next(iter(columns_called(shaped.table, shaped.roles.truth or "")), None)
    if given is not None and (own := sets.columns.get(given)) is not None:
        return _with_outputs_of(shaped, sets, own).implying(ignored=sets.columns)
    if settings.label is not None and (index := find_label(settings.label, sets.labels)) is not None:
        return _one_label(shaped, settings, sets, sets.labels[index])
    if given is not None and given not in sets.columns:
        return shaped
    is_spread = None not in sets.columns.values()
    if is_spread and (classes := _one_hot(sets, allows_none=settings.label == EVERY_LABEL)) is not None:
        return _with_classes(shaped, sets, classes)
    if settings.label == EVERY_LABEL and not is_spread:
        return shaped
    if settings.label is not None:
        raise InputError(f"There is no label {quoted(settings.label)}, only {_listing(sets)}.", "Change --label.")
    answers, remedy = _answers(settings, sets), "Choose one with --label."
    if not is_spread or _one_hot(sets, allows_none=True) is not None:
        meaning = "Leave out the rows with no label" if is_spread else "Each combination is one class"
        answers[meaning] = {"label": EVERY_LABEL}
        remedy += f" {meaning}: --label {EVERY_LABEL}."
    cause = f"{shaped.table.name} is a multi-label file, with the labels {_listing(sets)}. One is evaluated at a time."
    raise Question(cause, remedy, answers)


def _listing(sets: _Sets) -> str:
    return quoted_list(sets.labels, most=12)


def _answers(settings: Settings, sets: _Sets) -> dict[str, Changes]:
    roles = replace(settings.roles, truth=None, predicted=None, scores=(), ignored=())
    return {label: {"label": label, "roles": roles} for label in sets.labels}


def _plain_truth(shaped: Shaped) -> list[Column]:
    """The column, or the list, that is named as the truth and nothing more."""
    columns = shaped.table.columns
    if given := columns_called(shaped.table, shaped.roles.truth or ""):
        return [columns[name] for name in given]
    found = _lists_named(shaped, names.TRUTH) or _lists_named(shaped, names.LABEL)
    return next((each for each in found if not names.mentions(each[0].name, names.PREDICTED)), [])


def _lists_named(shaped: Shaped, vocabulary: frozenset[str]) -> list[list[Column]]:
    """Columns of labels, each alone or with the other members of its list."""
    whole = [column for column in shaped.table.columns.values() if not column.seems_fractional]
    named = {column.name: [column] for column in whole} | lists_among(whole)
    return [
        members
        for name, members in named.items()
        if names.mentions(name, vocabulary) and names.means(name, vocabulary | names.LABEL)
    ]


def _is_indicator(column: Column) -> bool:
    if column.seems_fractional or not column.sample:
        return False
    return all(tidy_label(cell).lower() in _FLAGS or cell.lower() in MISSING for cell in set(column.sample))


def _flags(column: Column) -> Floats:
    cells = [tidy_label(cell).lower() for cell in column.distinct()]
    for code, cell in enumerate(cells):
        if cell not in _FLAGS and cell not in MISSING:
            raise InputError(f"{column.place(int((column.codes() == code).argmax()))}: {quoted(cell)} is not 0 or 1.")
    flags: Floats = np.array([_FLAGS.get(cell, np.nan) for cell in cells], np.float32)[column.codes()]
    return flags


def _of_columns(labelled: dict[Column, str]) -> _Sets | None:
    by_label = {label: column for column, label in labelled.items()}
    if len(by_label) < max(len(labelled), 2):
        return None
    columns: dict[str, str | None] = {column.name: label for column, label in labelled.items()}
    return _Sets(list(by_label), lambda label: _flags(by_label[label]), columns)


def _indicators(shaped: Shaped) -> _Sets | None:
    """Named as in `true_cat` and `label[0]`, or as `cat` beside `p_cat`."""
    columns, plain = shaped.table.columns, _plain_truth(shaped)
    if len(plain) == 1 and names.means(shaped.from_truth_file.get(plain[0].name, plain[0].name), _TRUTH_WORDS):
        return None
    families: defaultdict[tuple[str, ...], dict[Column, str]] = defaultdict(dict)
    for name in shaped.from_truth_file or columns:
        if _is_indicator(columns[name]):
            affix, label = _around_label(shaped.from_truth_file.get(name, name))
            families[affix][columns[name]] = label
    scored = scored_names(shaped.table.with_columns(without=[c.name for each in families.values() for c in each]))
    for affix, family in families.items():
        is_named = affix != ("is",) and not _TRUTH_WORDS.isdisjoint(affix)
        if names.PREDICTED.isdisjoint(affix) and not (is_named or (affix and shaped.from_truth_file)):
            same_in_both = {original for name, original in shaped.from_truth_file.items() if name != original}
            family = {column: label for column, label in family.items() if label in scored | same_in_both}
        if (names.PREDICTED | SAYS_SCORE).isdisjoint(affix) and (sets := _of_columns(family)):
            return sets
    return None


def _around_label(name: str) -> tuple[tuple[str, ...], str]:
    """The known words at either end of a name, and the label between them."""
    if member := split_member(name):
        return names.words(member[0]), tidy_label(member[1])
    words, around = names.located_words(name), _TRUTH_WORDS | names.PREDICTED | SAYS_SCORE
    inner = [word for word in words if word.text not in around] or words[-1:]
    if not inner:
        return (), name
    outer = tuple(word.text for word in words if not inner[0].start <= word.start <= inner[-1].start)
    return outer, tidy_label(name[inner[0].start : inner[-1].stop] if outer else name)


def _listed(shaped: Shaped, members: list[Column]) -> _Sets | None:
    """Cells such as `[cat, dog]`, `cat|dog` or, when each word has a score column, `cat dog`."""
    if not members or members[0].seems_fractional or (len(members) > 1 and all(map(_is_indicator, members))):
        return None
    column = _joined(members)
    if len(cells := column.distinct()) > 20 * MAX_CLASSES or not cells.str.contains(r"[\[|;, ]").any():
        return None
    scored = scored_names(shaped.table)
    parts = [_parts(cell, scored) for cell in cells]
    uses = Counter(label for each in parts for label in each)
    compounds = [each for each in parts if len(each) > 1]
    is_bracketed = len(members) > 1 or all(
        re.fullmatch(r"\[.*\]", cell) for cell, each in zip(cells, parts, strict=True) if len(each) > 1
    )
    are_labels = all(uses[label] > 1 or label in scored for each in compounds for label in each)
    stand_alone = not scored.isdisjoint(uses) or any(len(each) == 1 and uses[each[0]] > 1 for each in parts)
    if not compounds or not ((is_bracketed and max(uses.values()) > 1) or (are_labels and stand_alone)):
        return None
    return _Sets(
        in_natural_order(uses), lambda label: _has(column, scored, label), {each.name: None for each in members}
    )


def _joined(members: list[Column]) -> Column:
    """A list's members as one cell again. A list of unusual length is whole in each of them."""
    if len(members) == 1:
        return members[0]
    texts = [member.text().alias(str(index)) for index, member in enumerate(members)]
    joined = pl.DataFrame(texts).select("[" + pl.concat_str(pl.all(), separator=", ") + "]").to_series()
    return Column(texts[0].zip_with(texts[0].str.starts_with("["), joined).alias(members[0].name), members[0].places)


def _parts(cell: str, scored: set[str]) -> list[str]:
    if tidy_label(cell) in scored:
        return [tidy_label(cell)]
    parts = [part for each in re.split(r"[|;,]", cell.strip().strip("[]")) if (part := tidy_label(each.strip(" '\"")))]
    if len(parts) == 1 and (cell.startswith("[") or scored.issuperset(cell.split())) and parts[0] not in scored:
        words = parts[0].split()
        parts = words if all(word in scored or word.isdecimal() for word in words) else parts
    return [part for part in parts if part.lower() not in MISSING]


def _has(column: Column, scored: set[str], label: str) -> Floats:
    """An empty cell has no labels, and `NA` is unknown."""
    flags = [
        np.nan if cell.strip().lower() in MISSING - {""} else label in _parts(cell, scored)
        for cell in column.distinct()
    ]
    has: Floats = np.array(flags, np.float32)[column.codes()]
    return has


def _one_hot(sets: _Sets, *, allows_none: bool) -> pl.Series | None:
    """Each row's class, unless a row has several."""
    count: Floats = np.zeros(1, np.float32)
    index: Floats = np.zeros(1, np.float32)
    for number, label in enumerate(sets.labels):
        flags = sets.flags(label)
        count, index = count + flags, index + number * flags
    if (count > 1).any() or ((count == 0).any() and not allows_none):
        return None
    return pl.Series(sets.labels).gather(
        pl.Series(np.where(count == 1, index, np.nan), nan_to_null=True).cast(pl.UInt32)
    )


def _outputs(shaped: Shaped, sets: _Sets) -> list[dict[str, str]]:
    """The sets of other columns that are named after the labels."""
    others = (column for name, column in shaped.table.columns.items() if name not in sets.columns)
    families = ClassFinder(sets.labels).families(each for each in others if each.is_numeric or _is_indicator(each))
    return [
        owners
        for (before, after), owners in families.items()
        if (before, after) == BARE or after == OF_LIST or not (names.PREDICTED | SAYS_SCORE).isdisjoint(before + after)
        if not any(name in shaped.from_truth_file for name in owners)
    ]


def _with_classes(shaped: Shaped, sets: _Sets, classes: pl.Series) -> Shaped:
    columns = shaped.table.columns
    for owners in _outputs(shaped, sets):
        said = _of_columns({columns[name]: label for name, label in owners.items()})
        is_flags = said and not any(
            columns[name].is_fractional() or not _is_indicator(columns[name]) for name in owners
        )
        if said and is_flags and (predicted := _one_hot(said, allows_none=False)) is not None:
            shaped = shaped.with_columns(predicted.alias(_PREDICTED_CLASS))
            shaped = shaped.implying(predicted=_PREDICTED_CLASS, ignored=owners)
    shaped = shaped.with_columns(classes.alias(_TRUE_CLASS)).replacing(truth=_TRUE_CLASS)
    return shaped.implying(ignored=sets.columns).noting(f"one-hot truth in {quoted_list(sets.columns, most=3)}")


def _as_column(flags: Floats, name: str) -> pl.Series:
    return pl.Series(name, flags, nan_to_null=True).cast(pl.Int8)


def _one_label(shaped: Shaped, settings: Settings, sets: _Sets, label: str) -> Shaped:
    said = _lists_named(shaped, names.PREDICTED) if None in sets.columns.values() else []
    if len(said) == 1:
        flags = _has(_joined(said[0]), scored_names(shaped.table), label)
        shaped = shaped.with_columns(_as_column(flags, _GIVEN_LABEL))
        shaped = shaped.implying(predicted=_GIVEN_LABEL, ignored=[member.name for member in said[0]])
    shaped = shaped.with_columns(_as_column(sets.flags(label), _HAS_LABEL)).replacing(truth=_HAS_LABEL)
    shaped = _with_outputs_of(shaped, sets, label).implying(ignored=sets.columns).noting(f"the label {quoted(label)}")
    table = shaped.table.offering(Alternatives("Label", _answers(settings, sets), label))
    return replace(shaped, table=table).with_notices(notices.one_of_labels(label, len(sets.labels)))


def _with_outputs_of(shaped: Shaped, sets: _Sets, label: str) -> Shaped:
    """Another label's score must never be taken for this one's, nor `p_0` for the score of the class 0."""
    columns, families = shaped.table.columns, _outputs(shaped, sets)
    own = [columns[name] for owners in families for name, each in owners.items() if each == label]
    scores = [column for column in own if column.is_fractional() or not _is_indicator(column)]
    scores = [column for column in scores if not names.mentions(column.name, names.LOGIT)] or scores
    if not (shaped.roles.scores or shaped.roles.predicted):
        shaped = shaped.implying(scores=[c.name for c in scores], predicted=[c.name for c in own if _is_indicator(c)])
    like_classes = ClassFinder(["0", "1"]).families(column for column in columns.values() if column.seems_fractional)
    if (families or like_classes) and not (shaped.roles.scores or shaped.roles.predicted):
        cause = f"no column is known to score the label {quoted(label)}."
        raise unclear(shaped.table, shaped.roles, cause, "Name it with --score.")
    chosen = [name for given in shaped.roles.scores for name in columns_called(shaped.table, given)]
    if len(chosen) == 1 and any(chosen[0] in owners for owners in like_classes.values()):
        kind = [word for word in names.words(chosen[0]) if word in names.SCORE] or ["score"]
        renamed = columns[chosen[0]].cells.alias(f"the label's {' '.join(kind)}")
        shaped = shaped.with_columns(renamed).replacing(scores=(renamed.name,)).noting(f"from {quoted(chosen[0])}")
    return shaped.implying(ignored=[name for owners in families for name in owners])
