"""What a folder knows of the rows of a table that names its images, and whose truth counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from ...base import notices
from ...base.arrays import Ints
from ...base.formatting import Unit, quoted, sentences
from ...base.notices import Fix, Notice
from ...base.questions import Answer, Question
from ...base.settings import Changes, Settings, named
from ...base.translation import Phrase, tr
from ...data import known_names as names
from ...data.dataset import Dataset
from ...data.label_spelling import spelling_key, tidy_label
from ...data.model_names import is_model_name
from ...folds.parts import TEST_FOLD
from ..columns.roles import columns_called
from ..formats.table import Column
from .image_set import ImageSet
from .label_tables import NamingTable
from .table_contents import free_columns, truth_columns

# Settings name these made columns, so they are the same in every language.
FOLDER_CLASS = "folder's class"  # not for users
FOLDER_PART = "folder's part"  # not for users


@dataclass(frozen=True, eq=False)
class FolderTruth:
    images: ImageSet
    dataset: Dataset  # the images with the labels that they have without the predictions

    @cached_property
    def row_of_image(self) -> Ints:
        """−1 for one with no label. There is one more of those at the end, for names that match no image."""
        row_of = {path: row for row, path in enumerate(self.dataset.ids())}
        return np.array([*(row_of.get(path, -1) for path in self.images.paths), -1])

    def rows_of(self, places: Ints) -> Ints:
        return self.row_of_image[places.clip(-1)]

    def classes_of(self, table: NamingTable) -> pl.Series:
        codes = np.append(self.dataset.truth, [len(self.dataset.classes)])[self.rows_of(table.places)]
        classes = (name.encode(errors="replace").decode() for name in self.dataset.classes)  # a name may be no Unicode
        return pl.Series(FOLDER_CLASS, [*classes, None]).gather(codes)

    def parts_of(self, places: Ints) -> Ints:
        """−1 where it is not known."""
        split = self.dataset.own_split
        if split is None or len(split) > 1:
            return np.full(len(places), -1)
        judged = names.TEST if split.names[0] == TEST_FOLD else names.VALIDATION
        parts = np.where(split.fold == 0, judged, names.TRAIN)
        if split.validation is not None:
            parts[split.validation] = names.VALIDATION
        of_places: Ints = np.append(parts, -1)[self.rows_of(places)]
        return of_places

    def differing_rows(self, table: NamingTable, column: Column) -> Ints | None:
        """`None` if the column has classes of another kind, which can neither agree nor differ."""
        theirs = self.classes_of(table)
        own = column.text()
        is_known = (theirs.is_not_null() & (own.str.strip_chars() != "")).to_numpy()
        pairs = pl.DataFrame({"own": own, "theirs": theirs}).filter(is_known)
        key_of = {name: spelling_key(tidy_label(name)) for name in {*pairs["own"], *pairs["theirs"]}}
        own_keys = {key_of[name] for name in pairs["own"].unique()}
        classes = {spelling_key(tidy_label(name)) for name in self.dataset.classes}
        if own_keys <= classes:
            keys = pairs.select(pl.all().replace(key_of))
            differs = keys["own"] != keys["theirs"]
        elif own_keys <= set(map(str, range(len(classes)))):
            # Each index stands for the class that it is with most often.
            differs = pairs.select(pl.col("theirs") != pl.col("theirs").mode().sort().first().over("own")).to_series()
        else:
            return None
        rows: Ints = np.flatnonzero(is_known)[differs.to_numpy()]
        return rows


def own_truth(table: NamingTable, folder: FolderTruth | None, settings: Settings) -> Column | None:
    """The table's own column of truth. It asks where a `label` may as well be what the model said."""
    roles = settings.roles
    if roles.truth is not None:
        return next((table.table.columns[name] for name in columns_called(table.table, roles.truth)), None)
    free = free_columns(table.table, table.column, roles)
    column = next(iter(truth_columns(free) or _with_the_folders_classes(table, free, folder)), None)
    is_given_as_truth = settings.truth_file is not None and table.source == Path(settings.truth_file)
    if column is None or folder is None or is_given_as_truth or names.mentions(column.name, names.TRUTH):
        return column
    has_answers = any(names.mentions(each.name, names.PREDICTED) and not each.seems_fractional for each in free)
    differing = folder.differing_rows(table, column)
    if differing is None or not len(differing) or has_answers or roles.predicted:
        return column
    raise _truth_or_prediction(table, column, folder, len(differing), settings)


def _with_the_folders_classes(table: NamingTable, free: Sequence[Column], folder: FolderTruth | None) -> list[Column]:
    """Such as `species`, which would otherwise pass for a model that is never wrong."""
    if folder is None:
        return []
    worded = (each for each in free if not each.is_numeric and not names.is_output_name(each.name))
    unnamed = (each for each in worded if not is_model_name(names.words(each.name)))
    return [each for each in unnamed if folder.differing_rows(table, each) is not None]


def _truth_or_prediction(
    table: NamingTable, column: Column, folder: FolderTruth, differing: int, settings: Settings
) -> Question:
    values = {"file": table.table.name, "column": quoted(column.name), "folder": folder.images.name}
    finding = tr(
        "{file}: {column} differs from the classes in {folder} for {images}.",
        images=Unit.IMAGE.counted(differing),
        **values,
    )
    remedy = Phrase(
        "Give {predicted} or {truth}.", predicted=named("predicted", (column.name,)), truth=named("truth", column.name)
    )
    answers = [
        Answer(tr("A model's predictions"), Changes(roles=replace(settings.roles, predicted=(column.name,)))),
        Answer(tr("The true classes"), Changes(roles=replace(settings.roles, truth=column.name))),
    ]
    return Question(sentences(finding, tr("What does it hold?")), remedy, answers)


def disagreement(table: NamingTable, column: Column, folder: FolderTruth, settings: Settings) -> list[Notice]:
    differing = folder.differing_rows(table, column)
    if differing is None or not len(differing):
        return []
    first = folder.images.paths[table.places[differing[0]]]
    notice = notices.truth_differs_from_folder(table.table.name, len(differing), first)
    roles = replace(settings.roles, truth=FOLDER_CLASS, ignored=(column.name,))
    return [notice.offering(Fix(Phrase("Use the folder's classes"), Changes(roles=roles)))]
