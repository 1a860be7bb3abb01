"""The user's own predictions, joined to a folder by the names of its images."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from ...base import notices
from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.formatting import quoted, sentences
from ...base.notices import Notice
from ...base.progress import Progress
from ...base.questions import Answer, Question
from ...base.settings import Changes, Roles, Settings, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ...data.dataset import Dataset
from ..columns.roles import with_side_roles
from ..columns.table_source import TableSource
from ..files.file_tables import FileTables, dataset_of
from ..formats.places import Places
from ..formats.table import Table
from .folder_truth import FOLDER_CLASS, FOLDER_PART, FolderTruth, disagreement, own_truth
from .image_folder import ImageFolder
from .image_set import ImageSet
from .label_tables import NamingTable, rows_in
from .name_index import SEVERAL
from .picture_ties import with_ties
from .pictured_table import PicturedTable


def joined(
    images: ImageSet, tables: Sequence[NamingTable], folder: FolderTruth | None, settings: Settings, progress: Progress
) -> Dataset:
    """Several `tables` are what several files always are: models, folds or parts."""
    truths = [own_truth(table, folder, settings) for table in tables]
    roles = replace(settings.roles, id=tables[0].column)
    found: list[Notice] = []
    if folder is not None and None in truths and roles.truth in (None, FOLDER_CLASS):
        for table in tables:
            _check_named_once(table, images)
        roles = replace(roles, truth=FOLDER_CLASS, ignored=(*roles.ignored, *(each.name for each in truths if each)))
    elif folder is not None:
        roles = replace(roles, ignored=(*roles.ignored, FOLDER_CLASS))
        for table, column in zip(tables, truths, strict=True):
            found += disagreement(table, column, folder, settings) if column else []
    prepared = [_with_folders_columns(table, folder, roles) for table in tables]
    files = FileTables([table.source for table in tables], prepared, None, None)
    dataset = dataset_of(
        files, replace(settings, truth_file=None, roles=roles), needs_predictions=True, progress=progress
    )
    dataset = _with_pictures(dataset, images, tables, folder, progress)
    return replace(dataset, notices=(*found, *dataset.notices))


def _check_named_once(table: NamingTable, images: ImageSet) -> None:
    """Leaving such rows out would judge the model on whichever images have rare names."""
    unsure = np.flatnonzero(table.places == SEVERAL)
    if not len(unsure):
        return
    cause = tr(
        "{file}: several images in {folder} are called {name}.",
        file=table.table.name,
        folder=images.name,
        name=quoted(table.table.columns[table.column].text()[int(unsure[0])]),
    )
    if not images.has_parts:
        raise InputError(sentences(cause, tr("Write each name with its folder, or add a column of the true classes.")))
    folders = [section.folder for section in images.sections]
    answers = [Answer(each.name, Changes(subfolder=each.path)) for each in folders]
    remedy = Phrase("Name it with {setting}.", setting=named("subfolder"))
    raise Question(sentences(cause, tr("Which part was scored?")), remedy, answers)


def _with_folders_columns(naming: NamingTable, folder: FolderTruth | None, roles: Roles) -> Table:
    table = naming.table
    if naming.column != roles.id and roles.id not in table.columns:
        table = table.with_columns(table.frame[naming.column].alias(str(roles.id)), without=[naming.column])
    if folder is None:
        return table
    added = [folder.classes_of(naming)]
    parts = folder.parts_of(naming.places)
    own = with_side_roles(table, roles)
    # With folds of its own, each row was scored by a model that had not seen it, whatever its part.
    says_nothing = own.fold is None and own.part in (None, FOLDER_PART)
    if says_nothing and (names.TRAIN in parts or {names.VALIDATION, names.TEST} <= set(parts.tolist())):
        added.append(pl.Series(FOLDER_PART, ["train", "val", "test", None]).gather(parts % 4))
    return table.with_columns(*added)


def _with_pictures(
    dataset: Dataset, images: ImageSet, tables: Sequence[NamingTable], folder: FolderTruth | None, progress: Progress
) -> Dataset:
    source = dataset.source
    assert isinstance(source, TableSource)
    # Files that are folds or parts were stacked; of several models, the first file is the source.
    read = tables if source.table.places.file_of_row is not None else tables[:1]
    in_files = rows_in(Places.stacked([each.table.places for each in read]), source)
    places = np.concatenate([each.places for each in read])[in_files]
    table = source.table.noting(tr("the pictures in {folder}", folder=images.name))
    source = PicturedTable.of(replace(source, table=table), _every_picture(images, folder), places)
    validation = dataset.validation and replace(dataset.validation, source=source)
    found = _unmatched(dataset, images, places, folder)
    dataset = replace(dataset, source=source, validation=validation, notices=(*found, *dataset.notices))
    return with_ties(dataset, places, images, folder, progress)


def _every_picture(images: ImageSet, folder: FolderTruth | None) -> ImageFolder:
    outer_folders = np.array([path.count("/") for path in images.paths])
    if folder is not None:
        own = folder.dataset.source
        assert isinstance(own, ImageFolder)
        assert own.outer_folders is not None
        rows = folder.row_of_image[:-1]
        outer_folders = np.where(rows < 0, outer_folders, own.outer_folders[rows])
    return images.folder_of(images.paths, outer_folders)


def _unmatched(dataset: Dataset, images: ImageSet, places: Ints, folder: FolderTruth | None) -> list[Notice]:
    found = []
    lacking = dataset.positions[places[dataset.positions] < 0]
    if len(lacking):
        found.append(notices.rows_without_picture(len(lacking), dataset.source.ids(lacking[:1])[0], images.name))
    if folder is not None:
        every = np.arange(len(images.paths))
        is_due = (folder.rows_of(every) >= 0) & np.isin(folder.parts_of(every), folder.parts_of(places[places >= 0]))
        if len(unscored := np.setdiff1d(every[is_due], places)):
            found.append(notices.images_without_prediction(len(unscored), images.paths[unscored[0]], dataset.name))
    return found
