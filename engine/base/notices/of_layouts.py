"""Notices about how a set of images is arranged."""

from ..formatting import Unit, quoted, sentences
from ..translation import tr, trn
from .kinds import note, warning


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


@note
def test_part_aside(rows: int, unit: Unit, copies: int) -> str:
    finding = tr("The test part ({rows}) is left aside, also out of exported folds.", rows=Unit(unit).counted(rows))
    of_copies = trn(
        "So is {count:,} copy of its pictures in another part.",
        "So are {count:,} copies of its pictures in other parts.",
        copies,
    )
    return sentences(finding, of_copies) if copies else finding


@warning
def test_part_shares_groups(count: int, source: str) -> str:
    return tr(
        "In both the folds and the test part: {groups} from {source}. A model will score too well on that part.",
        groups=Unit.GROUP.counted(count),
        source=source,
    )


@note
def parts_pooled(rows: int, unit: Unit) -> str:
    return tr(
        "The folds take in the test part ({rows}), so it cannot test a model that is trained on them.",
        rows=Unit(unit).counted(rows),
    )
