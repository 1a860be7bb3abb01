"""Which columns hold scores, and for which classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...base.formatting import quoted, quoted_list
from ...base.settings import Roles, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ..formats.nested import split_member
from ..formats.table import Column, Table
from .class_columns import (
    BARE,
    OF_LIST,
    SAYS_SCORE,
    ClassFinder,
    Pattern,
    first_rows,
    has_other_words,
    lists_among,
    readings,
    sum_to_whole,
    top_columns,
)
from .codings import classes_question
from .labels import Labels
from .roles import in_file, informative, unassigned, unclear

_ROWS_THAT_SHOW_SORTING = 10


@dataclass(frozen=True)
class ScoreColumns:
    """One model's columns, each with the class that it scores. A lone column may name no class."""

    owners: dict[str, str | None]
    by_position: bool = False


def find_scores(table: Table, roles: Roles, classes: Sequence[str], predicted: Labels | None) -> list[ScoreColumns]:
    """One entry for each model; none when no column is known to be a score."""
    chosen = bool(roles.scores)
    if chosen:
        columns = [table.columns[name] for name in roles.scores]
    else:
        columns = [column for column in informative(unassigned(table, roles)) if _may_be_score(column)]
        _refuse_sorted_lists(table, roles, columns)
        columns = _without_logits_behind_probabilities(columns)

    families = _named_after_classes(columns, classes, chosen=chosen)
    if len(families) == 1 and not (chosen and len(families[0].owners) < len(columns)):
        return families
    whole = [family for family in families if len(family.owners) > 1]
    unnamed = [] if whole else _unnamed_set(columns, len(classes), chosen=chosen)
    if unnamed:
        _ask_for_order_of_names(table, unnamed, classes)
        return [_in_order(unnamed, classes, predicted)]
    if chosen:
        owners = {name: owner for family in families for name, owner in family.owners.items()}
        alone = [name for name in roles.scores if not any(name in family.owners for family in whole)]
        return whole + [ScoreColumns({name: owners.get(name)}) for name in alone]

    found = [name for family in families for name in family.owners]
    found += [column.name for column in columns if _is_named_as_score(column) and column.name not in found]
    plain = [name for name in found if names.is_known_name(name)]
    if len(plain) == 1 and not families:
        found = plain
    if len(found) > 1:
        # A list is named once, unless the choice is among its members.
        stems = dict.fromkeys((split_member(name) or [name])[0] for name in found)
        listing = quoted_list(stems if len(stems) > 1 else found, most=12)
        cause = tr("{columns} could each be the score.", columns=listing)
        remedy = Phrase("Choose with {score}, which can be repeated.", score=named("scores"))
        best = tuple(families[0].owners) if families else (found[0],)
        raise unclear(table, replace(roles, scores=best), cause, remedy)
    return [ScoreColumns({name: None}) for name in found]


def only_measurement(table: Table, roles: Roles) -> list[ScoreColumns]:
    """A fractional column is the score when there is nothing else but text, such as names."""
    rest = [column for column in informative(unassigned(table, roles)) if column.is_numeric]
    return [ScoreColumns({rest[0].name: None})] if len(rest) == 1 and rest[0].seems_fractional else []


def _may_be_score(column: Column) -> bool:
    # A column named as a score stays one when it holds text, so that the text is reported.
    return column.is_numeric or (names.is_score_name(column.name) and names.is_known_name(column.name))


def _is_named_as_score(column: Column) -> bool:
    return names.is_output_name(column.name)


def _refuse_sorted_lists(table: Table, roles: Roles, columns: list[Column]) -> None:
    """The best few scores of each row look like a score for each class, and would give plausible figures."""
    for name, members in lists_among(columns).items():
        if len(members) > 2 and _is_named_as_score(members[0]) and members[0].seems_fractional:
            head = first_rows(members)
            if head.shape[1] >= _ROWS_THAT_SHOW_SORTING and not (np.diff(head, axis=0) > 0).any():
                cause = tr(
                    "{column} is sorted in every row, so its places may be ranks rather than classes.",
                    column=quoted(name),
                )
                remedy = Phrase(
                    "If they are classes, name it with {score}; otherwise {ignore} it.",
                    score=named("scores"),
                    ignore=named("ignored"),
                )
                raise unclear(table, roles, cause, remedy)


def _without_logits_behind_probabilities(columns: list[Column]) -> list[Column]:
    """A file often has both. They are one model when they agree on the best class."""
    raw = [column for column in columns if names.mentions(column.name, names.LOGIT | {"raw"})]
    shares = [column for column in columns if names.mentions(column.name, names.PROBABILITY) and column not in raw]
    if len(raw) == len(shares) > 0 and all(column.is_numeric for column in raw + shares):
        logits, probabilities = first_rows(raw), first_rows(shares)
        if len(raw) == 1:
            agree = not (np.diff(probabilities[0, np.argsort(logits[0], kind="stable")]) < 0).any()
        else:
            on_top = np.take_along_axis(probabilities, logits.argmax(axis=0)[None], axis=0)
            agree = not (on_top < probabilities).any()
        if agree:
            return [column for column in columns if column not in raw]
    return columns


def _named_after_classes(columns: list[Column], classes: Sequence[str], *, chosen: bool) -> list[ScoreColumns]:
    families = []
    by_name = {column.name: column for column in columns}
    for pattern, labels in ClassFinder(classes).families(columns).items():
        owners: dict[str, str | None] = dict(labels)
        members = [by_name[name] for name in owners]
        affixes = set(pattern[0] + pattern[1])
        is_list = pattern[1] == OF_LIST
        says_score = affixes & SAYS_SCORE or (is_list and affixes & names.PREDICTED)
        # Whole numbers under bare class names are more likely the truth, one-hot.
        if not (chosen or says_score or any(column.is_fractional() for column in members)):
            continue
        others = (column for column in columns if column.name not in owners)
        label_of = {column.name: _label_under(pattern, column, chosen=chosen) for column in others}
        siblings = {name: label for name, label in label_of.items() if label}
        everything = members + [by_name[name] for name in siblings]
        if has_other_words(pattern):
            is_said = (chosen and is_list) or affixes & names.LOGIT or (is_list and _is_named_as_score(members[0]))
            if len(members) < 2 or not (is_said or sum_to_whole(everything)):
                continue
        if len(set(owners.values())) < len(owners):
            families += [ScoreColumns({name: label}) for name, label in owners.items()]
        elif not siblings:
            families.append(ScoreColumns(owners))
        elif set(classes) <= set(owners.values()):
            # The siblings may score classes that never occur.
            belong = is_list or (not sum_to_whole(members) and (affixes & names.LOGIT or sum_to_whole(everything)))
            families.append(ScoreColumns(owners | siblings if belong else owners))
        elif pattern == BARE and not sum_to_whole(everything):
            families.append(ScoreColumns(owners))
        # Otherwise, as with score_1 and score_2 for the labels 0 and 1, the match is a coincidence.
    return families


def _label_under(pattern: Pattern, column: Column, *, chosen: bool) -> str | None:
    if names.is_known_name(column.name) or (pattern == BARE and not (chosen or column.seems_fractional)):
        return None
    return next((label for own_pattern, label in readings(column.name) if own_pattern == pattern), None)


def _unnamed_set(columns: list[Column], class_count: int, *, chosen: bool) -> list[Column]:
    """Columns that hold a score for each class between them, though their names do not say for which."""
    # A plain `score` or `distance` is not one of a set.
    by_name = [column for column in columns if _is_named_as_score(column) and not names.is_known_name(column.name)]
    candidates = columns if chosen else by_name
    if not chosen and not any(map(_is_named_as_score, columns)):
        candidates = [column for column in columns if column.seems_fractional]
    count = len(candidates)
    if count < max(class_count, 2):
        return []
    is_said = chosen or bool(by_name)
    is_list = [len(members) for members in lists_among(candidates).values()] == [count]
    logits = all(names.mentions(column.name, names.LOGIT) for column in candidates)
    one_each = count == class_count and (logits or (count > 2 and is_said))
    return candidates if one_each or (is_list and is_said) or sum_to_whole(candidates) else []


def _ask_for_order_of_names(table: Table, columns: list[Column], classes: Sequence[str]) -> None:
    """Columns that were made from the labels in each row have no order for indexes to follow."""
    if columns[0].name in table.unordered and all(map(str.isdecimal, classes)):
        members = (split_member(column.name) for column in columns)
        labels = [member[1] for member in members if member]
        cause = tr(
            "the truth is numbered, but the scores are for {labels}. Which is which?", labels=quoted_list(labels)
        )
        raise classes_question(in_file(table.name, cause), labels, [str(index) for index in range(len(labels))])


def _in_order(columns: list[Column], classes: Sequence[str], predicted: Labels | None) -> ScoreColumns:
    """Labels 0 to K−1 index K columns in file order. For other labels the predictions tell, or else the user."""
    indexes = [str(index) for index in range(len(columns))]
    order: Sequence[str] | None = indexes
    if not set(classes) <= set(indexes):
        order = _order_of_predictions(columns, classes, predicted) if predicted else None
    headers = [column.name for column in columns]
    if order is None:
        # These become class names, which settings and JSON hold.
        absent = [f"absent class {number + 1}" for number in range(len(columns) - len(classes))]  # not for users
        cause = tr("which class does each of {columns} score?", columns=quoted_list(headers, most=4))
        raise classes_question(in_file(columns[0].file_name, cause), [*classes, *absent], headers)
    return ScoreColumns(dict(zip(headers, order, strict=True)), by_position=True)


def _order_of_predictions(columns: list[Column], classes: Sequence[str], predicted: Labels) -> list[str] | None:
    """Each column's class, if the predicted class always goes with one and the same top column."""
    rows, tops = top_columns(columns)
    pairs = {(top, code) for top, code in zip(tops, predicted.codes[rows].tolist(), strict=True) if code >= 0}
    found = {top: predicted.names[code] for top, code in pairs}
    rest = [label for label in classes if label not in found.values()]
    is_one_to_one = len(pairs) == len(found) == len(set(found.values()))
    if not is_one_to_one or len(columns) != len(classes) or len(rest) > 1 or len(found) < 2:
        return None
    return [found[index] if index in found else rest[0] for index in range(len(columns))]
