"""Notices about the user's corrections to the labels."""

from collections.abc import Sequence

from ..formatting import Unit, quoted_list
from ..translation import tr, trn
from .kinds import warning


@warning
def labels_corrected(relabelled: int, left_out: int, unit: str) -> str:
    return tr(
        "After corrections: {relabelled} relabelled, {left_out} left out. "
        "Mending only the rows that a model gets wrong flatters its figures.",
        relabelled=Unit(unit).counted(relabelled),
        left_out=Unit(unit).counted(left_out),
    )


@warning
def corrections_unmatched(count: int, first: Sequence[str]) -> str:
    return trn(
        "{count:,} correction is not applied, since no row has its id: {ids}.",
        "{count:,} corrections are not applied, since no row has their ids, such as {ids}.",
        count,
        ids=quoted_list(first),
    )


@warning
def no_copies_to_drop() -> str:
    return tr("No copies are left out, since they are looked for only in a folder of images.")
