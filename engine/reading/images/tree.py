"""Paths of images as a tree of folders. Nothing here recurses, since a tree may be very deep."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...base.formatting import Unit
from ...base.translation import tr, trn

_MOST_LOOSE_SHARE = 0.1  # of a wrapper's images, such as a cover or a figure
_SHOWN_BY_LEVEL = 8, 4, 3


@dataclass(eq=False)
class Folder:
    """It holds an image at some depth."""

    prefix: str  # its path with a final slash; empty for the root
    loose: list[str] = field(default_factory=list)  # the paths of the images directly in it
    inner: dict[str, Folder] = field(default_factory=dict)  # by name
    size: int = 0  # images, at any depth

    @property
    def path(self) -> str:
        return self.prefix[:-1]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def depth(self) -> int:
        return self.prefix.count("/")

    @property
    def children(self) -> list[Folder]:
        return list(self.inner.values())

    def walk(self) -> Iterator[Folder]:
        pending = [self]
        while pending:
            folder = pending.pop()
            yield folder
            pending += reversed(folder.inner.values())

    def images(self) -> list[str]:
        return [path for folder in self.walk() for path in folder.loose]

    def unwrapped(self, keeping: Iterable[str] = ()) -> Folder:
        """The first folder from here down that is more than a wrapper round one other, or round one of `keeping`."""
        kept = {name.casefold() for name in keeping}
        folder = self
        while len(folder.inner) == 1 and len(folder.loose) <= max(1, _MOST_LOOSE_SHARE * folder.size):
            (only,) = folder.children
            if only.name.casefold() in kept:
                break
            folder = only
        return folder


def tree_of(paths: Iterable[str]) -> Folder:
    by_folder: defaultdict[str, list[str]] = defaultdict(list)
    for path in paths:
        by_folder[prefix_above(path)].append(path)
    root = Folder("")
    for prefix, loose in by_folder.items():
        folder = root
        root.size += len(loose)
        for name in prefix.split("/")[:-1]:
            if name not in folder.inner:
                folder.inner[name] = Folder(f"{folder.prefix}{name}/")
            folder = folder.inner[name]
            folder.size += len(loose)
        folder.loose = loose
    return root


def outline(top: Folder, root_name: str) -> list[tuple[int, str]]:
    """The first few levels for a person to see: each line with its level."""
    lines = []
    pending: list[tuple[int, Folder | str]] = [(0, top)]
    while pending:
        level, item = pending.pop()
        if isinstance(item, str):
            lines.append((level, item))
            continue
        name = item.name if level else f"{root_name}/{item.path}".removesuffix("/")
        lines.append((level, _line(item, name)))
        if level < len(_SHOWN_BY_LEVEL):
            shown: list[Folder | str] = [*item.children[: _SHOWN_BY_LEVEL[level]]]
            if more := len(item.inner) - len(shown):
                shown.append(trn("and {count:,} more folder", "and {count:,} more folders", more))
            pending += [(level + 1, each) for each in reversed(shown)]
    return lines


def _line(folder: Folder, name: str) -> str:
    images = Unit.IMAGE.counted(folder.size)
    if folder.inner:
        return tr("{folder}/  ({images})", folder=name, images=images)
    return tr("{folder}/  ({images}, such as {file})", folder=name, images=images, file=file_name(folder.loose[0]))


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def prefix_above(path: str) -> str:
    return path[: path.rfind("/") + 1]
