"""What can be said where no copies are shown."""

from ..base.translation import tr
from ..data.corrected_dataset import as_read, label_changes
from ..data.dataset import Dataset


def why_no_copies(dataset: Dataset) -> str:
    """Never "none" where they were not looked for."""
    if dataset.source.is_provisional:
        return tr("Still looking for copies…")
    if not dataset.source.has_row_files:
        return tr("Copies were not looked for; that is done in a folder of images.")
    if label_changes(dataset) and as_read(dataset).copies:
        return tr("No copies are left.")
    return tr("No copies were found.")
