"""Images whose classes stand in a table, or in one for each part."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from ...base import notices
from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.formatting import listed, quoted
from ...base.notices import Fix, Notice
from ...base.progress import Progress
from ...base.settings import Changes, Roles, Settings, change
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ...data.dataset import Dataset
from ...data.skipped_rows import SkippedRows
from ...data.split import Split
from ...folds.parts import split_of_parts
from ..columns.roles import columns_called, informative
from ..files.file_tables import FileTables, dataset_of
from ..formats.nested import member_name, split_member
from ..formats.places import Places
from ..formats.table import Column, Table
from ..tools.label_sets import is_indicator
from .image_set import ImageSet
from .label_tables import NamingTable, rows_in
from .name_index import ABSENT, SEVERAL
from .table_contents import free_columns, may_be_output

_SIDE_ROLES = names.FOLD | names.PART | names.GROUP
_ONE_HOT = "label"  # as a list of this name, columns of 0 and 1 are known for the truth


def labelled_by_tables(
    images: ImageSet, tables: Sequence[NamingTable], settings: Settings, progress: Progress
) -> Dataset:
    table, places, table_parts = _stacked(tables)
    roles = replace(settings.roles, id=tables[0].column)
    table = _with_one_hot_named(table, roles)
    of_table = replace(settings, truth_file=None, roles=_label_roles(table, roles))
    files = FileTables([tables[0].source], [table], None, None)
    rows = dataset_of(files, of_table, needs_predictions=False, progress=progress)

    in_table = rows_in(table.places, rows.source)[rows.positions]
    places = places[in_table]
    kept = np.flatnonzero(places >= 0)
    kept = kept[np.argsort(places[kept], kind="stable")]
    if not len(kept):
        cause = tr("No name in {column} of {file} is that of one image.", column=quoted(str(roles.id)), file=table.name)
        raise InputError(cause, change("id"))
    paths = [images.paths[place] for place in places[kept].tolist()]
    own_split = rows.own_split.take(kept) if rows.own_split else _split(images, paths, table_parts[in_table][kept])
    core_depth = {section.part: section.core.depth for section in images.sections}
    outer_folders = np.array([min(core_depth.get(images.part_of(path), 0), path.count("/")) for path in paths])
    dataset = replace(
        rows.take(kept),
        source=replace(images.folder_of(paths, outer_folders), labels=(rows.source, rows.positions[kept])),
        positions=np.arange(len(kept)),
        models=(),
        own_split=own_split,
        skipped=SkippedRows.joined([rows.skipped, SkippedRows.of_files(_left_out(images, table, rows, places))]),
        notices=(*rows.notices, *_unjudged(table, roles, settings)),
    )
    return images.completed(dataset)


def _stacked(tables: Sequence[NamingTable]) -> tuple[Table, Ints, Ints]:
    """With each row's image, and the part of its table."""
    first = tables[0]
    places = np.concatenate([each.places for each in tables])
    parts = np.repeat([each.part or 0 for each in tables], [len(each.places) for each in tables])
    if len(tables) == 1:
        return first.table, places, parts
    frames = [each.table.frame.rename({each.column: first.column}) for each in tables]
    if all(_one_hot_columns(each.table, Roles(id=each.column)) for each in tables):  # a part may lack a class
        every = dict.fromkeys(name for frame in frames for name in frame.columns)
        frames = [frame.with_columns(pl.lit(0).alias(name) for name in every if name not in frame) for frame in frames]
    table = replace(
        first.table,
        name=listed([each.table.name for each in tables], most=3),
        frame=pl.concat(frames, how="diagonal_relaxed"),
        places=Places.stacked([each.table.places for each in tables]),
        coded=frozenset().union(*(each.table.coded for each in tables)),
    )
    return table, places, parts


def _one_hot_columns(table: Table, roles: Roles) -> list[Column]:
    """All but the names, if each is a class with 0 and 1 under it, as in Roboflow's tables."""
    taken = {roles.id, roles.fold, roles.group, roles.part}
    others = [each for name, each in table.columns.items() if name not in taken and not names.means(name, _SIDE_ROLES)]
    flags = [each for each in others if is_indicator(each)]
    rest = informative([each for each in others if each not in flags])
    is_named = any(names.means(each.name, names.TRUTH | names.LABEL) or split_member(each.name) for each in flags)
    return flags if len(flags) > 1 and not rest and not is_named else []


def _with_one_hot_named(table: Table, roles: Roles) -> Table:
    flags = [] if columns_called(table, roles.truth or "") else _one_hot_columns(table, roles)
    members = [each.cells.alias(member_name(_ONE_HOT, each.name)) for each in flags]
    return table.with_columns(*members, without=[each.name for each in flags])


def _label_roles(table: Table, roles: Roles) -> Roles:
    others = [column for column in informative(list(table.columns.values())) if column.name != roles.id]
    if roles.truth is None and len(others) == 1 and not names.means(others[0].name, names.FOLD | names.PART):
        roles = replace(roles, truth=others[0].name)
    # Taken for predictions, these would make the training rows drop out.
    outputs = [column.name for column in others if may_be_output(column)]
    return replace(roles, ignored=(*roles.ignored, *(name for name in outputs if name not in roles.by_column())))


def _unjudged(table: Table, roles: Roles, settings: Settings) -> list[Notice]:
    """In case they are the user's scores after all."""
    columns = [each.name for each in free_columns(table, str(roles.id), roles) if may_be_output(each)]
    if not columns:
        return []
    as_score = Changes(roles=replace(settings.roles, scores=(columns[0],)))
    fix = Fix(Phrase("Judge {column}", column=quoted(columns[0])), as_score)
    return [notices.columns_not_judged(table.name, columns).offering(fix)]


def _split(images: ImageSet, paths: list[str], table_parts: Ints) -> Split | None:
    """By the tables, if there is one for each part; else by the folders."""
    if by_tables := split_of_parts(table_parts):
        return by_tables
    by_folders = [images.part_of(path) for path in paths]
    return None if None in by_folders else split_of_parts(np.array(by_folders))


def _left_out(images: ImageSet, table: Table, rows: Dataset, places: Ints) -> list[tuple[str, str]]:
    ids = rows.ids()
    reasons = {ABSENT: tr("no image has this name"), SEVERAL: tr("several images have this name")}
    unfound = [(f"{table.name}: {ids[row]}", reasons[int(places[row])]) for row in np.flatnonzero(places < 0).tolist()]
    unlabelled = tr("no label in {file}", file=table.name)
    unnamed = np.setdiff1d(np.arange(len(images.paths)), places)
    return unfound + [(images.paths[place], unlabelled) for place in unnamed.tolist()]
