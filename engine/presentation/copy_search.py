"""What can be said where no copies are shown."""

from ..base.formatting import sentences
from ..base.translation import tr
from ..data.copy_search import CopySearch
from ..data.corrected_dataset import as_read
from ..data.dataset import Dataset


def why_no_copies(dataset: Dataset) -> str:
    """Never "none" where they were not looked for."""
    if dataset.source.is_provisional:
        return tr("Still looking for copies…")
    if dataset.copy_search is CopySearch.NONE:
        return dataset.copy_search.sentence
    were_left_out = len(dataset.copies) < len(as_read(dataset).copies)
    finding = tr("No copies are left.") if were_left_out else tr("No copies were found.")
    if not dataset.source.has_row_files and not were_left_out:  # the folder may hold others, such as training pictures
        finding = tr("No copies were found among the rows with predictions.")
    return finding if dataset.copy_search is CopySearch.ALTERED else sentences(finding, dataset.copy_search.sentence)
