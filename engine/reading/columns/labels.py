"""Columns of labels as small integers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...base import notices
from ...base.arrays import Ints, code_type, count_codes
from ...base.errors import InputError
from ...base.formatting import Unit, quoted, sentences
from ...base.limits import MAX_CLASSES
from ...base.notices import Notice
from ...base.questions import Answer, Question
from ...base.settings import Changes, named
from ...base.translation import Phrase, tr, trn
from ...data import known_names as names
from ...data.label_spelling import in_natural_order, spelling_key, tidy_label
from ..formats.cells import MISSING
from ..formats.table import Column
from .roles import in_file

LabelKind = Literal["classes", "folds", "identities", "models", "parts", "subgroups", "values"]

ID_LIKE_SHARE = 0.8  # of classes to rows
_SURELY_AN_ID = 5000  # fewer classes than this only get a notice
_MAY_BE_REGIONS = "folds", "identities", "subgroups", "values"  # a class needs more evidence than its own column
NO_MARKER = "none"  # the value of `Settings.unlabelled` that keeps every label as a class


@dataclass(frozen=True, eq=False)
class Labels:
    """`codes` index `names`; -1 is missing."""

    names: list[str]
    codes: Ints

    def renamed(self, new_name: Callable[[str], str | None]) -> Labels:
        """Labels with one new name merge, and those given `None` become missing."""
        renames = [new_name(name) for name in self.names]
        kept = in_natural_order({name for name in renames if name is not None})
        return Labels(kept, self._recoded(renames, kept))

    @classmethod
    def stacked(cls, parts: Sequence[Labels]) -> Labels:
        if len(parts) == 1:
            return parts[0]
        names = in_natural_order({name for part in parts for name in part.names})
        return cls(names, np.concatenate([part.codes_in(names) for part in parts]))

    def codes_in(self, classes: Sequence[str]) -> Ints:
        return self._recoded(self.names, classes)

    def take(self, rows: Ints) -> Labels:
        """The given rows, and only the names that occur in them."""
        taken = Labels(self.names, self.codes[rows])
        present = {name for name, count in taken.counts().items() if count}
        return taken.renamed(lambda name: name if name in present else None)

    def counts(self) -> dict[str, int]:
        counts = count_codes(self.codes + 1, len(self.names) + 1)[1:]
        return dict(zip(self.names, counts.tolist(), strict=True))

    def _recoded(self, renames: Sequence[str | None], classes: Sequence[str]) -> Ints:
        index: dict[str | None, int] = {name: code for code, name in enumerate(classes)}
        new_codes = [index.get(name, -1) for name in renames]
        if new_codes == list(range(len(new_codes))):
            return self.codes
        recoded: Ints = np.array([*new_codes, -1], code_type(len(classes)))[self.codes]
        return recoded


def _counted(count: int, kind: LabelKind) -> str:
    match kind:
        case "classes":
            return trn("{count:,} class", "{count:,} classes", count)
        case "folds":
            return trn("{count:,} fold", "{count:,} folds", count)
        case "identities":
            return Unit.IDENTITY.counted(count)
        case "models":
            return trn("{count:,} model", "{count:,} models", count)
        case "parts":
            return trn("{count:,} spelling of train, val and test", "{count:,} spellings of train, val and test", count)
        case "subgroups":
            return trn("{count:,} subgroup", "{count:,} subgroups", count)
        case "values":
            return trn("{count:,} value", "{count:,} values", count)


def read_labels(column: Column, *, most: int, noun: LabelKind, real: Collection[str] = ()) -> Labels:
    """Blank and NA cells are missing, except for the spellings in `real` and an NA that is a name."""
    distinct = column.distinct()
    if len(distinct) > most:
        finding = trn(
            "{file}, column {column}: {count:,} value, but the limit is {limit}.",
            "{file}, column {column}: {count:,} different values, but the limit is {limit}.",
            len(distinct),
            file=column.file_name,
            column=quoted(column.name),
            limit=_counted(most, noun),
        )
        raise InputError(sentences(finding, tr("It is probably an id or a measurement.")))

    gaps = column.gap_marks if column.is_coded or noun in _MAY_BE_REGIONS else MISSING

    def meaning(cell: str) -> str | None:
        label = tidy_label(cell)
        return None if label.lower() in gaps and label not in real else label

    return Labels(distinct.to_list(), column.codes()).renamed(meaning)


def read_classes(column: Column, scored: Collection[str]) -> Labels:
    """`scored` holds the names after which score columns are called."""
    labels = read_labels(column, most=MAX_CLASSES, noun="classes", real=scored)
    classes = len(labels.names)
    rows = len(labels.codes)
    if classes > max(_SURELY_AN_ID, ID_LIKE_SHARE * rows):
        raise InputError(in_file(column.file_name, notices.truth_like_id(column.name, classes, rows).text))
    return labels


def merge_spellings(
    truth: Labels, predicted: Labels | None, scored: Collection[str]
) -> tuple[Labels, Labels | None, list[Notice]]:
    """Make one class of spellings that differ only in form, unless the file treats each as its own."""
    in_truth = set(truth.names)
    in_predicted = set(predicted.names if predicted else ())
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(in_truth | in_predicted):
        alike[spelling_key(name)].append(name)
    merged = [
        spellings
        for spellings in alike.values()
        if len(spellings) > 1
        and not all(name in scored for name in spellings)
        and not all(name in in_truth and name in in_predicted for name in spellings)
    ]
    counts = truth.counts() if merged else {}
    usual: dict[str, str] = {}
    for spellings in merged:
        usual |= dict.fromkeys(spellings, max(spellings, key=lambda name: counts.get(name, 0)))
    if alike.keys() <= {"true", "false", "1", "0"}:
        usual |= _booleans_as_in_truth([usual.get(name, name) for name in truth.names], in_truth | in_predicted)
    if not usual:
        return truth, predicted, []

    def rename(name: str) -> str:
        return usual.get(name, name)

    found = [notices.spellings_merged(merged)] if merged else []
    return truth.renamed(rename), predicted and predicted.renamed(rename), found


def _booleans_as_in_truth(truth: list[str], spellings: set[str]) -> dict[str, str]:
    """TRUE is 1 and FALSE is 0, under the name that the truth uses."""
    value = {"true": 1, "1": 1, "false": 0, "0": 0}
    chosen = {value[spelling_key(name)]: name for name in truth}
    return {name: chosen.get(value[spelling_key(name)], name) for name in spellings}


def without_unlabelled(truth: Labels, column: Column, marker: str | None, predicted: Collection[str]) -> Labels:
    """Drop the marker of unlabelled rows, or ask about a label that looks like one."""
    if marker == NO_MARKER:
        return truth
    if marker is not None:
        return truth.renamed(lambda name: None if name == tidy_label(marker) else name)
    suspects = names.UNLABELLED_MARKERS.intersection(truth.names).difference(predicted)
    if not suspects:
        return truth
    suspect = min(suspects)
    cause = tr(
        "is {label} in {column} a class, or a mark for unlabelled rows?", label=suspect, column=quoted(column.name)
    )
    remedy = Phrase(
        "Give {unlabelled}={label} to leave them out, or {unlabelled}={none} to keep them.",
        unlabelled=named("unlabelled"),
        label=suspect,
        none=NO_MARKER,
    )
    answers = [
        Answer(tr("Leave those rows out"), Changes(unlabelled=suspect)),
        Answer(tr("It is a class"), Changes(unlabelled=NO_MARKER)),
    ]
    raise Question(in_file(column.file_name, cause), remedy, answers)
