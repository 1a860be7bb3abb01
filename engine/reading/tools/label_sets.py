"""Finding truth that is given as a column of 0 and 1 for each class, or as a list of labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import MAX_CLASSES
from ...base.translation import tr
from ...data import known_names as names
from ...data.label_spelling import in_natural_order, tidy_label
from ..columns.class_columns import SAYS_SCORE, lists_among, scored_names
from ..columns.profiles import Profile, profiles_of
from ..columns.relations import answers_of, is_telling
from ..columns.roles import columns_called
from ..columns.table_with_roles import TableWithRoles
from ..formats.cells import MISSING
from ..formats.nested import split_member
from ..formats.table import Column, Table

_TRUTH_WORDS = names.TRUTH | names.LABEL
_FLAGS = {**dict.fromkeys(names.YES, 1.0), **dict.fromkeys(names.NO, 0.0)}


@dataclass(frozen=True)
class LabelSets:
    """Which labels each row has."""

    labels: Sequence[str]
    flags: Callable[[str], Floats]  # 1, 0, or NaN where it is not known
    columns: dict[str, str | None]  # those that say so, each with its label if it is for one


def find_label_sets(with_roles: TableWithRoles) -> LabelSets | None:
    plain = _plain_truth(with_roles)
    return _listed(with_roles, plain) or _indicators(with_roles, plain)


def _plain_truth(with_roles: TableWithRoles) -> list[Column]:
    """The column, or the list, that is named as the truth and nothing more."""
    columns = with_roles.table.columns
    if given := columns_called(with_roles.table, with_roles.roles.truth or ""):
        return [columns[name] for name in given]
    found = lists_named(with_roles, names.TRUTH) or lists_named(with_roles, names.LABEL)
    return next((each for each in found if not names.mentions(each[0].name, names.PREDICTED)), [])


def lists_named(with_roles: TableWithRoles, vocabulary: frozenset[str]) -> list[list[Column]]:
    """Columns of labels, each alone or with the other members of its list."""
    whole = [column for column in with_roles.table.columns.values() if not column.seems_fractional]
    named = {column.name: [column] for column in whole} | lists_among(whole)
    return [
        members
        for name, members in named.items()
        if names.mentions(name, vocabulary) and names.means(name, vocabulary | names.LABEL)
    ]


def is_indicator(column: Column) -> bool:
    if column.seems_fractional or not column.sample:
        return False
    return all(tidy_label(cell).lower() in _FLAGS or cell.lower() in MISSING for cell in set(column.sample))


def _flags(column: Column) -> Floats:
    if column.cells.dtype.is_integer():
        numbers = column.numbers()
        if np.isin(numbers, (0, 1)).all():
            return numbers
    cells = [tidy_label(cell).lower() for cell in column.distinct()]
    for code, cell in enumerate(cells):
        if cell not in _FLAGS and cell not in MISSING:
            place = column.place(int((column.codes() == code).argmax()))
            raise InputError(tr("{place}: {cell} is not 0 or 1.", place=place, cell=quoted(cell)))
    flags: Floats = np.array([_FLAGS.get(cell, np.nan) for cell in cells], np.float32)[column.codes()]
    return flags


def sets_from_indicators(labelled: dict[Column, str]) -> LabelSets | None:
    by_label = {label: column for column, label in labelled.items()}
    if len(by_label) < max(len(labelled), 2):
        return None
    columns: dict[str, str | None] = {column.name: label for column, label in labelled.items()}
    return LabelSets(list(by_label), lambda label: _flags(by_label[label]), columns)


def _indicators(with_roles: TableWithRoles, plain: list[Column]) -> LabelSets | None:
    """Named as in `true_cat` and `label[0]`, or as `cat` beside `p_cat`."""
    columns = with_roles.table.columns
    if len(plain) == 1 and names.means(with_roles.from_truth_file.get(plain[0].name, plain[0].name), _TRUTH_WORDS):
        return None
    if len(plain) > 1 and all(map(is_indicator, plain)):
        return sets_from_indicators({member: around_label(member.name)[1] for member in plain})
    families: defaultdict[tuple[str, ...], dict[Column, str]] = defaultdict(dict)
    for name in with_roles.from_truth_file or columns:
        if is_indicator(columns[name]):
            affix, label = around_label(with_roles.from_truth_file.get(name, name))
            families[affix][columns[name]] = label
    indicators = [column.name for family in families.values() for column in family]
    scored = scored_names(with_roles.table.with_columns(without=indicators))
    for affix, family in families.items():
        is_named = affix != ("is",) and not _TRUTH_WORDS.isdisjoint(affix)
        if names.PREDICTED.isdisjoint(affix) and not (is_named or (affix and with_roles.from_truth_file)):
            same_in_both = {original for name, original in with_roles.from_truth_file.items() if name != original}
            family = {column: label for column, label in family.items() if label in scored | same_in_both}
        if names.TRUTH.isdisjoint(affix) and not with_roles.from_truth_file and _are_answers(family, with_roles.table):
            continue
        if (names.PREDICTED | SAYS_SCORE).isdisjoint(affix) and (sets := sets_from_indicators(family)):
            return sets
    return None


def _are_answers(columns: Collection[Column], table: Table) -> bool:
    """Whether they are several models' predictions, as `y_svm` and `y_rf` are, or each is a cut of its own score."""
    if len(columns) < 2:
        return False
    profiles = profiles_of(table)

    def is_answer(labels: Profile) -> bool:
        scores = (each for each in profiles.values() if each.subject == labels.subject and each.is_measure)
        return labels.names_model or any(answers_of(labels, [each]) and is_telling(labels) for each in scores)

    own = [profiles[column.name] for column in columns]
    # With nothing else that could be the truth, they are that of a model that makes no error.
    return all(map(is_answer, own)) and any(each.repeats and each not in own for each in profiles.values())


def around_label(name: str) -> tuple[tuple[str, ...], str]:
    """The known words at either end of a name, and the label between them."""
    if member := split_member(name):
        return names.words(member[0]), tidy_label(member[1])
    words = names.located_words(name)
    around = _TRUTH_WORDS | names.PREDICTED | SAYS_SCORE
    inner = [word for word in words if word.text not in around] or words[-1:]
    if not inner:
        return (), name
    outer = tuple(word.text for word in words if not inner[0].start <= word.start <= inner[-1].start)
    return outer, tidy_label(name[inner[0].start : inner[-1].stop] if outer else name)


def _listed(with_roles: TableWithRoles, members: list[Column]) -> LabelSets | None:
    """Cells such as `[cat, dog]`, `cat|dog` or, when each word has a score column, `cat dog`."""
    if not members or members[0].seems_fractional or (len(members) > 1 and all(map(is_indicator, members))):
        return None
    column = _joined(members)
    cells = column.distinct()
    if len(cells) > 20 * MAX_CLASSES or not cells.str.contains(r"[\[|;, ]").any():
        return None
    scored = scored_names(with_roles.table)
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
    return LabelSets(
        in_natural_order(uses), lambda label: has_label([column], scored, label), {each.name: None for each in members}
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
    pieces = re.split(r"[|;,]", cell.strip().strip("[]"))
    parts = list(filter(None, (tidy_label(piece.strip(" '\"")) for piece in pieces)))
    if len(parts) == 1 and (cell.startswith("[") or scored.issuperset(cell.split())) and parts[0] not in scored:
        words = parts[0].split()
        parts = words if all(word in scored or word.isdecimal() for word in words) else parts
    return [part for part in parts if part.lower() not in MISSING]


def has_label(members: list[Column], scored: set[str], label: str) -> Floats:
    """An empty cell has no labels, and `NA` is unknown."""
    column = _joined(members)
    flags = [
        np.nan if cell.strip().lower() in MISSING - {""} else label in _parts(cell, scored)
        for cell in column.distinct()
    ]
    has: Floats = np.array(flags, np.float32)[column.codes()]
    return has


def one_hot(sets: LabelSets, *, allows_none: bool) -> pl.Series | None:
    """Each row's class, unless a row has several."""
    count: Floats = np.zeros(1, np.float32)
    index: Floats = np.zeros(1, np.float32)
    for number, label in enumerate(sets.labels):
        flags = sets.flags(label)
        count = count + flags
        index = index + number * flags
    if (count > 1).any() or ((count == 0).any() and not allows_none):
        return None
    return pl.Series(sets.labels).gather(
        pl.Series(np.where(count == 1, index, np.nan), nan_to_null=True).cast(pl.UInt32)
    )
