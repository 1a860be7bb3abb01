"""An image folder as labelled rows, from the names of its files alone."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..arrays import Ints, Pixels, code_type
from ..dataset import Dataset, Groups
from ..display import counted, quoted
from ..errors import InputError
from ..folds.parts import split_of_parts
from ..limits import MAX_CLASSES
from ..predictions.names import PARTS
from ..predictions.spelling import in_natural_order
from ..progress import Progress
from ..skipped import Skipped

BY_FOLDER = "folder"
IMAGE_NAME = re.compile(r"\.(jpe?g|jpe|jfif|png|webp|bmp|gif|tiff?|p[bgp]m|hei[cf]|avif)$", re.IGNORECASE)
_SYSTEM_FOLDERS = ("__MACOSX", "@eaDir", "$RECYCLE.BIN")


@dataclass(frozen=True, eq=False)
class ImageFolder:
    root: Path
    paths: Sequence[str]  # relative, with forward slashes, sorted
    class_depth: int  # 1 when train and val folders come first, else 0
    thumbnails: Pixels | None = None  # one for each path, once the folder has been scanned

    row_noun = "image"
    alternatives = subgroup_columns = other_columns = ()
    has_pictures = True

    @property
    def reading(self) -> str:
        return "one class for each sub-folder" + (" of the train, val and test folders" if self.class_depth else "")

    def ids(self, positions: Ints) -> list[str]:
        return [self.paths[position] for position in positions.tolist()]

    def place(self, position: int) -> str:
        return f"image {position + 1}"

    def picture_path(self, position: int) -> Path | None:
        return self.root / self.paths[position]

    def cell(self, column: str, position: int) -> str:
        return ""

    def values(self, name: str, positions: Ints) -> tuple[str, list[str], Ints]:
        raise InputError(
            "Subgroups come from a table's column, and this is a folder of images.", "Leave out --subgroup."
        )

    def groups(self, positions: Ints, pattern: str) -> Groups:
        """By the sub-folder inside the class, or by what a regular expression finds in the file's name."""
        parts = [path.split("/")[self.class_depth + 1 :] for path in self.ids(positions)]
        if pattern == BY_FOLDER:
            return _groups("the sub-folders", [each[0] if len(each) > 1 else None for each in parts])
        try:
            expression = re.compile(pattern)
        except re.error as error:
            raise InputError(f"{quoted(pattern)} is no regular expression: {error}.", "Change --group-from.") from error
        matches = [expression.search(each[-1]) for each in parts]
        if not any(matches):
            raise InputError(f"{quoted(pattern)} matches no file name.", "Change --group-from.")
        return _groups("the file names", [match and match[min(expression.groups, 1)] for match in matches])


def _groups(source: str, keys: list[str | None]) -> Groups:
    codes: dict[str | int, int] = {}
    # An image with no group is its own group.
    row_codes = [codes.setdefault(row if key is None else key, len(codes)) for row, key in enumerate(keys)]
    group_names = [key if isinstance(key, str) else "" for key in codes]
    return Groups(source, np.array(row_codes), group_names.__getitem__)


def list_folder(root: Path, progress: Progress) -> Dataset:
    name = root.resolve().name
    paths, unlisted = _image_paths(root, progress)
    if not paths:
        raise InputError(f"There are no images in {name}. It should have a sub-folder of images for each class.")
    tops = {path.split("/")[0] for path in paths if "/" in path}
    has_parts = any(path.count("/") > 1 for path in paths) and all(top.lower() in PARTS for top in tops)
    depth = int(has_parts)
    unlisted += [(path, "not in a class folder") for path in paths if path.count("/") <= depth]
    paths = [path for path in paths if path.count("/") > depth]
    labels = _class_names(paths, depth)
    classes = tuple(in_natural_order(set(labels)))
    _check_classes(name, classes)

    index = {label: code for code, label in enumerate(classes)}
    folder, positions = ImageFolder(root, paths, depth), np.arange(len(paths))
    parts = np.array([PARTS[path.split("/")[0].lower()] for path in paths]) if has_parts else None
    return Dataset(
        name=name,
        source=folder,
        positions=positions,
        classes=classes,
        truth=np.array([index[label] for label in labels], code_type(len(classes))),
        groups=folder.groups(positions, BY_FOLDER) if _has_group_folders(paths, labels, depth) else None,
        own_split=None if parts is None else split_of_parts(parts),
        skipped=Skipped.of_files(unlisted),
    )


def _image_paths(root: Path, progress: Progress) -> tuple[list[str], list[tuple[str, str]]]:
    paths: list[str] = []
    unlisted: list[tuple[str, str]] = []
    pending = [("", frozenset[Path]())]
    while pending:
        prefix, ancestors = pending.pop()
        progress(f"Listing files: {len(paths):,} images", None)
        real = (root / prefix).resolve()
        if real in ancestors or any(real in each.parents for each in ancestors):
            continue  # a link that leads back up
        try:
            with os.scandir(real) as entries:
                for entry in entries:
                    if entry.name.startswith(".") or entry.name in _SYSTEM_FOLDERS:
                        continue
                    if os.path.isdir(entry):  # noqa: PTH112 - unlike entry.is_dir, it survives a looped link
                        pending.append((f"{prefix}{entry.name}/", ancestors | {real}))
                    elif IMAGE_NAME.search(entry.name):
                        paths.append(prefix + entry.name)
        except OSError as error:
            if not prefix:
                raise
            unlisted.append((prefix, error.strerror or "cannot be listed"))
    return sorted(paths), unlisted


def _class_names(paths: list[str], depth: int) -> list[str]:
    """Folders in different parts may differ in letter case; two in the same part are two classes."""
    folders = [tuple(path.split("/")[: depth + 1]) for path in paths]
    distinct = sorted(set(folders))
    if len({(*folder[:-1], folder[-1].casefold()) for folder in distinct}) < len(distinct):
        return [folder[-1] for folder in folders]
    usual: dict[str, str] = {}
    return [usual.setdefault(folder[-1].casefold(), folder[-1]) for folder in folders]


def _check_classes(name: str, classes: tuple[str, ...]) -> None:
    if not classes:
        raise InputError(f"The images in {name} are not in sub-folders. Put each class in a folder of its own.")
    if len(classes) == 1:
        raise InputError(
            f"{name} has only one folder of images, {quoted(classes[0])}, and needs one for each class. "
            "If the classes are inside that folder, open it instead."
        )
    if len(classes) > MAX_CLASSES:
        raise InputError(f"{name} has {counted(len(classes), 'class folder')}; the limit is {MAX_CLASSES:,}.")


def _has_group_folders(paths: list[str], labels: list[str], depth: int) -> bool:
    """Whether every class has several sub-folders, such as one for each patient."""
    inner: defaultdict[str, set[str]] = defaultdict(set)
    for path, label in zip(paths, labels, strict=True):
        inner[label].update(path.split("/")[depth + 1 : -1][:1])
    return all(len(folders) > 1 for folders in inner.values())
