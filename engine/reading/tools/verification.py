"""Score files of verification systems, in which the truth is whether two identities match."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import polars as pl

from ...base.formatting import quoted
from ...base.settings import Settings, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ..columns.class_columns import first_rows
from ..columns.ids import id_text
from ..columns.profiles import sampled_labels
from ..columns.roles import columns_called, unclear
from ..columns.table_with_roles import TableWithRoles
from ..formats.cells import MISSING
from ..formats.table import Column, Table

# Settings name these classes and this column, so they are the same in every language.
GENUINE = "genuine"
IMPOSTOR = "impostor"
_SAME = "same identity"  # not for users
_FEWEST_SCORES = 6
# Without a header, by width: the columns of the claimed identity, the real one, and the probe.
_PLACES = {3: (0, 1, None), 4: (0, 1, 2), 5: (0, 2, 3)}


def identities(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    table = with_roles.table
    columns = list(table.columns.values())
    if any(names.means(column.name, names.PROBE) and len(set(column.sample)) > 2 for column in columns):
        with_roles = with_roles.implying(
            ignored=[each.name for each in columns if names.means(each.name, frozenset(["model"]))]
        )
    pair, is_sure = _named_pair(columns) if table.has_header else _placed_pair(table, columns)
    if pair is None:
        return with_roles
    with_identities = partial(replace, identities=(pair[0].name, pair[1].name))
    if table.has_header and _has_truth(columns):
        return with_identities(with_roles)
    first, second = (id_text(column) for column in pair)
    is_blank = first.str.to_lowercase().is_in(list(MISSING)) | second.str.to_lowercase().is_in(list(MISSING))
    is_same = (first == second).set(is_blank, None)
    if not is_same.any():
        return with_roles
    truth = is_same.replace_strict({True: GENUINE, False: IMPOSTOR}, return_dtype=pl.String).alias(_SAME)
    with_roles = with_roles.with_columns(truth)
    if columns_called(with_roles.table, with_roles.roles.truth or _SAME) != [_SAME]:
        return with_roles.implying(ignored=[_SAME])
    scores = () if table.has_header else (columns[-1].name,)
    sides = {"first": quoted(pair[0].name), "second": quoted(pair[1].name)}
    if not is_sure and with_roles.roles.truth is None:
        cause = tr("the truth may be whether {first} and {second} are the same identity.", **sides)
        remedy = Phrase(
            "Confirm it with {truth} '{column}', or name another column.", truth=named("truth"), column=_SAME
        )
        raise unclear(with_roles.table, replace(with_roles.roles, truth=_SAME, scores=scores), cause, remedy)
    with_roles = with_identities(with_roles).implying(
        truth=_SAME, scores=scores, ignored=[column.name for column in pair]
    )
    return with_roles.noting(tr("genuine where {first} equals {second}", **sides))


def _named_pair(columns: list[Column]) -> tuple[tuple[Column, Column] | None, bool]:
    """The two columns of identities, and whether nothing else could be the truth."""
    sided = [each for each in columns if names.mentions(each.name, names.SIDE) and not each.seems_fractional]
    subjects = {column: tuple(w for w in names.words(column.name) if w not in names.SIDE) for column in sided}
    people = [column for column, words in subjects.items() if words and names.IDENTITY.issuperset(words)]
    pairs = [pair for pair in combinations(people[:10], 2) if subjects[pair[0]] == subjects[pair[1]]]
    # Beside `subject_id`, a bare `id` or `name` is that of the picture.
    pair = max(pairs, key=lambda pair: len(set(subjects[pair[0]]) - {"id", "name"}), default=None)
    if pair is None or not names.mentions(pair[0].name, names.PLACE):
        return pair, True
    return pair, not any(_is_yes_or_no(column) for column in columns if column not in people)


def _has_truth(columns: list[Column]) -> bool:
    """bob's `test_label` names the probe, and its `reference_id` the model."""
    others = (column.name for column in columns if not names.mentions(column.name, names.PROBE | names.SIDE))
    return any(names.means(name, names.TRUTH | names.LABEL) for name in others)


def _is_yes_or_no(column: Column) -> bool:
    return len(labels := sampled_labels(column)) == 2 and names.conventional_pair(labels) is not None


def label_and_score(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    """With no header: a label and a whole-numbered score, or a label and a score among the names of trials."""
    columns = list(with_roles.table.columns.values())
    if with_roles.table.has_header or len(columns) > max(_PLACES) or with_roles.roles.truth is not None:
        return with_roles
    labels = [column for column in columns if _is_yes_or_no(column)]
    scores = [column for column in columns if column.is_numeric and column not in labels]
    if len(labels) != 1 or len(scores) != 1:
        return with_roles
    if not scores[0].seems_fractional:
        steps = np.diff(first_rows(scores)[0])
        if columns != labels + scores or len(set(scores[0].sample)) < _FEWEST_SCORES or (steps == steps[0]).all():
            return with_roles  # ids, or predicted classes
    return with_roles.implying(truth=labels[0].name, scores=[scores[0].name])


def _placed_pair(table: Table, columns: list[Column]) -> tuple[tuple[Column, Column] | None, bool]:
    """bob's four and five columns. They are told from a truth and a prediction by their probes."""
    if len(columns) not in _PLACES or not columns[-1].is_numeric or any(c.seems_fractional for c in columns[:-1]):
        return None, False
    first, second, probe = _PLACES[len(columns)]
    if not set(columns[first].distinct()) & set(columns[second].distinct()):
        return None, False
    pair = columns[first], columns[second]
    if probe is None:
        return pair if len(pair[1].distinct()) > 2 else None, False
    claimed, real, probes = (columns[index].text() for index in (first, second, probe))
    count = probes.n_unique()
    has_one_owner = pl.DataFrame([probes, real]).n_unique() == count
    is_mostly_impostors = 2 * (claimed == real).sum() <= len(real)
    return pair, has_one_owner and (count < len(probes) or (is_mostly_impostors and not columns[probe].is_numeric))


def two_score_columns(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    """Genuine scores in one column and impostor scores in another, which may be longer."""
    table = with_roles.table
    genuine, impostor = (
        [column for column in table.columns.values() if column.seems_fractional and names.mentions(column.name, words)]
        for words in (frozenset([GENUINE]), frozenset([IMPOSTOR, "imposter"]))
    )
    others = (column for column in table.columns.values() if column not in genuine + impostor)
    if len(genuine) != 1 or len(impostor) != 1 or any(column.is_numeric and not _is_index(column) for column in others):
        return with_roles
    if any(names.mentions(name, names.TRUTH | names.LABEL - {GENUINE}) for name in table.columns):
        return with_roles
    values = [column.numbers() for column in genuine + impostor]
    rows = [np.flatnonzero(~np.isnan(each)) for each in values]
    scores = pl.Series(shared_name(genuine[0].name, impostor[0].name), np.r_[values[0][rows[0]], values[1][rows[1]]])
    truth = pl.Series("truth", [GENUINE, IMPOSTOR]).gather(np.repeat([0, 1], [len(each) for each in rows]))
    stacked = replace(table, frame=pl.DataFrame([truth, scores]), places=table.places.take(np.concatenate(rows)))
    return replace(with_roles, table=stacked.noting(tr("a column of genuine scores and one of impostor scores")))


def _is_index(column: Column) -> bool:
    return names.mentions(column.name, names.COUNTER | names.ID)


def shared_name(first: str, second: str) -> str:
    """`genuine_distance` and `impostor_distance` are both a distance."""
    shared = [word for word in names.words(first) if word in names.SCORE and word in names.words(second)]
    return " ".join(shared) or "score"
