"""An image folder as labelled rows, from the names of its files alone."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from ...base import notices
from ...base.arrays import code_type
from ...base.errors import InputError
from ...base.limits import MAX_CLASSES
from ...base.settings import Changes, Settings, change
from ...base.translation import Phrase, tr, trn
from ...data.dataset import Dataset
from ...data.label_spelling import in_natural_order
from ...data.skipped_rows import SkippedRows
from ...folds.groups import BY_FOLDER, groups_from
from ...folds.parts import split_of_parts
from .anomalies import as_good_and_defect
from .filing import Filing, Shelf, filing_of, has_class_folders
from .image_set import ImageSet
from .tree import file_name, prefix_above


def tables_to_try(images: ImageSet, settings: Settings) -> list[str]:
    """A table beside the class folders is more often about the images; one outside them is there for the labels."""
    if settings.labels_from is not None:
        return []
    is_filed = has_class_folders(images)
    return [path for path in _tables_near(images) if not is_filed or not path.startswith(images.top.prefix)]


def by_filing(images: ImageSet, settings: Settings) -> Dataset:
    filing = filing_of(images, settings)
    filing = replace(filing, shelves=_spelt_alike(filing.shelves))
    dataset = images.completed(_from_filing(images, filing if settings.verify else as_good_and_defect(filing)))
    tried = set(tables_to_try(images, settings))
    unused = [path for path in _tables_near(images) if path not in tried]
    if not unused:
        return dataset
    name = file_name(unused[0])
    fix = notices.Fix(Phrase("Use {table}", table=name), Changes(truth_file=images.root / unused[0]))
    return replace(dataset, notices=(*dataset.notices, notices.table_unused(name).offering(fix)))


def _tables_near(images: ImageSet) -> list[str]:
    """Those that are not among the images of one class."""
    cores = [section.core.prefix for section in images.sections]
    with_images = tuple(folder.prefix for folder in images.top.children)

    def is_near(path: str) -> bool:
        return any(core.startswith(prefix_above(path)) for core in cores) or not path.startswith(with_images)

    return list(filter(is_near, images.tables))


def _from_filing(images: ImageSet, filing: Filing) -> Dataset:
    shelves = filing.shelves
    classes = filing.classes or tuple(in_natural_order({shelf.label for shelf in shelves}))
    _check_classes(images.name, classes)
    shelf_of = {path: number for number, shelf in enumerate(shelves) for path in shelf.paths}
    paths = [path for path in images.paths if path in shelf_of]
    strays = [(path, filing.why_unlabelled) for path in images.paths if path not in shelf_of]
    shelf_of_row = np.array([shelf_of[path] for path in paths])

    code_of = {label: code for code, label in enumerate(classes)}
    truth = np.array([code_of[shelf.label] for shelf in shelves], code_type(len(classes)))[shelf_of_row]
    outer_folders = np.array([shelf.outer_folders for shelf in shelves])[shelf_of_row]
    parts = None if shelves[0].part is None else np.array([shelf.part for shelf in shelves])[shelf_of_row]
    folder = replace(images.folder_of(paths, outer_folders), description=filing.description, has_kinds=filing.has_kinds)
    positions = np.arange(len(paths))
    return Dataset(
        name=images.name,
        source=folder,
        positions=positions,
        classes=classes,
        truth=truth,
        groups=groups_from(folder, positions, BY_FOLDER) if _has_group_folders(shelves) else None,
        own_split=None if parts is None else split_of_parts(parts),
        skipped=SkippedRows.of_files(strays),
    )


def _spelt_alike(shelves: list[Shelf]) -> list[Shelf]:
    """Classes in different parts may differ in letter case; two in the same part are two classes."""
    distinct = {(shelf.part, shelf.label) for shelf in shelves}
    if len({(part, label.casefold()) for part, label in distinct}) < len(distinct):
        return shelves
    usual: dict[str, str] = {}
    return [shelf._replace(label=usual.setdefault(shelf.label.casefold(), shelf.label)) for shelf in shelves]


def _check_classes(name: str, classes: tuple[str, ...]) -> None:
    if len(classes) < 2:
        cause = tr("The folders of {folder} do not give two classes.", folder=name)
        raise InputError(cause, change("labels_from"))
    if len(classes) > MAX_CLASSES:
        raise InputError(
            trn(
                "{folder} has {count:,} class folder; the limit is {most:,}.",
                "{folder} has {count:,} class folders; the limit is {most:,}.",
                len(classes),
                folder=name,
                most=MAX_CLASSES,
            )
        )


def _has_group_folders(shelves: list[Shelf]) -> bool:
    """Whether every class has several sub-folders, such as one for each patient."""
    inner: defaultdict[str, set[str]] = defaultdict(set)
    for shelf in shelves:
        for prefix in set(map(prefix_above, shelf.paths)):
            inner[shelf.label].update(prefix.split("/")[shelf.outer_folders : -1][:1])
    return all(len(folders) > 1 for folders in inner.values())
