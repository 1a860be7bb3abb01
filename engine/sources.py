"""Opening what the user points at."""

import os
from collections.abc import Sequence
from pathlib import Path

from .dataset import Dataset
from .errors import InputError
from .files.source import Source, explaining_failure
from .images.folder import ImageFolder
from .images.listing import list_folder
from .progress import Progress, silent
from .settings import Settings


def open_source(
    sources: Sequence[Source], settings: Settings, *, needs_predictions: bool = True, progress: Progress = silent
) -> Dataset:
    """Read prediction files, or list an image folder. A listed folder still needs `scanned`."""
    # polars and Pillow are each imported only for the kind of source that needs them.
    if settings.pairs is not None and not settings.verify:
        raise InputError("--pairs goes with --verify.")
    if folder := folder_among(sources, settings):
        dataset = _open_folder(folder, settings, progress)
        if not settings.verify:
            return dataset
        from .verification.paired import pairs_of_images

        return pairs_of_images(scanned(dataset, progress), settings, progress)
    if settings.verify:
        from .verification.embeddings import read_embeddings
        from .verification.paired import pairs_of_embeddings

        return pairs_of_embeddings(*read_embeddings(sources, settings, progress), settings, progress)
    from .files.reading import dataset_of, read_files

    files = read_files(sources, settings, progress)
    return dataset_of(files, settings, needs_predictions=needs_predictions, progress=progress)


def folder_among(sources: Sequence[Source], settings: Settings) -> Path | None:
    if not sources:
        raise InputError("There is nothing to open.")
    for source in sources:
        if isinstance(source, Path) and os.path.isdir(source):  # noqa: PTH112 - never raises
            if len(sources) > 1 or settings.impostor:
                cause = f"{source} is a folder of images, which is opened on its own."
                raise InputError(cause, "Give a table of its labels as --truth-file, or a list of pairs as --pairs.")
            return source
    return None


def _open_folder(path: Path, settings: Settings, progress: Progress) -> Dataset:
    from .images.scanning import check_readable

    with explaining_failure(path):
        dataset = list_folder(path, settings, progress)
        assert isinstance(dataset.source, ImageFolder)
        check_readable(dataset, dataset.source, progress)
    return dataset


def scanned(dataset: Dataset, progress: Progress = silent) -> Dataset:
    if not (isinstance(dataset.source, ImageFolder) and dataset.source.is_provisional):
        return dataset
    from .images.scanning import scan

    return scan(dataset, dataset.source, progress)
