"""Opening what the user points at."""

from pathlib import Path

from .dataset import Dataset
from .errors import InputError
from .images.listing import ImageFolder, list_folder
from .progress import Progress, silent
from .settings import Settings


def open_source(
    path: Path, settings: Settings, *, needs_predictions: bool = True, progress: Progress = silent
) -> Dataset:
    """Read a prediction file, or list an image folder. A listed folder still needs `scanned`."""
    # polars and Pillow are each imported only for the kind of source that needs them.
    try:
        if path.is_dir():
            return _open_folder(path, progress)
        return _open_table(path, settings, needs_predictions, progress)
    except FileNotFoundError as error:
        raise InputError(f"There is no file or folder {path}.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def _open_table(path: Path, settings: Settings, needs_predictions: bool, progress: Progress) -> Dataset:
    from .predictions.assemble import assemble
    from .predictions.names import is_known_name
    from .tables.delimited import read_delimited

    table = read_delimited(path, encoding=settings.encoding, is_known_name=is_known_name, progress=progress)
    return assemble(table, settings, needs_predictions=needs_predictions, progress=progress)


def _open_folder(path: Path, progress: Progress) -> Dataset:
    from .images.scanning import check_readable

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
