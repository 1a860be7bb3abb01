"""One fold as train and val folders of copies. The user's images are only read."""

import os
import shutil
from pathlib import Path

import numpy as np

from ...engine import Folding, InputError
from ...engine.base.arrays import Ints
from ...engine.base.errors import SettingName
from ...engine.base.formatting import quoted, quoted_list
from ...engine.base.leftovers import clear_leftovers, temporary, unfinished_beside
from ...engine.base.progress import Progress, silent
from ...engine.base.safe_writing import check_not_read_only, explaining_failure
from ...engine.base.translation import Phrase, tr
from ...engine.data.dataset import Dataset

_UNFIT = str.maketrans(dict.fromkeys('/\\:*?"<>|\0', "_"))
_VAL_FOLD = SettingName("val_fold", "--val-fold", None)


def copy_folds(folding: Folding, destination: Path, fold_name: str | None = None, progress: Progress = silent) -> str:
    """The folder appears whole or not at all. Returns a sentence about it."""
    dataset = folding.dataset
    split = folding.split
    if not dataset.source.has_row_files or not len(split):
        raise InputError(tr("Only the folds of an image folder can be copied into folders."))
    if fold_name is not None and fold_name not in split.names:
        cause = tr("There is no fold {fold}, only {folds}.", fold=quoted(fold_name), folds=quoted_list(split.names))
        raise InputError(cause, Phrase("Change {setting}.", setting=_VAL_FOLD))
    destination = destination.resolve()
    if destination.is_relative_to(dataset.source.picture_files().root.resolve()):
        raise InputError(
            tr("{folder} is inside the image folder, which would then hold every image twice.", folder=destination)
        )
    fold = 0 if fold_name is None else split.names.index(fold_name)
    parts = {"train": split.train_rows(fold), "val": split.test_rows(fold)}
    if split.validation is not None:
        parts["test"] = parts["val"]
        parts["val"] = np.flatnonzero(split.validation)

    with explaining_failure(destination):
        if destination.exists() and any(destination.iterdir()):
            remedy = Phrase("Choose a new folder, so that nothing is overwritten.")
            raise InputError(tr("{folder} is not empty.", folder=destination), remedy)
        if destination.exists():
            check_not_read_only(destination)
        clear_leftovers(destination)
        with temporary(unfinished_beside(destination)) as staged:
            staged.mkdir()
            _copy_parts(dataset, parts, staged, progress)
            if destination.exists():
                destination.rmdir()
            staged.rename(destination)
    values = {part: len(rows) for part, rows in parts.items()} | {"folder": destination.name}
    if "test" in parts:
        return tr("Copied the images into {folder}: {train:,} to train, {val:,} to val, {test:,} to test.", **values)
    return tr("Copied the images into {folder}: {train:,} to train, {val:,} to val.", **values)


def _copy_parts(dataset: Dataset, parts: dict[str, Ints], destination: Path, progress: Progress) -> None:
    source = dataset.source
    for number, (part, rows) in enumerate(parts.items()):
        class_folders = [destination / part / _class_folder(name) for name in dataset.classes]
        for folder in class_folders:  # even the empty ones, so that loaders number the classes alike in each part
            folder.mkdir(parents=True)
        activity = tr("Copying the images into {folder}", folder=part)
        for done, row in enumerate(rows.tolist()):
            progress(activity, (number + done / len(rows)) / len(parts))
            os.utime(destination)  # so that a slow copy is not taken for a leftover
            position = int(dataset.positions[row])
            copy = class_folders[dataset.truth[row]] / source.path_in_class(position)
            _copy(source.picture_paths(position)[0], copy)


def _class_folder(name: str) -> str:
    """A label from a table can be any text."""
    plain = name.translate(_UNFIT)
    return f"_{plain}" if plain.startswith(".") or not plain else plain


def _copy(original: Path, wanted: Path) -> None:
    """Images from different parts may share a name."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    copy = wanted
    number = 1
    while os.path.lexists(copy):
        number += 1
        copy = wanted.with_stem(f"{wanted.stem} ({number})")
    try:
        shutil.copyfile(original, copy)
    except FileNotFoundError as error:
        raise InputError(tr("{file} is gone.", file=original), Phrase("Open the folder again.")) from error
