"""An image folder as labelled rows, from the names of its files alone."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ...base import notices
from ...base.arrays import code_type
from ...base.errors import InputError
from ...base.formatting import Unit, quoted, quoted_list, sentences
from ...base.limits import MAX_CLASSES, MAX_IMAGES
from ...base.progress import Progress
from ...base.questions import Answer, Question
from ...base.settings import Changes, Settings, named
from ...base.translation import Phrase, tr, trn
from ...data.dataset import Dataset
from ...data.known_names import IMAGE_NAME, PARTS
from ...data.label_spelling import in_natural_order
from ...data.skipped_rows import SkippedRows
from ...folds.groups import BY_FOLDER, groups_from
from ...folds.parts import split_of_parts
from .image_folder import ImageFolder

_SYSTEM_FOLDERS = ("__MACOSX", "@eaDir", "$RECYCLE.BIN")
_TABLE_NAME = re.compile(r"(?!.*submission).*\.(csv|tsv|xlsx|parquet|jsonl)$", re.IGNORECASE)
_UNSUPPORTED = {
    re.compile(r"\.(dcm|dicom|ima)$", re.IGNORECASE): Phrase(
        "DICOM is not supported; convert it to PNG with DCMTK's dcm2pnm"
    ),
    re.compile(r"\.nii(\.gz)?$", re.IGNORECASE): Phrase(
        "NIfTI is not supported; convert its slices to PNG with med2image"
    ),
}


@dataclass
class FolderContents:
    images: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)  # at the top
    unlisted: list[tuple[str, str]] = field(default_factory=list)  # each with the reason


def list_folder(root: Path, settings: Settings, progress: Progress) -> Dataset:
    name = root.resolve().name
    found = contents_of(root, progress)
    if not found.images:
        finding = tr("There are no images in {folder}.", folder=name)
        if not found.unlisted:
            raise InputError(sentences(finding, tr("It should have a sub-folder for each class.")))
        file, reason = found.unlisted[0]
        raise InputError(sentences(finding, tr("{file}: {reason}.", file=file, reason=reason)))
    tops = {path.partition("/")[0] for path in found.images if "/" in path}
    are_parts = all(top.lower() in PARTS for top in tops)
    has_parts = are_parts and any(path.count("/") > 1 for path in found.images)
    has_classes = has_parts or (len(tops) > 1 and not are_parts)
    if settings.truth_file is not None or (found.tables and not has_classes):
        from .labelled import labelled_by_table

        table = Path(settings.truth_file) if settings.truth_file else _only_table(root, found.tables)
        dataset = labelled_by_table(ImageFolder(root, found.images), table, settings, progress)
        return replace(
            dataset, name=name, skipped=SkippedRows.joined([dataset.skipped, SkippedRows.of_files(found.unlisted)])
        )
    if len(tops) > 1 and not has_classes:
        cause = tr(
            "{folder} has the parts {parts}, but no folders of classes inside them.",
            folder=name,
            parts=quoted_list(sorted(tops)),
        )
        raise InputError(cause, Phrase("Give a table of labels with {truth_file}.", truth_file=named("truth_file")))
    dataset = _by_sub_folder(name, ImageFolder(root, found.images, int(has_parts)), found.unlisted)
    if not found.tables:
        return dataset
    table = root / found.tables[0]
    fix = notices.Fix(Phrase("Use {table}", table=table.name), Changes(truth_file=table))
    return replace(dataset, notices=(notices.table_unused(table.name).offering(fix),))


def _only_table(root: Path, tables: list[str]) -> Path:
    if len(tables) > 1:
        answers = [Answer(table, Changes(truth_file=root / table)) for table in tables]
        cause = tr("Which table holds the labels of the images? There are {tables}.", tables=quoted_list(tables))
        raise Question(cause, Phrase("Name it with {setting}.", setting=named("truth_file")), answers)
    return root / tables[0]


def _by_sub_folder(name: str, folder: ImageFolder, unlisted: list[tuple[str, str]]) -> Dataset:
    depth = folder.class_depth
    reason = tr("not in a class folder")
    strays = [(path, reason) for path in folder.paths if path.count("/") <= depth]
    paths = [path for path in folder.paths if path.count("/") > depth]
    labels = _class_names(paths, depth)
    classes = tuple(in_natural_order(set(labels)))
    _check_classes(name, classes)

    index = {label: code for code, label in enumerate(classes)}
    folder = replace(folder, paths=paths)
    positions = np.arange(len(paths))
    parts = np.array([PARTS[path.split("/")[0].lower()] for path in paths]) if depth else None
    return Dataset(
        name=name,
        source=folder,
        positions=positions,
        classes=classes,
        truth=np.array([index[label] for label in labels], code_type(len(classes))),
        groups=groups_from(folder, positions, BY_FOLDER) if _has_group_folders(paths, labels, depth) else None,
        own_split=None if parts is None else split_of_parts(parts),
        skipped=SkippedRows.of_files(unlisted + strays),
    )


def contents_of(root: Path, progress: Progress) -> FolderContents:
    found = FolderContents()
    pending = [("", frozenset[Path]())]
    while pending:
        prefix, ancestors = pending.pop()
        progress(tr("Listing files: {images}", images=Unit.IMAGE.counted(len(found.images))), None)
        real = (root / prefix).resolve()
        if real in ancestors or any(real in each.parents for each in ancestors):
            continue  # a link that leads back up
        try:
            with os.scandir(real) as entries:
                for entry in entries:
                    if entry.name.startswith((".", "~$")) or entry.name in _SYSTEM_FOLDERS:
                        continue
                    # Unlike entry.is_dir, isdir survives a looped link.
                    if not entry.is_file(follow_symlinks=False) and os.path.isdir(entry):  # noqa: PTH112
                        pending.append((f"{prefix}{entry.name}/", ancestors | {real}))
                    else:
                        _add_file(found, prefix + entry.name)
        except OSError as error:
            if not prefix:
                raise
            found.unlisted.append((prefix, error.strerror or tr("cannot be listed")))
    return FolderContents(sorted(found.images), sorted(found.tables), sorted(found.unlisted))


def _add_file(found: FolderContents, path: str) -> None:
    if IMAGE_NAME.search(path):
        found.images.append(path)
        if len(found.images) > MAX_IMAGES:
            raise InputError(
                tr("The folder holds more than the limit of {images}.", images=Unit.IMAGE.counted(MAX_IMAGES))
            )
    elif "/" not in path and _TABLE_NAME.match(path):
        found.tables.append(path)
    else:
        found.unlisted += [(path, str(reason)) for pattern, reason in _UNSUPPORTED.items() if pattern.search(path)]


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
        cause = tr("The images in {folder} are not in sub-folders.", folder=name)
        raise InputError(sentences(cause, tr("Put each class in a folder of its own.")))
    if len(classes) == 1:
        cause = tr(
            "{folder} has only one folder of images, {inner}, and needs one for each class.",
            folder=name,
            inner=quoted(classes[0]),
        )
        raise InputError(sentences(cause, tr("If the classes are inside that folder, open it instead.")))
    if len(classes) > MAX_CLASSES:
        raise InputError(
            trn(
                "{folder} has {count:,} class folder; the limit is {most:,}.",
                "{folder} has {count:,} class folders; the limit is {most:,}.",
                len(classes),
                folder=name,
                most=MAX_CLASSES,
            )
        )


def _has_group_folders(paths: list[str], labels: list[str], depth: int) -> bool:
    """Whether every class has several sub-folders, such as one for each patient."""
    inner: defaultdict[str, set[str]] = defaultdict(set)
    for path, label in zip(paths, labels, strict=True):
        inner[label].update(path.split("/")[depth + 1 : -1][:1])
    return all(len(folders) > 1 for folders in inner.values())
