"""From tables to a dataset: choose the columns, leave out unusable rows, and number the classes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...base import notices
from ...base.errors import InputError
from ...base.formatting import listed, quoted, quoted_list, sentences
from ...base.limits import MAX_CLASSES, MAX_MODELS
from ...base.notices import Notice
from ...base.progress import Progress
from ...base.questions import Answer, Question
from ...base.settings import Changes, Settings, named
from ...base.translation import Phrase, tr, trn
from ...data import known_names as names
from ...data.dataset import Dataset
from ...data.label_spelling import in_natural_order, other_than
from ...data.scores import ClassScores, Model, OneScore
from ...data.skipped_rows import SkippedRows
from .alignment import Unaligned, aligned, by_model
from .column_choice import choose_columns
from .labels import ID_LIKE_SHARE
from .model_rows import ModelRows, read_rows
from .own_folds import with_own_folds
from .roles import as_in_header, columns_called, unassigned, unclear
from .score_meaning import build_model, class_on_top
from .table_source import TableSource
from .table_with_roles import TableWithRoles

_ROWS_THAT_SHOW_MODELS = 20
_MOST_CLASSES_OF_ONE_ROW = 20


def assemble(
    files: Sequence[TableWithRoles],
    folder: Path | None,
    settings: Settings,
    *,
    needs_predictions: bool,
    progress: Progress,
) -> Dataset:
    """Several `files` are several models. Raises `Unaligned` if their rows do not match."""
    rows_by_file: list[ModelRows] = []
    found: list[Notice] = []
    absent = [name for name in settings.roles.ignored if not any(columns_called(file.table, name) for file in files)]
    if absent:
        found.append(notices.nothing_to_ignore(absent))
    for file in files:
        progress(tr("Finding the columns"), None)
        table = file.table
        choice = choose_columns(table, as_in_header(table, file.roles), settings, needs_predictions=needs_predictions)
        progress(tr("Reading the scores"), None)
        rows, left_out = read_rows(table, choice, settings.order).without_training()
        weights = (column.name for column in unassigned(table, choice.roles) if _is_weight(column.name))
        found += [*file.notices, *choice.notices, *map(notices.weights_unused, weights), *left_out]
        rows_by_file.append(replace(rows, name=file.model_name))
    if len(files) == 1:
        models, skipped = _models_of_table(rows_by_file[0])
    else:
        unaligned = [model for rows in rows_by_file for model in _models_of_file(rows)]
        models, skipped = aligned(unaligned, is_asked_for=bool(settings.files_as))

    first = models[0]
    classes = _classes(models, settings)
    built = [pair for rows in models for pair in _models(rows, classes, settings)]
    found += [notice for _, model_notices in built for notice in model_notices]
    said = {label for rows in models if rows.predicted for label in rows.predicted.names}
    if never_true := said - set(first.truth.names):
        found.append(notices.labels_only_predicted(in_natural_order(never_true)))
    if len(first.truth.names) > max(_MOST_CLASSES_OF_ONE_ROW, ID_LIKE_SHARE * len(first)):
        found.insert(0, notices.truth_like_id(str(first.choice.roles.truth), len(first.truth.names), len(first)))
    others = tuple(TableSource(rows.table, rows.choice.roles) for rows in rows_by_file[1:])
    source = TableSource(first.table, first.choice.roles, others, files[0].identities, folder)
    dataset = Dataset(
        name=listed([file.table.name for file in files], most=3),
        source=source,
        positions=first.positions,
        classes=classes,
        truth=first.truth.codes_in(classes),
        models=tuple(model for model, _ in built),
        skipped=skipped,
        notices=tuple(notices.each_once(found)),
    )
    progress(tr("Finding the folds"), None)
    return with_own_folds(dataset, source, models)


def _is_weight(name: str) -> bool:
    return names.mentions(name, names.WEIGHT) and names.is_known_name(name)


def _models_of_file(rows: ModelRows) -> list[ModelRows]:
    """Of one file among several."""
    column = rows.choice.roles.model
    if column is None:
        return [rows]
    return [replace(model, name=f"{rows.name}: {model.name}") for model in by_model(rows, column)]


def _models_of_table(rows: ModelRows) -> tuple[list[ModelRows], SkippedRows]:
    """Pooling the rows of several models would give plausible figures that describe none of them."""
    roles = rows.choice.roles
    if roles.model is not None:
        try:
            return aligned(by_model(rows, roles.model), is_asked_for=True)
        except Unaligned as error:
            raise _which_model(rows, roles.model, error) from error
    for column in unassigned(rows.table, roles):
        if names.means(column.name, names.VARIANT) and 1 < len(column.distinct()) <= MAX_MODELS:
            with suppress(InputError):
                choice = replace(rows.choice, roles=replace(roles, model=column.name))
                models, skipped = aligned(by_model(replace(rows, choice=choice), column.name), is_asked_for=False)
                if len(models[0]) >= _ROWS_THAT_SHOW_MODELS or roles.id is not None:
                    return models, skipped
    return aligned([rows], is_asked_for=False)


def _which_model(rows: ModelRows, column: str, mismatch: Unaligned) -> Question:
    finding = tr(
        "{file}: {column} suggests rows from several models, but their samples do not match.",
        file=rows.table.name,
        column=quoted(column),
    )
    remedy = Phrase(
        "Choose one with {where}. To pool them all, {ignore} that column.",
        where=named("where", (tr("{column}=NAME", column=column),)),
        ignore=named("ignored"),
    )
    models = in_natural_order(rows.table.columns[column].distinct())
    answers = [Answer(tr("Only {model}", model=model), Changes(where=(f"{column}={model}",))) for model in models]
    roles = rows.choice.roles
    pooled = replace(roles, model=None, ignored=(*roles.ignored, column))
    answers.append(Answer(tr("Pool all rows"), Changes(roles=pooled)))
    return Question(sentences(finding, mismatch.cause), remedy, answers)


def _classes(models: Sequence[ModelRows], settings: Settings) -> tuple[str, ...]:
    labels: set[str] = set()
    for rows in models:
        labels.update(rows.truth.names, rows.predicted.names if rows.predicted else ())
        labels.update(label for columns in rows.choice.scores for label in columns.owners.values() if label is not None)
    if len(labels) > MAX_CLASSES:
        cause = trn(
            "{file} has {count:,} class; the limit is {most:,}.",
            "{file} has {count:,} classes; the limit is {most:,}.",
            len(labels),
            file=models[0].table.name,
            most=MAX_CLASSES,
        )
        raise InputError(cause)
    if len(labels) == 1 and (models[0].values or models[0].predicted):
        # A threshold needs a name for the class that never occurs.
        (only,) = labels
        absent = settings.positive if settings.positive and settings.positive.casefold() != only.casefold() else None
        labels.update(names.conventional_pair(labels) or [absent or other_than(only)])
    return tuple(in_natural_order(labels))


def _models(rows: ModelRows, classes: tuple[str, ...], settings: Settings) -> list[tuple[Model, list[Notice]]]:
    choice = rows.choice
    predicted = rows.predicted.codes_in(classes) if rows.predicted else None
    usual = names.conventional_positive(classes)
    if usual is None and len(classes) == 2:
        by_other_name = choice.coding.positive()
        if by_other_name in classes:
            usual = classes.index(by_other_name)
    if not choice.scores and choice.roles.predicted:
        start = len(classes) - 1 if usual is None else usual
        return [(Model(rows.name or choice.roles.predicted, predicted, None, start), [])]
    built = []
    for columns in choice.scores:
        model, found = build_model(columns, rows.values, classes, predicted, usual)
        if isinstance(model.scores, ClassScores) and len(columns.owners) == 1:
            made_from = choice.roles.predicted or "", *columns.owners
            model = replace(model, scores=replace(model.scores, rebuilt_from=made_from))
        _check_model(rows, model, classes, chosen=bool(settings.roles.scores))
        if unscored := _unscored(model, classes):
            found.append(notices.classes_without_scores(unscored))
        name = rows.name or model.name
        if len(choice.scores) > 1:
            own = f"{model.scores.names[0]} …" if isinstance(model.scores, ClassScores) else model.name
            name = f"{rows.name}: {own}" if rows.name else own
        built.append((replace(model, name=name), found))
    return built


def _unscored(model: Model, classes: tuple[str, ...]) -> list[str]:
    """The classes that a model with a column for each class leaves out."""
    if not isinstance(model.scores, ClassScores):
        return []
    return [classes[index] for index in sorted(set(range(len(classes))).difference(model.scores.owners))]


def _check_model(rows: ModelRows, model: Model, classes: tuple[str, ...], *, chosen: bool) -> None:
    roles = rows.choice.roles
    scores = model.scores
    unscored = _unscored(model, classes)
    if unscored and model.predicted is None:
        cause = tr("there is no score column for {classes}.", classes=quoted_list(unscored))
        remedy = Phrase("Name a column for every class with {score}.", score=named("scores"))
        raise unclear(rows.table, roles, cause, remedy)
    if chosen or model.predicted is None or not isinstance(scores, OneScore) or len(classes) > 2:
        return
    # A column such as credit_score may be an input of the model rather than its output.
    is_doubtful = scores.owner is None and not names.is_known_name(scores.name)
    if is_doubtful and class_on_top(scores.values, model.predicted) is None:
        cause = tr(
            "{column} does not agree with the predicted labels, so it may not be their score.",
            column=quoted(scores.name),
        )
        remedy = Phrase("Confirm it with {score}, or {ignore} it.", score=named("scores"), ignore=named("ignored"))
        raise unclear(rows.table, roles, cause, remedy)
