"""Notices about how a set of images is arranged."""

from ..formatting import Unit, quoted
from ..translation import tr, trn
from .kinds import note


@note
def masks_left_out(count: int, first: str) -> str:
    return trn(
        "{count:,} mask is no sample, and is left out: {first}.",
        "{count:,} masks are no samples, and are left out, such as {first}.",
        count,
        first=first,
    )


@note
def repeat_left_out(folder: str, images: int) -> str:
    return tr(
        "{folder} has the same folders and file names as the rest, and is left out ({images}).",
        folder=quoted(folder),
        images=Unit.IMAGE.counted(images),
    )
