"""Which class a column of scores, or a predicted label, stands for where no name says so.

The model's own answers may settle it. Its accuracy never does.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...base import notices
from ...base.formatting import quoted, quoted_list
from ...base.settings import Settings, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ..formats.nested import split_member
from ..formats.table import Table
from .codings import ask_for_pairing, classes_question, codings_differ, describe_codings
from .column_choice import ColumnChoice
from .model_columns import ModelColumns
from .profiles import Profile
from .relations import answers_of, is_telling
from .roles import in_file, unclear
from .score_columns import ScoreColumns, are_ranks


def in_truths_coding(
    table: Table,
    choice: ColumnChoice,
    model: ModelColumns,
    members: Sequence[Profile],
    class_of: Mapping[str, str],
    settings: Settings,
) -> ColumnChoice:
    """With its predicted labels paired with the classes; or without them, if its scores can stand alone."""
    truth, predicted, profile = choice.truth, choice.predicted, model.predicted
    if predicted is None or profile is None or not codings_differ(truth, predicted):
        return choice
    if settings.roles.predicted and set(truth.names) < set(predicted.names):
        return choice  # the user confirms that the model predicts more classes than occur
    owners = [owner and class_of.get(owner, owner) for owner in model.scores.owners.values()] if model.scores else []
    pairs = _by_meaning(predicted.names, truth.names) or _by_scores(profile, members, owners, truth.names)
    if pairs and pairs.keys() >= set(predicted.names):
        notice = notices.codings_paired(profile.name, sorted(pairs.items()))
        return replace(choice, predicted=predicted.renamed(pairs.get), notices=[notice])
    # A lone score that names no class may be the predicted class's confidence, so it cannot stand alone.
    if owners and (settings.roles.scores or owners != [None]):
        return replace(choice, predicted_column=None, predicted=None, notices=[notices.predicted_unused(profile.name)])
    cause = describe_codings(truth, choice.roles.truth or "", predicted, profile.name)
    ask_for_pairing(truth, predicted, in_file(table.name, cause))
    remedy = Phrase(
        "If the model can predict classes that never occur, confirm it with {predicted}. "
        "If these are scores, name the column with {score}.",
        score=named("scores"),
        predicted=named("predicted"),
    )
    raise unclear(table, replace(choice.roles, predicted=(profile.name,)), cause, remedy)


def _by_meaning(said: Sequence[str], classes: Sequence[str]) -> dict[str, str] | None:
    """Yes is true and 1, whatever the question."""
    pair = names.conventional_pair(classes)
    if pair is None or not {label.casefold() for label in (*said, *classes)} <= names.YES | names.NO:
        return None
    return {label: pair[label.casefold() in names.NO] for label in said}


def _by_scores(
    prediction: Profile, members: Sequence[Profile], owners: Sequence[str | None], classes: Sequence[str]
) -> dict[str, str] | None:
    places = answers_of(prediction, members, in_every_row=True) if members and is_telling(prediction) else None
    if places is None:
        return None
    if len(members) > 1:
        order: Sequence[str | None] = owners if any(owners) else _indexes(len(members), classes) or owners
        return {label: owner for label, place in places.items() if (owner := order[place])}
    conventional = names.conventional_pair(classes)
    # Detectors of anomalies answer −1 for what the truth calls 1, and score the normal rows high.
    is_plain = conventional is not None and "-1" not in places and not members[0].mentions(names.CONFIDENCE)
    scored = owners[0] or (conventional[members[0].mentions(names.DISTANCE)] if conventional and is_plain else None)
    if scored is None or len(classes) != 2 or scored not in classes:
        return None
    other = classes[1 - classes.index(scored)]
    return {label: scored if place else other for label, place in places.items()}


def _indexes(count: int, classes: Sequence[str]) -> list[str] | None:
    """Labels 0 to K−1 index K columns in file order."""
    indexes = [str(index) for index in range(count)]
    return indexes if set(classes) <= set(indexes) else None


def in_class_order(
    table: Table,
    choice: ColumnChoice,
    model: ModelColumns,
    members: Sequence[Profile],
    class_of: Mapping[str, str],
) -> ScoreColumns:
    """`class_of` gives the truth's name for each name that score columns use."""
    assert model.scores is not None
    owners = model.scores.owners
    if not choice.roles.scores and split_member(members[0].name) and are_ranks(members):
        raise _ranks_question(table, choice, members[0])
    is_named = len(members) == 1 or any(owners.values())
    if not is_named:
        order = _order_of_answers(model.predicted, members, choice, class_of) or _order_of_indexes(
            table, members, list(class_of)
        )
        owners = dict(zip(owners, order, strict=True))
    named_by_truth = {name: owner and class_of.get(owner, owner) for name, owner in owners.items()}
    return ScoreColumns(named_by_truth, by_position=not is_named)


def _ranks_question(table: Table, choice: ColumnChoice, first: Profile) -> Exception:
    name = (split_member(first.name) or [first.name])[0]
    cause = tr("{column} is sorted in every row, so its places may be ranks rather than classes.", column=quoted(name))
    remedy = Phrase(
        "If they are classes, name it with {score}; otherwise {ignore} it.",
        score=named("scores"),
        ignore=named("ignored"),
    )
    return unclear(table, choice.roles, cause, remedy)


def _order_of_answers(
    prediction: Profile | None, members: Sequence[Profile], choice: ColumnChoice, class_of: Mapping[str, str]
) -> list[str] | None:
    """Each column's class, if a predicted class always goes with one and the same top column."""
    if prediction is None or choice.predicted is None or (places := answers_of(prediction, members)) is None:
        return None
    # The file's own spelling of each label may have been merged or paired since.
    written = prediction.every_label
    rows = {label: int((written.codes == written.names.index(label)).argmax()) for label in places}
    found = {place: choice.predicted.names[choice.predicted.codes[rows[label]]] for label, place in places.items()}
    classes = dict.fromkeys([*choice.truth.names, *choice.predicted.names])
    rest = [label for label in classes if label not in found.values()]
    if len(members) != len(classes) or len(rest) > 1:
        return None
    name_of = {label: name for name, label in class_of.items()}
    return [name_of.get(label := found[at] if at in found else rest[0], label) for at in range(len(members))]


def _order_of_indexes(table: Table, members: Sequence[Profile], classes: Sequence[str]) -> list[str]:
    headers = [member.name for member in members]
    if headers[0] in table.unordered and all(map(str.isdecimal, classes)):
        # Columns that were made from the labels in each row have no order for indexes to follow.
        labels = [member[1] for member in map(split_member, headers) if member]
        cause = tr(
            "the truth is numbered, but the scores are for {labels}. Which is which?", labels=quoted_list(labels)
        )
        raise classes_question(in_file(table.name, cause), labels, [str(index) for index in range(len(labels))])
    if indexes := _indexes(len(members), classes):
        return indexes
    # These become class names, which settings and JSON hold.
    absent = [f"absent class {number + 1}" for number in range(len(members) - len(classes))]  # not for users
    cause = tr("which class does each of {columns} score?", columns=quoted_list(headers, most=4))
    raise classes_question(in_file(members[0].column.file_name, cause), [*classes, *absent], headers)
