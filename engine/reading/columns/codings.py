"""Files that name the classes in two ways, such as `cat` in one column and 0 or `LABEL_0` in another."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import polars as pl

from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list, sentences
from ...base.limits import MAX_CLASSES
from ...base.questions import OrderQuestion
from ...base.settings import change, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ...data.label_spelling import find_label, tidy_label
from ..formats.cells import MISSING
from ..formats.table import Column
from .labels import Labels

_PLACEHOLDER = re.compile(r"LABEL_(0|[1-9]\d*)", re.IGNORECASE)  # a Hugging Face model's name for an index
_SAMPLE_ROWS = 200


def is_placeholder(label: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(label))


def index_of(label: str) -> str:
    return label[len("LABEL_") :] if is_placeholder(label) else label


def one_to_one(first: Column, second: Column) -> dict[str, str] | None:
    """The label in `second` for each in `first`, if the two columns divide the rows in the same way."""
    for rows in _SAMPLE_ROWS, len(first.cells):
        distinct = pl.DataFrame({"first": first.cells.head(rows), "second": second.cells.head(rows)}).unique()
        if len(distinct) > MAX_CLASSES:
            return None
        tidy = {(tidy_label(one), tidy_label(two)) for one, two in distinct.cast(pl.String).fill_null("").iter_rows()}
        pairs = {pair for pair in tidy if MISSING.isdisjoint(label.lower() for label in pair)}
        found = dict(sorted(pairs))
        if not len(pairs) == len(found) == len(set(found.values())):
            return None
    return found if len(found) > 1 else None


@dataclass(frozen=True)
class Coding:
    """Other names for the truth's classes."""

    class_of: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of_twin(cls, truth: Labels, column: Column, others: Sequence[Column]) -> Coding:
        """From a second column of truth, where one has names and the other indexes; or from its value labels."""
        if column.value_labels:
            return cls({value: tidy_label(label) for value, label in column.value_labels.items()})
        for other in others:
            class_of = one_to_one(other, column) if other.is_numeric != column.is_numeric else None
            if class_of:
                return cls(class_of)
        if truth.names and all(map(is_placeholder, truth.names)):
            return cls({index_of(label): label for label in truth.names})
        return cls()

    @classmethod
    def of_order(cls, classes: Sequence[str]) -> Coding:
        return cls({str(index): label for index, label in enumerate(classes)})

    def translated(self, predicted: Labels, truth: Labels) -> Labels:
        """The predictions in the truth's labels, as far as they are known."""
        if not all(map(is_placeholder, predicted.names)) and not set(predicted.names).isdisjoint(truth.names):
            return predicted
        if any(map(is_placeholder, truth.names)) and all(map(is_placeholder, predicted.names)):
            return predicted
        return predicted.renamed(lambda label: self.class_of.get(index_of(label), index_of(label)))

    def for_score_columns(self, classes: Sequence[str], scored: Collection[str]) -> dict[str, str]:
        """Each class by the name that the score columns use for it. Unnamed columns go by index."""
        own = {label: label for label in classes}
        other = self.class_of
        if not set(classes) <= set(other.values()):
            return own

        def merit(coding: dict[str, str]) -> tuple[int, bool]:
            return sum(label in scored for label in coding), coding is other and all(map(str.isdecimal, coding))

        return max(own, other, key=merit)

    def positive(self) -> str | None:
        """The class whose other name is the positive one of a conventional pair."""
        pair = names.conventional_pair(self.class_of) if len(self.class_of) == 2 else None
        return self.class_of[pair[0]] if pair else None


def in_given_order(
    truth: Labels, predicted: Labels | None, given: Sequence[str]
) -> tuple[Labels, Labels | None, Coding]:
    """Apply `Settings.classes`: it names indexes, unnamed score columns, and predictions in another coding."""
    found = (find_label(label, truth.names) for label in given)
    classes = [tidy_label(label) if at is None else truth.names[at] for label, at in zip(given, found, strict=True)]
    if len(set(classes)) < len(classes):
        raise InputError(tr("A class is listed twice."), change("classes"))
    coding = Coding.of_order(classes)
    if not set(truth.names) <= set(classes):
        if not set(truth.names) <= coding.class_of.keys():
            lacking = quoted_list(label for label in truth.names if label not in classes)
            raise InputError(tr("The list of classes lacks {classes}.", classes=lacking), change("classes"))
        truth = truth.renamed(coding.class_of.get)
    if predicted is not None and not set(predicted.names) <= set(classes):
        said = [index_of(label) for label in predicted.names]
        if len(said) == len(classes):
            predicted = predicted.renamed(dict(zip(predicted.names, classes, strict=True)).get)
        elif set(said) <= coding.class_of.keys():
            predicted = predicted.renamed(lambda label: coding.class_of[index_of(label)])
    return truth, predicted, coding


def codings_differ(truth: Labels, predicted: Labels) -> bool:
    """Whether the two columns name the classes in different ways, such as 0/1 and 1/-1, or cat and 0."""
    actual, said = set(truth.names), set(predicted.names)
    if said <= actual or not actual:
        return False
    if len(actual) == 1:
        return len(said - actual) > 1 or {"0", "-1"} <= actual | said
    numbered = all(name.removeprefix("-").isdecimal() for name in actual | said)
    shifted = numbered and len(actual) == len(said) and _is_run(actual) and _is_run(said)
    return actual.isdisjoint(said) or shifted or (len(actual) == 2 and (numbered or len(said) == 2))


def _is_run(numbers: set[str]) -> bool:
    values = [int(number) for number in numbers]
    return max(values) - min(values) + 1 == len(values)


def describe_codings(truth: Labels, truth_name: str, predicted: Labels, predicted_name: str) -> str:
    return tr(
        "{truth} holds {true_labels}, but {predicted} holds {predicted_labels}, which are not the same labels.",
        truth=quoted(truth_name),
        true_labels=quoted_list(truth.names),
        predicted=quoted(predicted_name),
        predicted_labels=quoted_list(predicted.names),
    )


def ask_for_pairing(truth: Labels, predicted: Labels, cause: str) -> None:
    """Only where each predicted label can stand for one class."""
    places: Sequence[str] = predicted.names
    if len(places) != len(truth.names):
        places = [str(index) for index in range(len(truth.names))]
        if not set(predicted.names) <= set(places):
            return
    cause = sentences(cause, tr("Which class does each predicted label mean?"))
    raise classes_question(cause, truth.names, places, may_be_scores=True)


def classes_question(
    cause: str, classes: Sequence[str], places: Sequence[str], *, may_be_scores: bool = False
) -> OrderQuestion:
    """It gives no example, which might be the wrong way round."""
    # The = keeps a first class such as -1 from being taken for an option.
    values = {
        "places": quoted_list(places, most=4),
        "option": named("classes"),
        "classes": quoted_list(classes, most=8),
    }
    if may_be_scores:
        remedy = Phrase(
            "After {option}= list the class for each of {places}, in that order, with commas between. "
            "The classes are {classes}. If the labels are scores instead, give {score}.",
            score=named("scores"),
            **values,
        )
    else:
        remedy = Phrase(
            "After {option}= list the class for each of {places}, in that order, with commas between. "
            "The classes are {classes}.",
            **values,
        )
    return OrderQuestion(cause, remedy, setting="classes", items=classes, places=places)
