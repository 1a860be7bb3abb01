"""A set of images with the tables that go with it, which hold its labels or a model's predictions."""

from collections.abc import Sequence
from pathlib import Path

from ...base.errors import InputError
from ...base.progress import Progress
from ...base.questions import UnclearFolder
from ...base.settings import Settings
from ...data.dataset import Dataset
from ..files.paths import PathOrPasted
from .folder_truth import FolderTruth, own_truth
from .image_set import ImageSet
from .label_tables import NamingTable, given_tables, one_for_each_part, own_tables
from .labelled import labelled_by_tables
from .listing import by_filing, tables_to_try
from .own_predictions import joined
from .table_contents import free_columns, has_chosen_outputs, has_outputs, is_surely_output


def read_with_tables(
    images: ImageSet, files: Sequence[PathOrPasted], settings: Settings, *, needs_predictions: bool, progress: Progress
) -> Dataset:
    """Unless it `needs_predictions`, only `files` are looked at for any: other tables are there for their labels."""
    given = given_tables(images, files, settings, progress)
    tables = given or own_tables(images, tables_to_try(images, settings), settings, progress)

    def holds_predictions(each: NamingTable) -> bool:
        if settings.verify or not (needs_predictions or each.source in files):
            return False
        columns = free_columns(each.table, each.column, settings.roles)
        has_any = has_outputs(columns) if given else any(map(is_surely_output, columns))
        return has_any or has_chosen_outputs(each.table, settings.roles)

    scored = list(filter(holds_predictions, tables))
    labels = [each for each in tables if each not in scored]
    chosen = [each for each in labels if settings.truth_file and each.source == Path(settings.truth_file)]
    labels = one_for_each_part(chosen or labels)
    if not scored:
        if len(labels) == 1 and labels[0].source in files and not chosen:  # it asks if they may be a model's labels
            own_truth(labels[0], _folder_truth(images, [], tables, settings, progress), settings)
        return _labelled(images, labels, settings, progress)
    return joined(images, scored, _folder_truth(images, labels, scored, settings, progress), settings, progress)


def _labelled(images: ImageSet, tables: Sequence[NamingTable], settings: Settings, progress: Progress) -> Dataset:
    return labelled_by_tables(images, tables, settings, progress) if tables else by_filing(images, settings)


def _folder_truth(
    images: ImageSet,
    labels: Sequence[NamingTable],
    others: Sequence[NamingTable],
    settings: Settings,
    progress: Progress,
) -> FolderTruth | None:
    """`None` if the folder has no clear truth and the `others` may hold their own. The settings are for those."""
    plain = Settings(labels_from=settings.labels_from)
    sources = {each.source.resolve() for each in others if isinstance(each.source, Path)}
    unread = [path for path in tables_to_try(images, plain) if (images.root / path).resolve() not in sources]
    try:
        tables = labels or own_tables(images, unread, plain, progress)
        return FolderTruth(images, _labelled(images, tables, plain, progress))
    except InputError as error:
        lacks_truth = any(own_truth(each, None, settings) is None for each in others)
        if labels or (lacks_truth and isinstance(error, UnclearFolder)):
            raise
    return None
