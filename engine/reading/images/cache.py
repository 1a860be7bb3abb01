"""What has been worked out from image files, kept on disk until they change.

Each entry is one NPZ file that is renamed into place, so two programs can share the folder. A damaged entry, or a disk
that cannot be written, costs only time.
"""

import hashlib
import os
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ...base.arrays import Bools, Ints
from ...base.safe_writing import replacing
from .image_folder import ImageFolder

Arrays = Mapping[str, NDArray[Any]]
MOST_BYTES = 2 << 30


def location() -> Path | None:
    chosen = os.environ.get("ROCFOLD_CACHE")
    return None if chosen == "off" else (Path(chosen) if chosen else user_cache_path("rocfold", False)) / "features"


def stamps_of(root: Path, paths: Sequence[str]) -> Ints:
    """For each file, a number that changes when it does."""
    prefix = f"{root}{os.sep}"

    def stamp(path: str) -> bytes:
        try:
            about = os.stat(prefix + path)  # noqa: PTH116 - three times as quick
            facts = path, about.st_size, about.st_mtime_ns, about.st_ctime_ns, about.st_ino
        except OSError:
            facts = path, 0, 0, 0, 0
        return hashlib.blake2b(ascii(facts).encode(), digest_size=8).digest()

    return np.frombuffer(b"".join(map(stamp, paths)), np.uint64)


@cache
def _code_digest() -> bytes:
    """Entries that other code made are not used."""
    engine = Path(__file__).parents[2]
    modules = sorted([*engine.glob("reading/images/*.py"), *engine.glob("models/learners/*.py")])
    return hashlib.sha256(b"".join(module.read_bytes() for module in modules)).digest()


def _entry(*key: object) -> Path | None:
    digest, folder = hashlib.sha256(_code_digest()), location()
    for part in key:
        digest.update(hashlib.sha256(part.tobytes() if isinstance(part, np.ndarray) else ascii(part).encode()).digest())
    return folder and folder / f"{digest.hexdigest()[:32]}.npz"


def load(*key: object) -> Arrays | None:
    with suppress(OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile):
        if (entry := _entry(*key)) is not None:
            with entry.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
                arrays = dict(stored)
            entry.touch()
            return arrays
    return None


def keep(arrays: Arrays, *key: object) -> None:
    entry, size = _entry(*key), sum(each.nbytes for each in arrays.values())
    if entry is not None and size < MOST_BYTES / 2:
        with suppress(OSError):
            entry.parent.mkdir(0o700, parents=True, exist_ok=True)  # the thumbnails are as private as the images
            shrink(MOST_BYTES - size)
            with replacing(entry, durable=False) as file:
                np.savez(file, allow_pickle=False, **arrays)


def shrink(most_bytes: int) -> None:
    """Delete the entries that were used longest ago."""
    folder, total = location(), 0
    with suppress(OSError):
        entries = [(entry.stat(), entry) for entry in folder.glob("*.npz*")] if folder else []
        for about, entry in sorted(entries, key=lambda each: -each[0].st_mtime_ns):
            if (total := total + about.st_size) > most_bytes:
                entry.unlink(missing_ok=True)


def by_file(folder: ImageFolder, kind: str, make: Callable[[Ints], tuple[NDArray[Any], Bools]]) -> NDArray[Any]:
    """A row for each image. `make` is given the positions that are new, and says for which of them it succeeded."""
    if kind in folder.features:
        return folder.features[kind]
    assert folder.stamps is not None
    stamps, key = folder.stamps, (folder.root.resolve(), kind)
    stored = load(*key)
    known = {} if stored is None else {stamp: row for row, stamp in enumerate(stored["stamps"].tolist())}
    rows = np.array([known.get(stamp, -1) for stamp in stamps.tolist()])
    missing = np.flatnonzero(rows < 0)
    if stored is not None and not len(missing):
        values = stored["values"] if np.array_equal(stamps, stored["stamps"]) else stored["values"][rows]
    else:
        values, is_made = make(missing)
        if stored is not None:
            values, made = stored["values"][rows], values
            values[missing] = made
        if is_made.any():
            kept = stamps.copy()
            kept[missing[~is_made]] = 0
            keep({"stamps": kept, "values": values}, *key)
    folder.features[kind] = values
    return values
