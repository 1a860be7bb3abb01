"""Everything that rocfold points out about a result. Each says what is wrong, with numbers.

A notice is a code with plain values, and is worded only when it is shown. The codes are public in JSON, and the names
of the values are in saved files, so neither may change.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any, Generic, ParamSpec

from .formatting import Unit, fraction, listed, percent, quoted, quoted_list, sentences
from .score_axis import Direction
from .settings import Changes
from .translation import Phrase, tr, trn

Values = ParamSpec("Values")


@dataclass(frozen=True)
class Fix:
    """A change of settings that deals with a notice: a button in the window, and options on the command line."""

    label: Phrase
    changes: Changes


@dataclass(frozen=True)
class Notice:
    code: str
    values: Mapping[str, Any]
    fix: Fix | None = None

    @property
    def text(self) -> str:
        """Saved format 1 kept only the text."""
        return self.values.get("text") or KINDS[self.code].word(**self.values)

    @property
    def is_warning(self) -> bool:
        return KINDS[self.code].is_warning

    def offering(self, fix: Fix | None) -> "Notice":
        return replace(self, fix=fix)


@dataclass(frozen=True)
class NoticeKind(Generic[Values]):
    """Called with the values that `word` takes, it gives the notice."""

    code: str
    word: Callable[Values, str]
    is_warning: bool

    def __call__(self, *placed: Values.args, **named: Values.kwargs) -> Notice:
        return Notice(self.code, signature(self.word).bind(*placed, **named).arguments)


KINDS: dict[str, NoticeKind[...]] = {}


def _declare(word: Callable[Values, str], *, is_warning: bool) -> NoticeKind[Values]:
    """The function's name is the code."""
    kind = NoticeKind(word.__name__, word, is_warning)
    KINDS[kind.code] = kind
    return kind


def _warning(word: Callable[Values, str]) -> NoticeKind[Values]:
    return _declare(word, is_warning=True)


def _note(word: Callable[Values, str]) -> NoticeKind[Values]:
    return _declare(word, is_warning=False)


def each_once(notices: Sequence[Notice]) -> list[Notice]:
    return [notice for index, notice in enumerate(notices) if notice not in notices[:index]]


# Reading


@_warning
def rows_skipped(count: int, unit: Unit, where: str, reason: str) -> str:
    values = {"rows": Unit(unit).counted(count), "where": where, "reason": reason}
    return trn(
        "Left out {rows}: {where} ({reason}).", "Left out {rows}: the first is {where} ({reason}).", count, **values
    )


@_warning
def truth_like_id(column: str, classes: int, rows: int) -> str:
    return trn(
        "{column} gives {count:,} class for {rows}, so it is probably an id and not the truth.",
        "{column} gives {count:,} classes for {rows}, so it is probably an id and not the truth.",
        classes,
        column=quoted(column),
        rows=Unit.ROW.counted(rows),
    )


@_note
def spellings_merged(spellings: Sequence[Sequence[str]]) -> str:
    sets = listed([" = ".join(map(quoted, each)) for each in spellings], most=4)
    return tr("These spellings are read as one class: {sets}.", sets=sets)


@_warning
def columns_by_position(pairs: Sequence[tuple[str, str]]) -> str:
    mapping = listed([f"{label} = {quoted(column)}" for label, column in pairs])
    return tr("Labels are matched to the score columns in file order: {mapping}.", mapping=mapping)


@_note
def confidence(column: str, *, rebuilt: bool) -> str:
    return sentences(
        tr("{column} is read as the confidence of the predicted class.", column=quoted(column)),
        tr("Each class's probability is rebuilt from it.") if rebuilt else tr("It gives no ROC curve."),
    )


@_warning
def weights_unused(column: str) -> str:
    return tr("The column {column} is not used: every row counts equally.", column=quoted(column))


@_note
def nothing_to_ignore(columns: Sequence[str]) -> str:
    return tr("There is no column {columns} to ignore.", columns=quoted_list(columns))


@_warning
def predicted_unused(column: str) -> str:
    return tr("{column} is not used: its labels are not those of the truth.", column=quoted(column))


@_warning
def labels_only_predicted(labels: Sequence[str]) -> str:
    return tr("Predicted, but never the truth: {labels}.", labels=quoted_list(labels))


@_warning
def classes_without_scores(labels: Sequence[str]) -> str:
    return tr("There is no score column for {labels}.", labels=quoted_list(labels))


@_warning
def rows_without_fold(count: int) -> str:
    return tr("In the pooled figures but in no fold: {rows}.", rows=Unit.ROW.counted(count))


@_note
def training_rows_left_out(count: int) -> str:
    return trn(
        "Left out of every figure: {count:,} training row.", "Left out of every figure: {count:,} training rows.", count
    )


@_warning
def training_rows_only() -> str:
    return tr("Every row is a training row, so these figures flatter the model.")


@_note
def validation_chooses(validation: int, test: int) -> str:
    return sentences(
        trn(
            "Rules choose the threshold on {count:,} validation row.",
            "Rules choose the threshold on {count:,} validation rows.",
            validation,
        ),
        trn("The figures are for {count:,} test row.", "The figures are for {count:,} test rows.", test),
    )


@_note
def margin_unused(column: str, *, has_two_classes: bool) -> str:
    return sentences(
        tr("{column} is measured from the true class, so it is no class score.", column=quoted(column)),
        tr("With two classes, the probabilities follow from it.") if has_two_classes else "",
    )


@_note
def multi_label(label: str, count: int) -> str:
    return trn(
        "This is a multi-label file. Of its {count:,} label, {label} is evaluated.",
        "This is a multi-label file. Of its {count:,} labels, {label} is evaluated.",
        count,
        label=quoted(label),
    )


@_note
def repeats_pooled(repeats: int) -> str:
    return trn(
        "The pooled counts hold each sample once for {count:,} repeat.",
        "The pooled counts hold each sample once for each of {count:,} repeats.",
        repeats,
    )


@_note
def answers_recalled() -> str:
    return tr("Read as you chose before for a file with these columns.")


# Saved analyses


@_warning
def source_changed(names: Sequence[str]) -> str:
    return tr("Changed since it was read: {names}. These are the saved figures.", names=quoted_list(names))


@_note
def source_gone(names: Sequence[str]) -> str:
    return tr("No longer where it was: {names}. The saved figures do not need it.", names=quoted_list(names))


# Several files and models


@_note
def joined_by_position(rows: int, truth_file: str) -> str:
    return trn(
        "The files share no id column, so the {count:,} row is matched to {file} in order.",
        "The files share no id column, so the {count:,} rows are matched to {file} in order.",
        rows,
        file=truth_file,
    )


@_warning
def ids_without_truth(ids: Sequence[str], count: int, truth_file: str) -> str:
    return tr("Not in {file}: {ids}.", file=truth_file, ids=_some_ids(ids, count))


@_warning
def ids_without_prediction(ids: Sequence[str], count: int, truth_file: str) -> str:
    return tr("In {file}, but with no prediction: {ids}.", file=truth_file, ids=_some_ids(ids, count))


@_warning
def ids_repeated(ids: Sequence[str], count: int, file: str, *, is_truth: bool) -> str:
    return sentences(
        tr("Repeated in {file}: {ids}.", file=file, ids=_some_ids(ids, count)),
        tr("Their truth agrees, and counts once.") if is_truth else tr("Each of those rows is counted."),
    )


def _some_ids(first: Sequence[str], count: int) -> str:
    if count > len(first):
        return trn("{count:,} id, such as {ids}", "{count:,} ids, such as {ids}", count, ids=quoted_list(first))
    return trn("{count:,} id, {ids}", "{count:,} ids, {ids}", count, ids=quoted_list(first))


@_warning
def folds_differ() -> str:
    return tr("The models were tested on different folds, so those are not used.")


# Scores


@_warning
def below_chance(auc: float, score: str, direction: Direction) -> str:
    finding = tr("The AUC of {score} is {auc}, below chance.", score=quoted(score), auc=fraction(auc))
    if direction == Direction.HIGHER:
        return sentences(finding, tr("Check the positive class, or whether lower is positive."))
    return sentences(finding, tr("Check the positive class, or whether higher is positive."))


@_warning
def one_class(name: str, rows: int) -> str:
    return tr(
        "Every row is {name} ({rows:,} in all), so there is no ROC curve and some rates are undefined.",
        name=quoted(name),
        rows=rows,
    )


@_note
def softmax(*, used: bool, columns: int) -> str:
    if not used:
        return tr("The score columns look like logits, but are used as they are.")
    if columns == 2:
        return tr("The 2 score columns are read as logits, and are ranked by their difference.")
    return trn(
        "The {count:,} score column is read as logits, and goes through softmax.",
        "The {count:,} score columns are read as logits, and go through softmax.",
        columns,
    )


@_warning
def score_without_class(column: str) -> str:
    return tr(
        "{column} does not say which class it scores. Choose that class as positive to see its curve.",
        column=quoted(column),
    )


@_note
def rest_merged(positive: str, others: int) -> str:
    return trn(
        "There is one score, so {positive} is judged against the other class.",
        "There is one score, so {positive} is judged against the other {count:,} classes together.",
        others,
        positive=quoted(positive),
    )


@_warning
def too_few_negatives(negatives: int, limit: str, needed: int) -> str:
    return trn(
        "{count:,} negative cannot show an FPR of {limit} on new rows; that takes {needed:,} or more.",
        "{count:,} negatives cannot show an FPR of {limit} on new rows; that takes {needed:,} or more.",
        negatives,
        limit=limit,
        needed=needed,
    )


@_note
def prediction_differs(differing: int, rows: int) -> str:
    return trn(
        "The file's own prediction differs from this threshold's in {differing:,} of {count:,} row.",
        "The file's own prediction differs from this threshold's in {differing:,} of {count:,} rows.",
        rows,
        differing=differing,
    )


# Folds


@_warning
def class_missing_from_fold(name: str, rows: int, folds: Sequence[str], other_classes: int) -> str:
    values = {"folds": listed(folds), "name": quoted(name), "rows": Unit.ROW.counted(rows)}
    finding = trn(
        "Fold {folds} holds no {name} ({rows} in all).",
        "Folds {folds} hold no {name} ({rows} in all).",
        len(folds),
        **values,
    )
    others = trn(
        "The same goes for {count:,} other class in some fold.",
        "The same goes for {count:,} other classes in some fold.",
        other_classes,
    )
    return sentences(finding, others) if other_classes else finding


@_warning
def class_missing_from_training(names: Sequence[str], fold: str) -> str:
    return tr(
        "The training part of fold {fold} holds no {names}, which no model can then predict.",
        fold=fold,
        names=quoted_list(names),
    )


@_warning
def uneven_folds(fold: str, name: str, share: float, fair: float) -> str:
    values = {"fold": fold, "share": percent(share), "name": quoted(name), "fair": percent(fair)}
    return tr("The folds are uneven: fold {fold} tests {share} of {name}, rather than {fair}.", **values)


@_warning
def no_folds(unit: Unit) -> str:
    return tr("There is only {one}, so no folds can be made.", one=Unit(unit).counted(1))


@_note
def groups_kept(source: str, groups: int) -> str:
    return trn(
        "The {count:,} group from {source} stays in one fold.",
        "Each of the {count:,} groups from {source} stays in one fold.",
        groups,
        source=source,
    )


@_warning
def groups_ignored(source: str) -> str:
    return tr("The groups from {source} are ignored, and may be on both sides.", source=source)


@_note
def identities_divided(between: int) -> str:
    return tr(
        "Folds and intervals go by identity. In the pooled figures but between two folds: {pairs}.",
        pairs=Unit.PAIR.counted(between),
    )


@_note
def copies_kept(sets: int, images: int, first: Sequence[str]) -> str:
    return trn(
        "{count:,} image is a copy of {pictures}, such as {first}. Copies stay in one fold.",
        "{count:,} images are copies of {pictures}, such as {first}. Copies stay in one fold.",
        images,
        pictures=Unit.PICTURE.counted(sets),
        first=quoted_list(first, most=3),
    )


@_warning
def label_conflict(sets: int, first: Sequence[str]) -> str:
    values = {"pictures": Unit.PICTURE.counted(sets), "first": quoted_list(first, most=3)}
    return tr("Filed under more than one class: {pictures}, such as {first}.", **values)


@_warning
def few_identities() -> str:
    return tr("There are too few identities to divide, so the folds share them.")


@_warning
def split_leak(count: int, unit: Unit, *, is_trained: bool) -> str:
    leaking = Unit(unit).counted(count)
    if is_trained:
        return tr(
            "On both sides of the file's own folds: {leaking}. Its scores are too good; train again.", leaking=leaking
        )
    return tr("On both sides of a split: {leaking}. A model trained on it will score too well.", leaking=leaking)


# Images and training


@_note
def table_unused(table: str) -> str:
    return tr("The classes are the sub-folders; {table} is not used.", table=table)


@_note
def copy_pairs_dropped(count: int) -> str:
    return tr("Left out, as two copies of one picture: {pairs}.", pairs=Unit.PAIR.counted(count))


@_warning
def stale_scores(*, trained_on: str | None = None, done: int = 0, folds: int = 0) -> str:
    """Either the folds have changed since they were `trained_on`, or only some are `done`."""
    if trained_on is not None:
        return tr(
            "The folds that are set are only a preview. The scores are still those of: {split}.", split=trained_on
        )
    return trn(
        "These figures are for {done:,} of {count:,} fold: training was stopped.",
        "These figures are for {done:,} of {count:,} folds: training was stopped.",
        folds,
        done=done,
    )


@_note
def still_training(done: int, folds: int) -> str:
    return trn(
        "These figures are for {done:,} of {count:,} fold so far.",
        "These figures are for {done:,} of {count:,} folds so far.",
        folds,
        done=done,
    )
