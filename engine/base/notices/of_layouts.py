"""Notices about how a set of images is arranged."""

from collections.abc import Sequence

from ..formatting import Unit, quoted, quoted_list, sentences
from ..translation import tr, trn
from .kinds import note, warning


@note
def masks_left_out(count: int, first: str) -> str:
    return trn(
        "{count:,} mask is left out: {first}.",
        "{count:,} masks are left out, such as {first}.",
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


@note
def columns_not_judged(file: str, columns: Sequence[str]) -> str:
    return trn(
        "{file} is read for its labels. {columns} is not taken for a model's score.",
        "{file} is read for its labels. {columns} are not taken for a model's scores.",
        len(columns),
        file=file,
        columns=quoted_list(columns),
    )


@warning
def truth_differs_from_folder(file: str, images: int, first: str) -> str:
    return tr(
        "The truth is that of {file}. It differs from the folder's for {images}, such as {first}.",
        file=file,
        images=Unit.IMAGE.counted(images),
        first=first,
    )


@warning
def images_without_prediction(images: int, first: str, file: str) -> str:
    return tr(
        "With no prediction in {file}, and so not judged: {images}, such as {first}.",
        file=file,
        images=Unit.IMAGE.counted(images),
        first=first,
    )


@note
def rows_without_picture(rows: int, first: str, folder: str) -> str:
    return tr(
        "Judged, but with no one picture in {folder}: {rows}, such as {first}.",
        folder=folder,
        rows=Unit.ROW.counted(rows),
        first=quoted(first),
    )


@note
def one_class_to_train(name: str) -> str:
    return tr(
        "The training part holds only {name}, so each picture is scored by its distance from the nearest of those. "
        "A threshold that is chosen on the test part does better there than in use.",
        name=quoted(name),
    )
