"""From tables to a dataset: choose the columns, leave out unusable rows, and number the classes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...base import notices
from ...base.errors import InputError
from ...base.formatting import listed, quoted, quoted_list
from ...base.limits import MAX_CLASSES, MAX_MODELS
from ...base.notices import Notice
from ...base.progress import Progress
from ...base.questions import Answer, Question
from ...base.settings import Changes, Settings
from ...data import known_names as names
from ...data.dataset import Dataset
from ...data.label_spelling import in_natural_order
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
    each: list[ModelRows] = []
    found: list[Notice] = []
    for shaped in files:
        progress("Finding the columns", None)
        table = shaped.table
        choice = choose_columns(table, as_in_header(table, shaped.roles), settings, needs_predictions=needs_predictions)
        progress("Reading the scores", None)
        rows, left_out = read_rows(table, choice, settings.order).without_training()
        weights = (column.name for column in unassigned(table, choice.roles) if _is_weight(column.name))
        absent = [name for name in settings.roles.ignored if not any(columns_called(f.table, name) for f in files)]
        found += [notices.nothing_to_ignore(absent)] if absent else []
        found += [*shaped.notices, *choice.notices, *map(notices.weights_unused, weights), *left_out]
        each.append(replace(rows, name=shaped.model_name))
    if len(each) == 1:
        models, skipped = _models_of_table(each[0])
    else:
        models, skipped = aligned(
            [model for rows in each for model in _apart(rows)], is_asked_for=bool(settings.files_as)
        )

    first, classes = models[0], _classes(models, settings)
    built = [pair for rows in models for pair in _models(rows, classes, settings)]
    found += [notice for _, model_notices in built for notice in model_notices]
    said = {label for rows in models if rows.predicted for label in rows.predicted.names}
    if never_true := said - set(first.truth.names):
        found.append(notices.labels_only_predicted(in_natural_order(never_true)))
    if len(first.truth.names) > max(_MOST_CLASSES_OF_ONE_ROW, ID_LIKE_SHARE * len(first)):
        found.insert(0, notices.truth_like_id(str(first.choice.roles.truth), len(first.truth.names), len(first)))
    others = tuple(TableSource(rows.table, rows.choice.roles) for rows in each[1:])
    source = TableSource(first.table, first.choice.roles, others, files[0].identities, folder)
    dataset = Dataset(
        name=listed([rows.table.name for rows in each], most=3),
        source=source,
        positions=first.positions,
        classes=classes,
        truth=first.truth.codes_in(classes),
        models=tuple(model for model, _ in built),
        skipped=skipped,
        notices=tuple({notice.text: notice for notice in found}.values()),
    )
    progress("Finding the folds", None)
    return with_own_folds(dataset, source, models)


def _is_weight(name: str) -> bool:
    return names.mentions(name, names.WEIGHT) and names.is_known_name(name)


def _apart(rows: ModelRows) -> list[ModelRows]:
    column = rows.choice.roles.model
    models = [rows] if column is None else by_model(rows, column)
    return [model if model is rows else replace(model, name=f"{rows.name}: {model.name}") for model in models]


def _models_of_table(rows: ModelRows) -> tuple[list[ModelRows], SkippedRows]:
    """Pooling the rows of several models would give plausible figures that describe none of them."""
    roles = rows.choice.roles
    if roles.model is not None:
        try:
            return aligned(by_model(rows, roles.model), is_asked_for=True)
        except Unaligned as error:
            values = in_natural_order(rows.table.columns[roles.model].distinct())
            answers = [Answer(f"Only {each}", Changes(where=(f"{roles.model}={each}",))) for each in values]
            pooled = replace(roles, model=None, ignored=(*roles.ignored, roles.model))
            raise Question(
                f"{rows.table.name}: {quoted(roles.model)} suggests rows from several models, "
                f"but their samples do not match. {error.cause}",
                f"Choose one with --where {roles.model}=NAME. To pool them all, --ignore that column.",
                [*answers, Answer("Pool all rows", Changes(roles=pooled))],
            ) from error
    for column in unassigned(rows.table, roles):
        if names.means(column.name, names.VARIANT) and 1 < len(column.distinct()) <= MAX_MODELS:
            with suppress(InputError):
                named = replace(rows, choice=replace(rows.choice, roles=replace(roles, model=column.name)))
                models, skipped = aligned(by_model(named, column.name), is_asked_for=False)
                if len(models[0]) >= _ROWS_THAT_SHOW_MODELS or roles.id is not None:
                    return models, skipped
    return aligned([rows], is_asked_for=False)


def _classes(models: Sequence[ModelRows], settings: Settings) -> tuple[str, ...]:
    labels: set[str] = set()
    for rows in models:
        labels.update(rows.truth.names, rows.predicted.names if rows.predicted else ())
        labels.update(label for columns in rows.choice.scores for label in columns.owners.values() if label is not None)
    if len(labels) > MAX_CLASSES:
        raise InputError(f"{models[0].table.name} has {len(labels):,} classes; the limit is {MAX_CLASSES:,}.")
    if len(labels) == 1 and (models[0].values or models[0].predicted):
        # A threshold needs a name for the class that never occurs.
        (only,) = labels
        absent = settings.positive if settings.positive and settings.positive.casefold() != only.casefold() else None
        labels.update(names.conventional_pair(labels) or [absent or f"not {only}"])
    return tuple(in_natural_order(labels))


def _models(rows: ModelRows, classes: tuple[str, ...], settings: Settings) -> list[tuple[Model, list[Notice]]]:
    choice, predicted = rows.choice, rows.predicted.codes_in(classes) if rows.predicted else None
    usual = names.conventional_positive(classes)
    if usual is None and len(classes) == 2 and (by_other_name := choice.coding.positive()) in classes:
        usual = classes.index(by_other_name)
    if not choice.scores:
        name, start = choice.roles.predicted, len(classes) - 1 if usual is None else usual
        return [(Model(rows.name or name, predicted, None, start), [])] if name else []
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
    table, roles, scores = rows.table, rows.choice.roles, model.scores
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
