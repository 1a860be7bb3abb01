"""Taking the best reading where it clearly leads, and otherwise putting the competing ones to the user."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list, sentences
from ...base.questions import MissingColumn, UnclearColumns
from ...base.settings import Roles, named
from ...base.translation import Phrase, tr, trn
from ...data import known_names as names
from ..formats.table import Table
from .model_columns import ModelColumns, Outputs
from .prediction_columns import holds
from .profiles import Profile
from .readings import Reading, estimates_of, is_estimated
from .roles import column_listing, unclear

_MOST_OFFERED = 6


def settled_truth(table: Table, roles: Roles, readings: Sequence[Reading], profiles: Mapping[str, Profile]) -> Profile:
    """`readings` come best first."""
    if not (readings and readings[0].has_evidence and (readings[0].models or readings[0].is_well_named)):
        _refuse_measurements(table, roles, profiles)
    rivals = [reading for reading in readings[1:] if reading.rivals(readings[0])]
    if readings and readings[0].has_evidence and not rivals:
        return readings[0].truth
    # A model's own answer is offered only under a name that people give the truth.
    offered = [reading for reading in readings if not reading.is_answer or reading.truth.is_plain]
    offered = [reading for reading in offered if reading.fits or reading.is_well_named]
    close = [reading for reading in offered if reading is readings[0] or reading in rivals]
    if len(close) > 1 and any(reading.has_evidence for reading in close):
        offered = close
        cause = tr("{columns} could each be the truth.", columns=quoted_list(each.truth.name for each in offered))
        remedy = Phrase("Choose with {truth}.", truth=named("truth"))
        kind = UnclearColumns
    else:
        cause = sentences(tr("no column is known to hold the truth."), column_listing(table))
        remedy = Phrase(
            "Name the one with the actual classes with {truth}, or their file with {truth_file}.",
            truth=named("truth"),
            truth_file=named("truth_file"),
        )
        kind = MissingColumn
    whole = [_as_roles(roles, reading.truth, reading.models) for reading in offered[:_MOST_OFFERED]]
    raise unclear(table, whole[0] if whole else roles, cause, remedy, kind, readings=whole)


def _as_roles(roles: Roles, truth: Profile, models: Sequence[ModelColumns]) -> Roles:
    return replace(
        roles,
        truth=truth.name,
        predicted=tuple(model.predicted.name for model in models if model.predicted),
        scores=tuple(name for model in models if model.scores for name in model.scores.owners),
    )


def _refuse_measurements(table: Table, roles: Roles, profiles: Mapping[str, Profile]) -> None:
    for each in profiles.values():
        is_named = each.is_plain and each.mentions(names.TRUTH | names.LABEL)
        if each.is_measure and not each.names_output and (is_named or estimates_of(each, profiles.values())):
            cause = tr("{column} holds measurements rather than classes, as in regression.", column=quoted(each.name))
            remedy = Phrase("If it does hold the classes, name it with {truth}.", truth=named("truth"))
            raise unclear(table, roles, cause, remedy)


def refuse_regression(
    table: Table, truth: Profile, profiles: Mapping[str, Profile], models: Sequence[ModelColumns]
) -> None:
    """Whole numbers can be measurements too, such as prices or years."""
    outputs = [each for each in profiles.values() if each.names_output]
    has_classifier = any(model.predicted or (model.scores and len(model.scores.owners) > 1) for model in models)
    if has_classifier or not is_estimated(truth, outputs):
        return
    finding = trn(
        "{file} looks like regression: {truth} has {count:,} number, and {score} is one estimate of it.",
        "{file} looks like regression: {truth} has {count:,} different numbers, and {score} is one estimate of them.",
        len(truth.column.distinct()),
        file=table.name,
        truth=quoted(truth.name),
        score=quoted(next(each.name for each in outputs if each.is_measure)),
    )
    remedy = Phrase("If they are classes, name one with {positive}.", positive=named("positive"))
    raise InputError(sentences(finding, tr("rocfold judges classifiers.")), remedy)


def no_outputs(table: Table, roles: Roles, outputs: Outputs) -> UnclearColumns:
    """Offers the columns that could be a model's, though nothing says so: all as models, and then each alone."""
    others = outputs.profiles.values()
    labels = [each for each in others if each.repeats and holds(each, outputs.labels)]
    measures = [each for each in others if each.is_measure and len(outputs.classes) == 2]
    labels = [each for each in labels if each.is_plain] or labels
    measures = [each for each in measures if each.names_output] or [each for each in measures if each.is_share]
    if any(each.names_output for each in measures):
        labels = []
    readings = [replace(roles, predicted=(each.name,)) for each in labels]
    readings += [replace(roles, scores=(each.name,)) for each in measures]
    if len(readings) > _MOST_OFFERED:
        readings = []
    elif len(readings) > 1 and not (labels and measures):
        predicted, scores = (tuple(each.name for each in kind) for kind in (labels, measures))
        readings.insert(0, replace(roles, predicted=predicted, scores=scores))
    cause = sentences(tr("no column is known to hold a score or a prediction."), column_listing(table))
    kind: type[UnclearColumns] = MissingColumn
    if len(scores_by_name := [each.name for each in measures if each.names_output]) > 1:
        cause = tr("{columns} could each be the score.", columns=quoted_list(scores_by_name, most=12))
        kind = UnclearColumns
    remedy = Phrase("Name them with {score} or {predicted}.", score=named("scores"), predicted=named("predicted"))
    return unclear(table, readings[0] if readings else roles, cause, remedy, kind, readings=readings)
