"""Opening what the user points at."""

import os
from collections.abc import Sequence
from pathlib import Path

from .dataset import Dataset
from .errors import InputError
from .files.source import Source, explaining_failure
from .images.listing import ImageFolder, list_folder
from .progress import Progress, silent
from .settings import Settings


def open_source(
    sources: Sequence[Source], settings: Settings, *, needs_predictions: bool = True, progress: Progress = silent
) -> Dataset:
    """Read prediction files, or list an image folder. A listed folder still needs `scanned`."""
    # polars and Pillow are each imported only for the kind of source that needs them.
    if folder := folder_among(sources, settings):
        return _open_folder(folder, progress)
    from .files.reading import dataset_of, read_files

    files = read_files(sources, settings, progress)
    return dataset_of(files, settings, needs_predictions=needs_predictions, progress=progress)


def folder_among(sources: Sequence[Source], settings: Settings) -> Path | None:
    if not sources:
        raise InputError("There is nothing to open.")
    for source in sources:
        if isinstance(source, Path) and os.path.isdir(source):  # noqa: PTH112 - never raises
            if len(sources) > 1 or settings.truth_file or settings.impostor:
                raise InputError(f"{source} is a folder of images, which is opened on its own.")
            return source
    return None


def _open_folder(path: Path, progress: Progress) -> Dataset:
    from .images.scanning import check_readable

    with explaining_failure(path):
        dataset = list_folder(path, progress)
        assert isinstance(dataset.source, ImageFolder)
        check_readable(dataset, dataset.source, progress)
    return dataset


def needs_scan(dataset: Dataset) -> bool:
    """Whether the folds are provisional, because unreadable images and copies are not yet known."""
    return isinstance(dataset.source, ImageFolder) and dataset.source.thumbnails is None


def scanned(dataset: Dataset, progress: Progress = silent) -> Dataset:
    if not (isinstance(dataset.source, ImageFolder) and needs_scan(dataset)):
        return dataset
    from .images.scanning import scan

    return scan(dataset, dataset.source, progress)
