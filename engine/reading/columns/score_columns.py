"""Which columns belong together as one model's scores, and for which classes."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ...data import known_names as names
from ...data.model_names import is_model_name
from ..formats.nested import split_member
from ..formats.table import Column
from .class_columns import (
    BARE,
    OF_LIST,
    SAYS_SCORE,
    ClassFinder,
    Pattern,
    has_other_words,
    lists_among,
    readings,
    sum_to_whole,
)
from .profiles import Profile
from .relations import answers_of, is_telling

_LAST_WORD = re.compile(r"[\W_]([^\W_]+)$")
_ROWS_THAT_SHOW_SORTING = 10


@dataclass(frozen=True)
class ScoreColumns:
    """One model's columns, each with the class that it scores, if its name says so."""

    owners: dict[str, str | None]
    by_position: bool = False


def class_sets(
    numeric: Sequence[Profile], classes: Collection[str], predictions: Sequence[Profile], *, chosen: bool
) -> list[ScoreColumns]:
    """The columns that are named after classes, or that hold a score for each class between them."""
    families = _named_after_classes([each.column for each in numeric], classes, chosen=chosen)
    named = {name for family in families for name in family.owners}
    families += _ending_in_classes([each.column for each in numeric if each.name not in named], classes)
    if any(len(family.owners) > 1 for family in families) or (families and not chosen and len(numeric) == 1):
        return families
    unnamed = _unnamed_sets(numeric, classes, predictions, chosen=chosen)
    return [ScoreColumns(dict.fromkeys(each.name for each in members)) for members in unnamed] or families


def are_ranks(members: Sequence[Profile]) -> bool:
    """The best few scores of each row look like a score for each class, and would give plausible figures."""
    values = np.array([member.numbers for member in members])
    return len(members) > 2 and values.shape[1] >= _ROWS_THAT_SHOW_SORTING and not (np.diff(values, axis=0) > 0).any()


def _named_after_classes(columns: list[Column], classes: Collection[str], *, chosen: bool) -> list[ScoreColumns]:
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
            is_said = (
                (chosen and is_list) or affixes & names.LOGIT or (is_list and names.is_output_name(members[0].name))
            )
            is_of_model = affixes & names.PROBABILITY and is_model_name(w for w in pattern[0] if w not in SAYS_SCORE)
            if not is_of_model and (len(members) < 2 or not (is_said or sum_to_whole(everything))):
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


def _ending_in_classes(columns: Sequence[Column], classes: Collection[str]) -> list[ScoreColumns]:
    """Under any model's name, as in `my model :: cat`, if they are shares of one whole."""
    by_start: defaultdict[str, dict[Column, str]] = defaultdict(dict)
    known = set(classes)
    for column in columns:
        if (match := _LAST_WORD.search(column.name)) and match[1] in known and column.seems_fractional:
            by_start[column.name[: match.start()]][column] = match[1]
    whole = (each for each in by_start.values() if len(each) == len(known) > 1 and sum_to_whole(each))
    return [ScoreColumns({column.name: label for column, label in each.items()}) for each in whole]


def _label_under(pattern: Pattern, column: Column, *, chosen: bool) -> str | None:
    if names.is_known_name(column.name) or (pattern == BARE and not (chosen or column.seems_fractional)):
        return None
    return next((label for own_pattern, label in readings(column.name) if own_pattern == pattern), None)


def _unnamed_sets(
    numeric: Sequence[Profile], classes: Collection[str], predictions: Sequence[Profile], *, chosen: bool
) -> list[list[Profile]]:
    """Tried as the members of each list or stem, as all that are named as scores, and as all that are measures."""
    # Whole numbers that are the classes are answers, and a plain `score` or `distance` is not one of a set.
    numeric = [each for each in numeric if each.is_measure or not each.labels <= set(classes)]
    by_name = [each for each in numeric if chosen or (each.names_output and not names.is_known_name(each.name))]
    by_stem: defaultdict[tuple[str, ...], list[Profile]] = defaultdict(list)
    for each in by_name:
        member = split_member(each.name)
        by_stem[member[:1] if member else tuple(word for word in each.words if not word.isdecimal())].append(each)

    def is_set(members: list[Profile], *, is_said: bool) -> bool:
        count = len(members)
        if count < max(len(classes), 2):
            return False
        columns = [member.column for member in members]
        is_list = [len(each) for each in lists_among(columns).values()] == [count]
        # A longer list may score classes that never occur, where the classes are its indexes.
        is_of_classes = count == len(classes) or not predictions or all(map(str.isdecimal, classes))
        if (is_list and is_said and is_of_classes) or sum_to_whole(columns):
            return True
        if count != len(classes) or all(member.names_model for member in members):
            return False
        if any(is_telling(each) and answers_of(each, members) for each in predictions) and (count > 2 or not is_said):
            return True
        return is_said and (count > 2 or all(member.mentions(names.LOGIT) for member in members))

    if stems := [members for members in by_stem.values() if is_set(members, is_said=True)]:
        return stems
    if any(each.names_output for each in numeric) or chosen:
        if is_set(by_name, is_said=True):
            return [by_name]
        # `p_bus, p_car` beside `p_raw_bus, p_raw_car`: only the last word differs within each.
        by_start = [list(same) for _, same in groupby(by_name, lambda each: each.words[:-1])]
        return [each for each in by_start if len(each) == len(classes) > 2 and is_set(each, is_said=True)]
    measures = [each for each in numeric if each.is_measure]
    shares = [each for each in measures if each.is_share]
    return next(([members] for members in (measures, shares) if is_set(members, is_said=False)), [])
