"""The images and tables that a folder holds, at any depth."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from ...base.errors import InputError
from ...base.formatting import Unit
from ...base.limits import MAX_IMAGES
from ...base.progress import Progress
from ...base.translation import Phrase, tr
from ...data.known_names import IMAGE_NAME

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
    """Paths are relative, with forward slashes."""

    images: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    unlisted: list[tuple[str, str]] = field(default_factory=list)  # each with the reason

    def add(self, prefix: str, name: str) -> bool:
        """Whether it is a file to take note of."""
        if IMAGE_NAME.search(name):
            self.images.append(prefix + name)
            if len(self.images) > MAX_IMAGES:
                raise InputError(
                    tr("The folder holds more than the limit of {images}.", images=Unit.IMAGE.counted(MAX_IMAGES))
                )
        elif _TABLE_NAME.match(name):
            self.tables.append(prefix + name)
        elif reason := next((reason for pattern, reason in _UNSUPPORTED.items() if pattern.search(name)), None):
            self.unlisted.append((prefix + name, str(reason)))
        else:
            return False
        return True


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _SYSTEM_FOLDERS


def contents_of(root: Path, progress: Progress) -> FolderContents:
    found = FolderContents()
    # Each with its real path, and the real folders out of which links led to it. Only links are resolved.
    pending: list[tuple[str, str, tuple[str, ...]]] = [("", str(root.resolve()), ())]
    while pending:
        prefix, real, left = pending.pop()
        progress(tr("Listing files: {images}", images=Unit.IMAGE.counted(len(found.images))), None)
        try:
            with os.scandir(real) as entries:
                for entry in entries:
                    if is_hidden(entry.name):
                        continue
                    # Unlike entry.is_dir, isdir survives a looped link.
                    if entry.is_file(follow_symlinks=False) or not os.path.isdir(entry):  # noqa: PTH112
                        found.add(prefix, entry.name)
                    elif not (entry.is_symlink() or entry.is_junction()):
                        pending.append((f"{prefix}{entry.name}/", entry.path, left))
                    elif not _leads_back(target := os.path.realpath(entry), (*left, real)):
                        pending.append((f"{prefix}{entry.name}/", target, (*left, real)))
        except OSError as error:
            if not prefix:
                raise
            found.unlisted.append((prefix, error.strerror or tr("cannot be listed")))
    return FolderContents(sorted(found.images), sorted(found.tables), sorted(found.unlisted))


def _leads_back(target: str, passed: tuple[str, ...]) -> bool:
    return any(Path(folder).is_relative_to(target) for folder in passed)
