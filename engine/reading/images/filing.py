"""The class and the part of each image, from where it is filed and what it is called."""

from dataclasses import dataclass
from typing import NamedTuple

from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list, sentences
from ...base.setting_fields import INNER_FOLDERS, LAST_FOLDERS, NAMES
from ...base.settings import Settings, named
from ...base.translation import Phrase, tr
from ...data.known_names import TRAIN
from ...data.label_spelling import in_natural_order
from .folder_names import beside_part, is_one_of_a_series, is_plain
from .image_set import ImageSet
from .name_labels import are_plainly_classes, labels_in_names
from .parts import parts_inside
from .tree import Folder
from .unclear_folders import are_batches_classes, are_the_names_classes, check_clear, is_the_set_inside


class Shelf(NamedTuple):
    """Images of one class and one part."""

    paths: list[str]
    label: str
    part: int | None
    outer_folders: int  # how many at the start of each path say nothing more of the image


@dataclass(frozen=True)
class Filing:
    shelves: list[Shelf]
    description: str
    why_unlabelled: str  # of an image that is on no shelf
    classes: tuple[str, ...] = ()  # in their order, where that is not the natural one
    has_kinds: bool = False  # as in `ImageFolder`


def has_class_folders(images: ImageSet) -> bool:
    cores = (list(section.core.inner) for section in images.sections)
    return any(len(names) > 1 and not _are_batches(names) for names in cores)


def _are_batches(names: list[str]) -> bool:
    return all(map(is_plain, names)) or is_one_of_a_series(names[0], names[1:])


def filing_of(images: ImageSet, settings: Settings) -> Filing:
    if settings.labels_from == NAMES:
        return _by_names(images, is_asked_for=True)
    if settings.labels_from == INNER_FOLDERS:
        return _by_inner_folders(images)
    if settings.labels_from == LAST_FOLDERS:
        return _by_last_folders(images)
    if settings.labels_from is None:
        if not has_class_folders(images):
            return _by_part_names(images) or _by_names(images, is_asked_for=False)
        check_clear(images, settings)
    return _by_parts_in_classes(images) or _by_folders(images)


def _shelf(folder: Folder, label: str, part: int | None) -> Shelf:
    return Shelf(folder.images(), label, part, folder.depth)


def _by_folders(images: ImageSet) -> Filing:
    shelves = [_shelf(each, each.name, section.part) for section in images.sections for each in section.core.children]
    if images.has_parts:
        parts = quoted_list(section.folder.path for section in images.sections if section.core.inner)
        description = tr("one class for each sub-folder of {folders}", folders=parts)
    elif images.top.path:
        description = tr("one class for each sub-folder of {folders}", folders=quoted(images.top.path))
    else:
        description = tr("one class for each sub-folder")
    return Filing(shelves, description, tr("not in a class folder"))


def _by_inner_folders(images: ImageSet) -> Filing:
    """The outer folders stay in the images' own paths, and so can be their groups."""
    shelves = [
        Shelf(inner.images(), inner.name, section.part, section.core.depth)
        for section in images.sections
        for outer in section.core.children
        for inner in outer.children
    ]
    return Filing(shelves, tr("one class for each folder inside the sub-folders"), tr("not in a class folder"))


def _by_last_folders(images: ImageSet) -> Filing:
    """At any depth. What lies beside the parts is trained on, so that the test part stays as it was published."""
    cores = [images.top, *(section.core for section in images.sections)]
    shelves = []
    for folder in images.top.walk():
        if folder.loose and folder not in cores:
            part = images.part_of(folder.prefix)
            if part is None and images.has_parts:
                part = TRAIN
            shelves.append(Shelf(folder.loose, folder.name, part, folder.depth))
    return Filing(shelves, tr("each image has the class of the folder that it is in"), tr("not in a class folder"))


def _by_parts_in_classes(images: ImageSet) -> Filing | None:
    """As in `cat/train` and `cat/test`."""
    parts = {folder.name: parts_inside(folder) for folder in images.top.children}
    if images.has_parts or not parts or not all(parts.values()):
        return None
    shelves = [_shelf(folder, label, part) for label, own in parts.items() for folder, part in own.items()]
    return Filing(shelves, tr("one class for each sub-folder, with the parts inside it"), tr("in no part"))


def _by_part_names(images: ImageSet) -> Filing | None:
    """As in `train_cats` and `test_cats`."""
    labels = [beside_part(section.folder.name) for section in images.sections]
    if not images.has_parts or not all(labels) or not 1 < len(set(labels)) < len(labels):
        return None
    shelves = [_shelf(each.core, label, each.part) for each, label in zip(images.sections, labels, strict=True)]
    return Filing(shelves, tr("a part and a class in the name of each sub-folder"), tr("in no part"))


def _by_names(images: ImageSet, *, is_asked_for: bool) -> Filing:
    """A part whose names hold no classes, such as a competition's test images, has no labels."""
    shelves: list[Shelf] = []
    doubtful: set[str] = set()
    for section in images.sections:
        paths = section.folder.images()
        labels = labels_in_names(paths)
        if not (is_asked_for or are_plainly_classes(labels)):
            doubtful.update(filter(None, labels))
            continue
        by_label: dict[str | None, list[str]] = {}
        for path, label in zip(paths, labels, strict=True):
            by_label.setdefault(label, []).append(path)
        shelves += [Shelf(own, label, section.part, section.core.depth) for label, own in by_label.items() if label]
    if doubtful and not shelves:
        raise are_the_names_classes(images, in_natural_order(doubtful))
    if not shelves:
        raise _no_labels(images, is_asked_for=is_asked_for)
    return Filing(shelves, tr("the class in the name of each file"), tr("no class in its name"))


def _no_labels(images: ImageSet, *, is_asked_for: bool) -> InputError:
    remedy = Phrase("Give a table of labels with {truth_file}.", truth_file=named("truth_file"))
    top = images.top
    if is_asked_for:
        return InputError(tr("The names of the images in {folder} hold no classes.", folder=images.name), remedy)
    if images.has_parts:
        parts = quoted_list(section.folder.name for section in images.sections)
        cause = tr(
            "{folder} has the parts {parts}, but no folders of classes inside them.", folder=images.name, parts=parts
        )
        return InputError(cause, remedy)
    if len(top.inner) > 1:
        return are_batches_classes(images)
    if any(folder.unwrapped().inner for folder in top.children):
        return is_the_set_inside(images)
    if top.path or top.inner:
        cause = tr(
            "{folder} has only one folder of images, {inner}, and needs one for each class.",
            folder=images.name,
            inner=quoted(next(iter(top.inner), top.path)),
        )
        return InputError(cause, remedy)
    cause = tr("The images in {folder} are not in sub-folders.", folder=images.name)
    return InputError(sentences(cause, tr("Put each class in a folder of its own.")))
