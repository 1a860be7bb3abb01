"""Which folders of a set are its train, validation and test parts."""

from dataclasses import dataclass

from .folder_names import part_named, says_unlabelled
from .tree import Folder


@dataclass(frozen=True, eq=False)
class Section:
    """A part, or the whole of a set that has none."""

    folder: Folder
    core: Folder  # inside any wrappers, so that its sub-folders would be the classes
    part: int | None = None


def sections_of(top: Folder) -> list[Section]:
    """Folders beside the parts are in no section."""
    named = {folder: part for folder in top.children if (part := part_named(folder.name)) is not None}
    if not _are_parts(named, [folder for folder in top.children if folder not in named]):
        return [Section(top, top)]
    # One folder alone is a wrapper, as in seg_train/seg_train, unless another part has a class of that name.
    classes = {name for folder in named for name in folder.unwrapped().inner}
    return [Section(folder, folder.unwrapped(classes), part) for folder, part in named.items()]


def _are_parts(named: dict[Folder, int], others: list[Folder]) -> bool:
    """Among many classes, `bullet train` and `test tube` are two more."""
    others = [folder for folder in others if not says_unlabelled(folder.name)]
    if len(set(named.values())) > 1:
        with_classes = sum(bool(folder.inner) for folder in named)
        return len(others) < len(named) or (with_classes > 1 and _share_a_name(list(named)))
    return len(named) == 1 and not others


def _share_a_name(folders: list[Folder]) -> bool:
    names = [name for folder in folders for name in folder.unwrapped().inner]
    return len(set(names)) < len(names)


def parts_inside(folder: Folder) -> dict[Folder, int]:
    """Its sub-folders, if they are all parts."""
    named = {each: part for each in folder.children if (part := part_named(each.name)) is not None}
    return named if len(named) == len(folder.inner) else {}
