"""Which columns hold scores, and for which classes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..arrays import Floats
from ..display import quoted_list
from ..settings import Roles
from ..tables.table import Column, Table
from . import names
from .roles import informative, unassigned, unclear
from .spelling import tidy_label

Pattern = tuple[tuple[str, ...], tuple[str, ...]]  # the words before and after the class name
_BARE: Pattern = ((), ())
_ROWS_SUMMED = 2000


@dataclass(frozen=True)
class ScoreColumns:
    """One model's columns, each with the class that it scores. A lone column may name no class."""

    owners: dict[str, str | None]
    by_position: bool = False


@lru_cache(maxsize=1 << 14)
def _readings(name: str) -> tuple[tuple[Pattern, str], ...]:
    """The ways to read a name as a class with known words around it, the longest class first."""
    spans = [match.span() for match in names.WORD.finditer(name)]
    words = names.words(name)
    is_affix = [word in names.AROUND_CLASS for word in words]
    leading, trailing = [*is_affix, False].index(False), [*reversed(is_affix), False].index(False)
    readings = [(_BARE, tidy_label(name))]
    for before in range(min(leading, 4) + 1):
        for after in range(min(trailing, 4, len(words) - before) + 1):
            start, stop = spans[before - 1][1] if before else 0, spans[-after][0] if after else len(name)
            middle = name[start:stop].strip("_ .:=()[]")
            if (before or after) and middle:
                pattern = words[:before], words[len(words) - after :]
                readings += [(pattern, tidy_label(each)) for each in dict.fromkeys([middle, middle.strip("-")])]
    return tuple(readings)


def scored_names(table: Table) -> set[str]:
    """Every label after which a numeric column might be named."""
    numeric = (name for name, column in table.columns.items() if column.is_numeric)
    return {label for name in numeric for _, label in _readings(name)} - {""}


class _ClassFinder:
    """Matches a column's name to a class: exactly, else without case and punctuation, else by convention."""

    def __init__(self, classes: Sequence[str]) -> None:
        alike = defaultdict(list)
        for label in classes:
            alike[names.label_key(label)].append(label)
        self._exact = set(classes)
        self._loose = {key: labels[0] for key, labels in alike.items() if len(labels) == 1}
        if pair := names.conventional_pair(classes):
            for spellings in ("1", "0"), ("true", "false"), ("pos", "neg"), ("positive", "negative"):
                self._loose = dict(zip(spellings, pair, strict=True)) | self._loose

    def matches(self, name: str) -> Iterator[tuple[Pattern, str]]:
        readings = _readings(name)
        yield from ((pattern, label) for pattern, label in readings if label in self._exact)
        for pattern, label in readings:
            if (key := names.label_key(label)) in self._loose:
                yield pattern, self._loose[key]


def find_scores(table: Table, roles: Roles, classes: Sequence[str], *, by_content: bool) -> list[ScoreColumns]:
    """One entry for each model; none when the file has no scores."""
    chosen = bool(roles.scores)
    if chosen:
        columns = [table.columns[name] for name in roles.scores]
    else:
        columns = [column for column in informative(unassigned(table, roles)) if _may_be_score(column)]

    families = _named_after_classes(columns, classes, chosen=chosen)
    if len(families) == 1 and not (chosen and len(families[0].owners) < len(columns)):
        return families
    if indexed := _by_position(columns, classes, chosen=chosen):
        return [indexed]
    if chosen:
        owners = {name: owner for family in families for name, owner in family.owners.items()}
        whole = [family for family in families if len(family.owners) > 1]
        alone = [name for name in roles.scores if not any(name in family.owners for family in whole)]
        return whole + [ScoreColumns({name: owners.get(name)}) for name in alone]

    named = [name for family in families for name in family.owners]
    named += [column.name for column in columns if _is_named_as_score(column) and column.name not in named]
    plain = [name for name in named if names.is_known_name(name)]
    if len(plain) == 1 and not families:
        named = plain
    if len(named) > 1:
        cause = f"{quoted_list(named, most=12)} could each be the score."
        raise unclear(table, replace(roles, scores=(named[0],)), cause, "Choose with --score, which can be repeated.")
    rest = informative(unassigned(table, roles))
    if not named and by_content and len(rest) == 1 and rest[0].seems_fractional:
        named = [rest[0].name]
    return [ScoreColumns({name: None}) for name in named]


def _may_be_score(column: Column) -> bool:
    # A column named as a score stays one when it holds text, so that the text is reported.
    return column.is_numeric or (names.is_score_name(column.name) and names.is_known_name(column.name))


def _is_named_as_score(column: Column) -> bool:
    return names.is_score_name(column.name) or names.mentions(column.name, names.PREDICTED)


def _named_after_classes(columns: list[Column], classes: Sequence[str], *, chosen: bool) -> list[ScoreColumns]:
    finder = _ClassFinder(classes)
    by_pattern: defaultdict[Pattern, dict[str, str | None]] = defaultdict(dict)
    for column in columns:
        for pattern, label in finder.matches(column.name):
            by_pattern[pattern][column.name] = label
            break

    families = []
    by_name = {column.name: column for column in columns}
    for pattern, owners in by_pattern.items():
        members = [by_name[name] for name in owners]
        says_score = not (names.SCORE | {"p", "pr"}).isdisjoint(pattern[0] + pattern[1])
        # Whole numbers under bare class names are more likely the truth, one-hot.
        if not (chosen or says_score or any(column.is_fractional() for column in members)):
            continue
        if len(set(owners.values())) < len(owners):
            families += [ScoreColumns({name: label}) for name, label in owners.items()]
            continue
        siblings = {
            column.name: other
            for column in columns
            if column.name not in owners and (other := _label_under(pattern, column, chosen=chosen))
        }
        if not siblings:
            families.append(ScoreColumns(owners))
        elif set(classes) <= set(owners.values()):
            # The siblings may score classes that never occur.
            everything = members + [by_name[name] for name in siblings]
            logits = not names.LOGIT.isdisjoint(pattern[0] + pattern[1])
            belong = not _sum_to_whole(members) and (logits or _sum_to_whole(everything))
            families.append(ScoreColumns(owners | siblings if belong else owners))
        elif pattern == _BARE and not _sum_to_whole(members + [by_name[name] for name in siblings]):
            families.append(ScoreColumns(owners))
        # Otherwise, as with score_1 and score_2 for the labels 0 and 1, the match is a coincidence.
    return families


def _label_under(pattern: Pattern, column: Column, *, chosen: bool) -> str | None:
    if names.is_known_name(column.name) or (pattern == _BARE and not (chosen or column.seems_fractional)):
        return None
    return next((label for each, label in _readings(column.name) if each == pattern), None)


def _by_position(columns: list[Column], classes: Sequence[str], *, chosen: bool) -> ScoreColumns | None:
    """Labels 0 to K−1 index K columns in file order."""
    if not all(label.isdecimal() and len(label) < 6 for label in classes):
        return None
    # A plain `score` or `distance` is not one of a set.
    named = [column for column in columns if _is_named_as_score(column) and not names.is_known_name(column.name)]
    candidates = columns if chosen else named
    if not chosen and not any(map(_is_named_as_score, columns)):
        candidates = [column for column in columns if column.seems_fractional]
    count = len(candidates)
    if count < 2 or not set(classes) <= {str(index) for index in range(count)}:
        return None
    logits = all(names.mentions(column.name, names.LOGIT) for column in candidates)
    one_each = count == len(classes) and (logits or (count > 2 and (chosen or bool(named))))
    if not (one_each or _sum_to_whole(candidates)):
        return None
    return ScoreColumns({column.name: str(index) for index, column in enumerate(candidates)}, by_position=True)


def _sum_to_whole(columns: list[Column]) -> bool:
    if not all(column.is_numeric for column in columns):
        return False
    head = np.array([column.head(_ROWS_SUMMED).numbers() for column in columns])
    return rows_sum_to(head, 1) or rows_sum_to(head, 100)


def rows_sum_to(columns: Floats, whole: float) -> bool:
    """Whether `columns` (one per row of the array) are shares of `whole`, rounded to 1 % of it at worst."""
    with np.errstate(invalid="ignore", over="ignore"):
        sums = columns.sum(axis=0)
    sums = sums[~np.isnan(sums)]
    slack = whole * min(0.0051 * len(columns), 0.1)
    return bool(len(sums)) and np.abs(sums - whole).max() <= slack and not (columns < -slack).any()
