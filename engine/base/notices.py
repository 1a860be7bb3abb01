"""Everything that rocfold points out about a result. Each says what is wrong, with numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..data.skipped_rows import SkippedRows
from .formatting import counted, fraction, listed, percent, quoted, quoted_list
from .score_axis import Direction


@dataclass(frozen=True)
class Fix:
    """A change of settings that deals with a notice: its button, and its command-line option."""

    label: str
    option: str
    changes: Mapping[str, object]


@dataclass(frozen=True)
class Notice:
    code: str
    text: str
    fix: Fix | None = None
    is_warning: bool = True


def _note(code: str, text: str, fix: Fix | None = None) -> Notice:
    return Notice(code, text, fix, is_warning=False)


# Reading

SKIPPED, RECALLED, LIKE_ID = "rows_skipped", "answers_recalled", "truth_like_id"


def skipped(rows: SkippedRows, noun: str) -> Notice:
    where, reason = rows.entry(0)
    first = "" if rows.count == 1 else "the first is "
    return Notice(SKIPPED, f"Left out {counted(rows.count, noun)}: {first}{where} ({reason}).")


def truth_like_id(column: str, classes: int, rows: int) -> Notice:
    text = f"{quoted(column)} gives {classes:,} classes for {rows:,} rows, so it is probably an id and not the truth."
    return Notice(LIKE_ID, text)


def spellings_merged(spellings: Sequence[Sequence[str]]) -> Notice:
    sets = listed([" = ".join(map(quoted, each)) for each in spellings], most=4)
    return _note("spellings_merged", f"These spellings are read as one class: {sets}.")


def columns_by_position(pairs: Sequence[tuple[str, str]]) -> Notice:
    mapping = listed([f"{label} = {quoted(column)}" for label, column in pairs])
    return Notice("columns_by_position", f"Labels are matched to the score columns in file order: {mapping}.")


def confidence(column: str, *, rebuilt: bool) -> Notice:
    use = "Each class's probability is rebuilt from it." if rebuilt else "It gives no ROC curve."
    return _note("confidence", f"{quoted(column)} is read as the confidence of the predicted class. {use}")


def weights_unused(column: str) -> Notice:
    return Notice("weights_unused", f"The column {quoted(column)} is not used: every row counts equally.")


def nothing_to_ignore(columns: Sequence[str]) -> Notice:
    return _note("nothing_to_ignore", f"There is no column {quoted_list(columns)} to ignore.")


def predicted_unused(column: str) -> Notice:
    return Notice("predicted_unused", f"{quoted(column)} is not used: its labels are not those of the truth.")


def labels_only_predicted(labels: Sequence[str]) -> Notice:
    return Notice("labels_only_predicted", f"Predicted, but never the truth: {quoted_list(labels)}.")


def classes_without_scores(labels: Sequence[str]) -> Notice:
    return Notice("classes_without_scores", f"There is no score column for {quoted_list(labels)}.")


def rows_without_fold(count: int) -> Notice:
    return Notice("rows_without_fold", f"In the pooled figures but in no fold: {counted(count, 'row')}.")


def training_rows_left_out(count: int) -> Notice:
    return _note("training_rows_left_out", f"Left out of every figure: {counted(count, 'training row')}.")


def training_rows_only() -> Notice:
    return Notice("training_rows_only", "Every row is a training row, so these figures flatter the model.")


def validation_chooses(validation: int, test: int) -> Notice:
    text = f"Rules choose the threshold on {counted(validation, 'validation row')}. "
    return _note("validation_chooses", text + f"The figures are for {counted(test, 'test row')}.")


def margin_unused(column: str, fix: Fix | None) -> Notice:
    text = f"{quoted(column)} is measured from the true class, so it is no class score."
    return _note("margin_unused", text + (" With two classes, the probabilities follow from it." if fix else ""), fix)


def one_of_labels(label: str, count: int) -> Notice:
    return _note("multi_label", f"This is a multi-label file. Of its {count:,} labels, {quoted(label)} is evaluated.")


def repeats_pooled(repeats: int) -> Notice:
    return _note("repeats_pooled", f"The pooled counts hold each sample once for each of {repeats:,} repeats.")


def answers_recalled() -> Notice:
    return _note(RECALLED, "Read as you chose before for a file with these columns.")


# Saved analyses

ABOUT_SOURCES = SOURCE_CHANGED, SOURCE_GONE = "source_changed", "source_gone"


def source_changed(names: Sequence[str]) -> Notice:
    return Notice(SOURCE_CHANGED, f"Changed since it was read: {quoted_list(names)}. These are the saved figures.")


def source_gone(names: Sequence[str]) -> Notice:
    return _note(SOURCE_GONE, f"No longer where it was: {quoted_list(names)}. The saved figures do not need it.")


# Several files and models


def joined_by_position(rows: int, truth_file: str) -> Notice:
    text = f"The files share no id column, so the {counted(rows, 'row')} are matched to {truth_file} in order."
    return _note("joined_by_position", text)


def ids_without_truth(ids: Sequence[str], count: int, truth_file: str) -> Notice:
    return Notice("ids_without_truth", f"Not in {truth_file}: {_some_ids(ids, count)}.")


def ids_without_prediction(ids: Sequence[str], count: int, truth_file: str) -> Notice:
    return Notice("ids_without_prediction", f"In {truth_file}, but with no prediction: {_some_ids(ids, count)}.")


def ids_repeated(ids: Sequence[str], count: int, file: str, effect: str) -> Notice:
    return Notice("ids_repeated", f"Repeated in {file}: {_some_ids(ids, count)}. {effect}")


def _some_ids(first: Sequence[str], count: int) -> str:
    return f"{counted(count, 'id')}{', such as' if count > len(first) else ','} {quoted_list(first)}"


def folds_differ() -> Notice:
    return Notice("folds_differ", "The models were tested on different folds, so those are not used.")


# Scores


def below_chance(auc: float, score: str, direction: Direction) -> Notice:
    flipped = direction.opposite
    text = f"The AUC of {quoted(score)} is {fraction(auc)}, below chance. "
    fix = Fix(f"{flipped.title()} is positive", f"--direction {flipped}", {"direction": flipped})
    return Notice("below_chance", text + f"Check the positive class, or whether {flipped} is positive.", fix)


def one_class(name: str, rows: int) -> Notice:
    text = f"Every row is {quoted(name)} ({rows:,} in all), so there is no ROC curve and some rates are undefined."
    return Notice("one_class", text)


def softmax(*, used: bool, columns: int) -> Notice:
    if not used:
        fix = Fix("Use softmax", "leave out --no-softmax", {"softmax": True})
        return _note("softmax", "The score columns look like logits, but are used as they are.", fix)
    how = "are ranked by their difference" if columns == 2 else "go through softmax"
    fix = Fix("Use them as they are", "--no-softmax", {"softmax": False})
    return _note("softmax", f"The {columns:,} score columns are read as logits, and {how}.", fix)


def score_without_class(column: str) -> Notice:
    text = f"{quoted(column)} does not say which class it scores. Choose that class as positive to see its curve."
    return Notice("score_without_class", text)


def rest_merged(positive: str, others: int) -> Notice:
    text = f"There is one score, so {quoted(positive)} is judged against the other {others:,} classes together."
    return _note("rest_merged", text)


def too_few_negatives(negatives: int, limit: str, needed: int) -> Notice:
    text = f"{counted(negatives, 'negative')} cannot show an FPR of {limit} on new rows; that takes {needed:,} or more."
    return Notice("too_few_negatives", text)


def prediction_differs(rows: int, column_rows: int) -> Notice:
    text = f"The file's own prediction differs from this threshold's in {rows:,} of {counted(column_rows, 'row')}."
    return _note("prediction_differs", text)


# Folds


def class_missing(name: str, rows: int, folds: Sequence[str], other_classes: int, fix: Fix | None) -> Notice:
    where = f"Fold {folds[0]} holds" if len(folds) == 1 else f"Folds {listed(folds)} hold"
    text = f"{where} no {quoted(name)} ({counted(rows, 'row')} in all)."
    if other_classes:
        text += f" The same goes for {counted(other_classes, 'other class', 'other classes')} in some fold."
    return Notice("class_missing_from_fold", text, fix)


def class_not_trained(names: Sequence[str], fold: str, fix: Fix | None) -> Notice:
    text = f"The training part of fold {fold} holds no {quoted_list(names)}, which no model can then predict."
    return Notice("class_missing_from_training", text, fix)


def uneven_folds(fold: str, name: str, share: float, fair: float, fix: Fix | None) -> Notice:
    text = f"The folds are uneven: fold {fold} tests {percent(share)} of {quoted(name)}, rather than {percent(fair)}."
    return Notice("uneven_folds", text, fix)


def make_new_folds() -> Fix:
    return Fix("Make new folds", "--method stratified", {"method": "stratified", "split_copies": False})


def keep_copies() -> Fix:
    return Fix("Keep copies together", "leave out --split-copies", {"split_copies": False})


def use_stratified() -> Fix:
    return Fix("Use stratified folds", "--method stratified", {"method": "stratified"})


def use_fewer_folds(k: int) -> Fix:
    return Fix(f"Use {k} folds", f"--method stratified -k {k}", {"method": "stratified", "k": k})


def no_folds(unit: str) -> Notice:
    return Notice("no_folds", f"There is only one {unit}, so no folds can be made.")


def groups_kept(source: str, groups: int) -> Notice:
    fix = Fix("Ignore groups", "--group-from none", {"group_from": "none"})
    return _note("groups_kept", f"Each of the {counted(groups, 'group')} from {source} stays in one fold.", fix)


def groups_ignored(source: str) -> Notice:
    fix = Fix("Keep groups whole", "leave out --group-from", {"group_from": None})
    return Notice("groups_ignored", f"The groups from {source} are ignored, and may be on both sides.", fix)


def identities_divided(between: int) -> Notice:
    fix = Fix("Ignore identities", "--group-from none", {"group_from": "none"})
    text = (
        f"Folds and intervals go by identity. In the pooled figures but between two folds: {counted(between, 'pair')}."
    )
    return _note("identities_divided", text, fix)


def copies_kept(sets: int, images: int, first: Sequence[str]) -> Notice:
    text = f"{images:,} images are copies of {counted(sets, 'picture')}, such as {quoted_list(first, most=3)}. "
    fix = Fix("Let copies part", "--split-copies", {"split_copies": True})
    return _note("copies_kept", text + "Copies stay in one fold.", fix)


CONFLICT = "label_conflict"


def label_conflict(sets: int, first: Sequence[str]) -> Notice:
    text = f"Filed under more than one class: {counted(sets, 'picture')}, such as {quoted_list(first, most=3)}."
    return Notice(CONFLICT, text)


def few_identities() -> Notice:
    return Notice("few_identities", "There are too few identities to divide, so the folds share them.")


def split_leak(count: int, unit: str, fix: Fix | None, is_trained: bool) -> Notice:
    if is_trained:
        text = f"On both sides of the file's own folds: {counted(count, unit)}. Its scores are too good; train again."
    else:
        text = f"On both sides of a split: {counted(count, unit)}. A model trained on it will score too well."
    return Notice("split_leak", text, fix)


# Images


def table_unused(table: Path) -> Notice:
    fix = Fix(f"Use {table.name}", f"--truth-file {table.name}", {"truth_file": table})
    return _note("table_unused", f"The classes are the sub-folders; {table.name} is not used.", fix)


def copy_pairs_dropped(count: int) -> Notice:
    return _note("copy_pairs_dropped", f"Left out, as two copies of one picture: {counted(count, 'pair')}.")


STALE = "stale_scores"


def stale_scores(trained_on: str) -> Notice:
    return Notice(STALE, f"The folds that are set are only a preview. The scores are still those of: {trained_on}.")


def partly_trained(done: int, folds: int) -> Notice:
    return Notice(STALE, f"These figures are for {done:,} of {counted(folds, 'fold')}: training was stopped.")


def still_training(done: int, folds: int) -> Notice:
    return _note("still_training", f"These figures are for {done:,} of {counted(folds, 'fold')} so far.")
