"""What a published set holds beside its samples: masks, and the whole set once more."""

import re

from ...data.known_names import IMAGE_NAME
from .folder_names import is_plain, part_named, says_masks
from .tree import Folder

_MASK_OF = re.compile(r"(.+)[_ -](?:mask|segmentation|gt)(?:_\d+)?\.\w+", re.IGNORECASE)
_MASK_WORD = re.compile(r"[_ -](?:mask|segmentation|gt)[_.]", re.IGNORECASE)


def masks_in(tree: Folder) -> set[str]:
    """`mask` beside `no_mask` is a class, so a name alone is not enough."""
    masks: set[str] = set()
    for folder in tree.walk():
        masks.update(_named_after_pictures(folder.loose))
        named = [each for each in folder.children if says_masks(each.name)]
        if not named:
            continue
        others = [each.name for each in folder.children if each not in named]
        is_in_part = part_named(folder.name) is not None
        beside_pictures = any(is_plain(name) or part_named(name) is not None for name in others)
        for each in named:
            if beside_pictures or (is_in_part and each.inner.keys() & others):
                masks.update(each.images())
    return masks


def _named_after_pictures(paths: list[str]) -> list[str]:
    """Such as `7_mask.png` beside `7.png`."""
    matches = [match for path in filter(_MASK_WORD.search, paths) if (match := _MASK_OF.fullmatch(path))]
    stems = {IMAGE_NAME.sub("", path) for path in paths} if matches else set()
    return [match[0] for match in matches if match[1] in stems]


def repeat_in(top: Folder) -> Folder | None:
    """A sub-folder with the same folders and file names as the rest, as when a set was unpacked into itself."""
    for folder in top.children:
        inner = folder.unwrapped()
        if len(inner.inner) < 2 or inner.size != top.size - len(top.loose) - folder.size:
            continue
        others = [each for each in top.children if each is not folder]
        theirs = {path.removeprefix(top.prefix) for each in others for path in each.images()}
        if theirs == {path.removeprefix(inner.prefix) for path in inner.images()}:
            return folder
    return None
