"""One fold as train and val folders of copies. The user's images are only read."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...engine import Folding, InputError
from ...engine.base.formatting import quoted, quoted_list
from ...engine.base.progress import Progress, silent
from ...engine.base.safe_writing import explaining_failure
from ...engine.reading.images.image_folder import ImageFolder

_UNFIT = str.maketrans(dict.fromkeys('/\\:*?"<>|\0', "_"))


def copy_folds(folding: Folding, destination: Path, fold_name: str | None = None, progress: Progress = silent) -> str:
    """The folder appears whole or not at all. Returns a sentence about it."""
    dataset, split, folder = folding.dataset, folding.split, folding.dataset.source
    if not isinstance(folder, ImageFolder) or not len(split):
        raise InputError("Only the folds of an image folder can be copied into folders.")
    if fold_name is not None and fold_name not in split.names:
        raise InputError(
            f"There is no fold {quoted(fold_name)}, only {quoted_list(split.names)}.", "Change --val-fold."
        )
    destination = destination.resolve()
    if destination.is_relative_to(folder.root.resolve()):
        raise InputError(f"{destination} is inside the image folder, which would then hold every image twice.")
    fold = 0 if fold_name is None else split.names.index(fold_name)
    parts = {"train": split.train_rows(fold), "val": split.test_rows(fold)}
    if split.validation is not None:
        parts |= {"val": np.flatnonzero(split.validation), "test": parts["val"]}

    with explaining_failure(destination):
        if destination.exists() and any(destination.iterdir()):
            raise InputError(f"{destination} is not empty. Choose a new folder, so that nothing is overwritten.")
        with TemporaryDirectory(prefix=f".{destination.name[:50]}.", dir=destination.parent) as staging:
            made = Path(staging, "folds")
            for number, (part, rows) in enumerate(parts.items()):
                for name in dataset.classes:  # so that loaders number the classes alike in each part
                    (made / part / _class_folder(name)).mkdir(parents=True)
                for done, row in enumerate(rows.tolist()):
                    progress(f"Copying the {part} images", (number + done / len(rows)) / len(parts))
                    path = folder.paths[dataset.positions[row]]
                    inside = path if folder.labels else path.split("/", folder.class_depth + 1)[-1]
                    _copy(folder.root / path, made / part / _class_folder(dataset.classes[dataset.truth[row]]) / inside)
            if destination.exists():
                destination.rmdir()
            made.rename(destination)
    counts = ", ".join(f"{len(rows):,} to {part}" for part, rows in parts.items())
    return f"Copied the images into {destination.name}: {counts}."


def _class_folder(name: str) -> str:
    """A label from a table can be any text."""
    plain = name.translate(_UNFIT)
    return f"_{plain}" if plain.startswith(".") or not plain else plain


def _copy(original: Path, wanted: Path) -> None:
    """Images from different parts may share a name."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    copy, number = wanted, 1
    while os.path.lexists(copy):
        copy = wanted.with_stem(f"{wanted.stem} ({(number := number + 1)})")
    try:
        shutil.copyfile(original, copy)
    except FileNotFoundError as error:
        raise InputError(f"{original} is gone. Open the folder again.") from error
