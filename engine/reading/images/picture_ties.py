"""Which rows of the user's predictions belong together: by the folder's groups, and as copies of one picture."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...base.arrays import Bools, Ints, shared_codes
from ...base.errors import InputError
from ...base.formatting import Unit
from ...base.notices import Notice
from ...base.progress import Progress
from ...data.dataset import Dataset, Groups
from ...data.known_names import TRAIN
from ...data.row_source import Parts
from ...folds.parts import leaks_across
from .folder_truth import FolderTruth
from .image_set import ImageSet
from .scanning import scan


def with_ties(
    dataset: Dataset, places: Ints, images: ImageSet, folder: FolderTruth | None, progress: Progress
) -> Dataset:
    """`places` gives each position's image, or is negative."""
    scored = [dataset] if dataset.validation is None else [dataset, dataset.validation]
    searched = _to_search(scored, places, images, folder)
    if not len(searched):
        return dataset
    with suppress(InputError):  # the scores stand even if the pictures cannot be read
        searched = scan(searched, progress)
    place_of = {path: place for place, path in enumerate(images.paths)}
    searched_places = np.array([place_of[path] for path in searched.ids()], np.intp)
    picture = np.arange(len(images.paths))
    for rows in searched.copies:
        picture[searched_places[rows]] = searched_places[rows[0]]
    groups = None if folder is None else folder.dataset.groups

    def tied(rows: Dataset) -> Dataset:
        own = places[rows.positions]
        pictures = _or_alone(picture[own.clip(0)], own >= 0, len(picture))
        copies = [members for members in shared_codes(pictures) if np.ptp(own[members])]
        rows = replace(rows, copies=copies, copy_search=searched.copy_search)
        if folder is None or groups is None or dataset.groups is not None:
            return rows
        in_folder = folder.rows_of(own)
        codes = _or_alone(groups.codes[in_folder], in_folder >= 0, int(groups.codes.max()) + 1)
        return replace(rows, groups=Groups(groups.source, codes, groups.names))

    leaks = []
    if folder is not None and dataset.own_split is None:
        leaks = _leaks(np.concatenate([places[each.positions] for each in scored]), picture, folder)
    found = (*leaks, *dataset.notices, *searched.notices)
    return replace(tied(dataset), validation=dataset.validation and tied(dataset.validation), notices=found)


def _or_alone(codes: Ints, is_known: Bools, count: int) -> Ints:
    return np.where(is_known, codes, count + np.cumsum(~is_known) - 1)


def _to_search(scored: list[Dataset], places: Ints, images: ImageSet, folder: FolderTruth | None) -> Dataset:
    """The images that were scored, and those that the model was trained on."""
    label_of: dict[int, str] = {}
    if folder is not None:
        trained = np.flatnonzero(folder.parts_of(np.arange(len(images.paths))) == TRAIN)
        labels = np.array(folder.dataset.classes)[folder.dataset.truth[folder.rows_of(trained)]]
        label_of.update(zip(trained.tolist(), labels.tolist(), strict=True))
    for rows in scored:
        labels = np.array(rows.classes)[rows.truth]
        label_of.update(zip(places[rows.positions].tolist(), labels.tolist(), strict=True))
    kept = sorted(place for place in label_of if place >= 0)
    classes, truth = np.unique([label_of[place] for place in kept], return_inverse=True)
    source = images.folder_of([images.paths[place] for place in kept])
    return Dataset(
        name=images.name, source=source, positions=np.arange(len(kept)), classes=tuple(classes.tolist()), truth=truth
    )


def _leaks(scored: Ints, picture: Ints, folder: FolderTruth) -> list[Notice]:
    """Between the folder's training part and the images of later parts that were scored."""
    every = np.arange(len(picture))
    part = folder.parts_of(every)
    places = every[(part == TRAIN) | ((part >= 0) & np.isin(every, scored))]
    if not len(places):
        return []
    parts = Parts(places, part[places], None)
    found = leaks_across(parts, [picture[places]], Unit.PICTURE, folder.images.name)
    if groups := folder.dataset.groups:
        found += leaks_across(parts, [groups.codes[folder.rows_of(places)]], Unit.GROUP, groups.source)
    return found
