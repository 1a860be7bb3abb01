"""From a table to a dataset: choose the columns, leave out unusable rows, and number the classes."""

from dataclasses import dataclass, replace

import numpy as np

from .. import notices
from ..arrays import Floats, Ints, code_type
from ..dataset import Dataset
from ..display import counted, quoted, quoted_list
from ..errors import InputError
from ..folds.methods import check_fold_count
from ..folds.parts import split_of_parts
from ..folds.split import OWN, Split
from ..limits import MAX_CLASSES, MAX_FOLDS
from ..notices import Notice
from ..progress import Progress
from ..settings import Roles, Settings
from ..skipped import Skipped
from ..tables.table import Table
from . import names
from .choice import Choice, choose_columns
from .labels import Labels, read_labels
from .models import build_model, class_on_top
from .roles import unassigned, unclear
from .scores import ClassScores, Model, OneScore
from .source import TableSource
from .spelling import in_natural_order


@dataclass(frozen=True, eq=False)
class _Rows:
    """The chosen columns, for the rows at `positions` in the table."""

    positions: Ints
    truth: Labels
    predicted: Labels | None
    values: dict[str, Floats]

    def take(self, rows: Ints) -> "_Rows":
        if len(rows) == len(self.positions):
            return self
        values = {name: column[rows] for name, column in self.values.items()}
        return _Rows(self.positions[rows], self.truth.take(rows), self.predicted and self.predicted.take(rows), values)


def assemble(table: Table, settings: Settings, *, needs_predictions: bool, progress: Progress) -> Dataset:
    progress("Finding the columns", None)
    choice = choose_columns(table, settings, needs_predictions=needs_predictions)
    roles = choice.roles
    progress("Reading the scores", None)
    values = {name: table.columns[name].numbers() for name in roles.scores}
    rows = _Rows(np.arange(len(table.lines), dtype=np.int32), choice.truth, choice.predicted, values)
    found = list(choice.notices)
    found += [notices.weights_unused(c.name) for c in unassigned(table, roles) if _is_weight(c.name)]

    part = _read_parts(table, roles)
    has_predictions = bool(roles.scores or roles.predicted)
    if part is not None and has_predictions:
        training = part == names.TRAIN
        if training.all():
            found.append(notices.training_rows_only())
        elif training.any():
            found.append(notices.training_rows_left_out(int(training.sum())))
            rows = rows.take(np.flatnonzero(~training))
    rows, skipped = _usable(table, rows, part)

    classes = _classes(table, rows, choice, settings)
    if rows.predicted and (never_true := set(rows.predicted.names) - set(rows.truth.names)):
        found.append(notices.labels_only_predicted(in_natural_order(never_true)))
    models, model_notices = _models(table, rows, choice, classes, settings)
    source = TableSource(table, roles)
    dataset = Dataset(
        name=table.name,
        source=source,
        positions=rows.positions,
        classes=classes,
        truth=rows.truth.codes_in(classes),
        models=models,
        skipped=skipped,
        notices=(*found, *model_notices),
    )
    progress("Finding the folds", None)
    if part is not None and has_predictions:
        dataset = _validation_apart(dataset, part[rows.positions])
    dataset = replace(dataset, groups=source.own_groups(dataset.positions))
    if roles.fold is not None:
        return _with_own_folds(dataset, table, roles.fold)
    if part is not None and not has_predictions:
        return replace(dataset, own_split=split_of_parts(part[rows.positions]))
    return dataset


def _is_weight(name: str) -> bool:
    return names.mentions(name, names.WEIGHT) and names.is_known_name(name)


def _read_parts(table: Table, roles: Roles) -> Ints | None:
    if roles.part is None:
        return None
    column = table.columns[roles.part]
    labels = read_labels(column, most=100, noun="spellings of train, val and test")
    parts = names.PARTS
    if flag := names.PART_FLAGS.get(names.words(roles.part)):
        parts = parts | dict.fromkeys(names.YES, flag[0]) | dict.fromkeys(names.NO, flag[1])
    for code, name in enumerate(labels.names):
        if name.lower() not in parts:
            place = column.place(int(np.argmax(labels.codes == code)))
            raise InputError(f"{place}: {quoted(name)} is not train, val or test.", "Change --part, or --ignore it.")
    part: Ints = np.array([*(parts[name.lower()] for name in labels.names), -1], np.int8)[labels.codes]
    return part


def _usable(table: Table, rows: _Rows, part: Ints | None) -> tuple[_Rows, Skipped]:
    faults = {"no truth": rows.truth.codes < 0}
    for name, column in rows.values.items():
        if np.isnan(column.min()):
            faults[f"no score in {quoted(name)}"] = np.isnan(column)
    if rows.predicted is not None:
        faults["no prediction"] = rows.predicted.codes < 0
    if part is not None:
        faults["not in train, val or test"] = part[rows.positions] < 0
    if not any(faulty.any() for faulty in faults.values()):
        return rows, Skipped()
    reason = np.full(len(rows.positions), -1, code_type(len(faults)))
    for code, faulty in reversed(list(enumerate(faults.values()))):
        reason[faulty] = code
    skipped = Skipped.of_lines(table.lines[rows.positions], reason, list(faults))
    if skipped.count == len(reason):
        where, why = skipped.entry(0)
        raise InputError(f"{table.name}: none of the {counted(len(reason), 'row')} can be used; {where} has {why}.")
    return rows.take(np.flatnonzero(reason < 0)), skipped


def _classes(table: Table, rows: _Rows, choice: Choice, settings: Settings) -> tuple[str, ...]:
    labels = {*rows.truth.names, *(rows.predicted.names if rows.predicted else ())}
    labels.update(label for columns in choice.scores for label in columns.owners.values() if label is not None)
    if len(labels) > MAX_CLASSES:
        raise InputError(f"{table.name} has {len(labels):,} classes; the limit is {MAX_CLASSES:,}.")
    if len(labels) == 1 and (choice.scores or rows.predicted):
        # A threshold needs a name for the class that never occurs.
        (only,) = labels
        absent = settings.positive if settings.positive and settings.positive.casefold() != only.casefold() else None
        labels.update(names.conventional_pair(labels) or [absent or f"not {only}"])
    return tuple(in_natural_order(labels))


def _models(
    table: Table, rows: _Rows, choice: Choice, classes: tuple[str, ...], settings: Settings
) -> tuple[tuple[Model, ...], list[Notice]]:
    predicted = rows.predicted.codes_in(classes) if rows.predicted else None
    if not choice.scores:
        name = choice.roles.predicted
        return ((Model(name, predicted, None, names.starting_class(classes)),) if name else ()), []
    models, found = [], []
    for columns in choice.scores:
        model, model_notices = build_model(columns, rows.values, classes, predicted)
        if len(choice.scores) > 1 and isinstance(model.scores, ClassScores):
            model = replace(model, name=f"{model.scores.names[0]} …")
        _check_model(table, choice.roles, model, classes, chosen=bool(settings.roles.scores))
        models.append(model)
        found += model_notices
        if unscored := _unscored(model, classes):
            found.append(notices.classes_without_scores(unscored))
    return tuple(models), found


def _unscored(model: Model, classes: tuple[str, ...]) -> list[str]:
    """The classes that a model with a column for each class leaves out."""
    if not isinstance(model.scores, ClassScores):
        return []
    return [classes[index] for index in sorted(set(range(len(classes))).difference(model.scores.owners))]


def _check_model(table: Table, roles: Roles, model: Model, classes: tuple[str, ...], *, chosen: bool) -> None:
    scores = model.scores
    if model.predicted is None and (unscored := _unscored(model, classes)):
        cause = f"there is no score column for {quoted_list(unscored)}."
        raise unclear(table, roles, cause, "Name a column for every class with --score.")
    if chosen or model.predicted is None or not isinstance(scores, OneScore) or len(classes) > 2:
        return
    # A column such as credit_score may be an input of the model rather than its output.
    is_doubtful = scores.owner is None and not names.is_known_name(scores.name)
    if is_doubtful and class_on_top(scores.values, model.predicted) is None:
        cause = f"{quoted(scores.name)} does not agree with the predicted labels, so it may not be their score."
        raise unclear(table, roles, cause, "Confirm it with --score, or --ignore it.")


def _validation_apart(dataset: Dataset, part: Ints) -> Dataset:
    validation, test = np.flatnonzero(part == names.VALIDATION), np.flatnonzero(part == names.TEST)
    if not (len(validation) and len(test)):
        return dataset
    return dataset.judged_on(test, chosen_on=validation)


def _with_own_folds(dataset: Dataset, table: Table, column: str) -> Dataset:
    folds = read_labels(table.columns[column], most=MAX_FOLDS + 1, noun="folds")
    if len(dataset) < len(folds.codes):
        folds = folds.take(dataset.positions)
    count = len(folds.names)
    if count < 2:
        return dataset
    check_fold_count(count, len(dataset.classes), "Change --fold.")
    in_none = folds.codes < 0
    codes = np.where(in_none, count, folds.codes)
    one_row_each = count == len(dataset) - in_none.sum()
    split = Split(OWN, f"the file's own {count:,} folds", folds.names, codes, tests_one_unit=bool(one_row_each))
    found = (notices.rows_without_fold(int(in_none.sum())),) if in_none.any() else ()
    return replace(dataset, own_split=split, notices=dataset.notices + found)
