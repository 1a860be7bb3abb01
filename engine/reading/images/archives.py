"""A zip of images, unpacked once into the cache. Nothing is written elsewhere, whatever its members are called."""

import atexit
import hashlib
import json
import lzma
import ntpath
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager, suppress
from functools import cache as once
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import IO

from ...base.errors import InputError
from ...base.leftovers import clear_leftovers, temporary, unfinished_beside
from ...base.limits import MAX_UNPACKED_BYTES, check_archive
from ...base.progress import Progress, silent
from ...base.translation import Phrase, tr
from ...data.known_names import IMAGE_NAME
from ..formats.compressed import damaged
from ..formats.text_encoding import read_text
from . import cache
from .contents import FolderContents, is_hidden

_DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype"}  # of a workbook, which may hold pictures too
_LISTING = ".unpacked.json"
_ENTRY = re.compile(r"[0-9a-f]{32}")
_HAS_PASSWORD = 0x1
_HAS_UTF8_NAME = 0x800
_LONGEST_NAME = 200  # in bytes, which leaves room for a number
_NOT_ON_WINDOWS = re.compile(r'[\x00-\x1f<>:"|?*]|[. ]$')
_PIECE = 1 << 22
# zipfile raises RuntimeError for an unknown method, and ValueError for a bad name or offset.
_DAMAGE = OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile

_in_use: set[Path] = set()


def holds_images(path: Path) -> bool:
    with suppress(*_DAMAGE), zipfile.ZipFile(path) as archive:
        members = archive.namelist()
        pictures = (name for name in members if IMAGE_NAME.search(name) and _pieces(name))
        return _DOCUMENT_MEMBERS.isdisjoint(members) and any(pictures)
    return False


def unpacked(path: Path, progress: Progress) -> Path:
    """The folder that holds its images and tables."""
    with _opened(path) as archive:
        members = _wanted(archive)
        identity = [(name, member.file_size, member.CRC) for name, member in members]
        folder = _place() / hashlib.sha256(ascii(identity).encode()).hexdigest()[:32]
        _in_use.add(folder)
        if _is_whole(folder):
            return folder
        size = sum(member.file_size for _, member in members)
        check_archive(path.name, size)
        if any(member.flag_bits & _HAS_PASSWORD for _, member in members):
            raise InputError(tr("{file} has a password. Unpack it first.", file=path.name))
        try:
            _make_room(folder, size, path.name)
            _unpack(archive, members, folder, size, progress)
        except OSError as error:
            raise _no_place(path.name, folder.parent, error.strerror) from error
    return folder


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise damaged(path.name, "zip") from error
    with archive:
        yield archive


def _wanted(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    """The members that a listing takes note of, each with the path that it gets."""
    encoding = _encoding_of_names(archive)
    listing = FolderContents()
    wanted = []
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & _HAS_UTF8_NAME:
            with suppress(UnicodeError):
                name = name.encode("cp437").decode(encoding)
        pieces = [] if name.endswith(("/", "\\")) else _pieces(name)
        if pieces and (listing.add("", pieces[-1]) or pieces[-1] == "pairs.txt"):
            wanted.append(("/".join(map(_fit_for_disk, pieces)), member))
    return wanted


def _encoding_of_names(archive: zipfile.ZipFile) -> str:
    """Many programs write names in the system's own encoding, and do not say so."""
    unmarked = (member.filename for member in archive.infolist() if not member.flag_bits & _HAS_UTF8_NAME)
    raw = ",".join(dict.fromkeys(piece for name in unmarked for piece in name.split("/"))).encode("cp437", "ignore")
    with suppress(UnicodeError):
        raw.decode()
        return "utf-8"
    with suppress(InputError):
        encoding = read_text("", raw, None, silent)[1]
        if len(raw.decode(encoding)) < len(raw):  # between the encodings of one byte a letter, a few names cannot tell
            return encoding
    return "cp437"


def _pieces(name: str) -> list[str]:
    """Without whatever leads up or to the top. None at all for a hidden file."""
    pieces = [piece for piece in re.split(r"[/\\]", re.sub(r"^[A-Za-z]:(?=[/\\])", "", name)) if piece.strip(". ")]
    return [] if any(map(is_hidden, pieces)) else pieces


def _fit_for_disk(name: str) -> str:
    if os.name == "nt":
        name = _NOT_ON_WINDOWS.sub("_", name)
        name = f"_{name}" if ntpath.isreserved(name) else name
    return name if len(name.encode()) <= _LONGEST_NAME else _shortened(name)


def _shortened(name: str) -> str:
    start = name.encode()[: _LONGEST_NAME // 2].decode(errors="ignore")
    return f"{start}~{hashlib.sha256(name.encode()).hexdigest()[:8]}{PurePosixPath(name).suffix[:10]}"


def _place() -> Path:
    features = cache.location()
    return _place_for_this_run() if features is None else features.with_name("archives")


@once
def _place_for_this_run() -> Path:
    folder = mkdtemp(prefix="rocfold-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _is_whole(folder: Path) -> bool:
    """A program that cleans caches may have taken some of the files."""
    with suppress(OSError, ValueError, LookupError):
        sizes = json.loads((folder / _LISTING).read_bytes())
        (folder / _LISTING).touch()
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    return False


def _make_room(folder: Path, size: int, name: str) -> None:
    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    clear_leftovers(folder)
    shrink(MAX_UNPACKED_BYTES - size)
    if size > (free := shutil.disk_usage(folder.parent).free):
        reason = tr("it needs {size:,.1f} GiB, and {free:,.1f} GiB is free", size=size / 2**30, free=free / 2**30)
        raise _no_place(name, folder.parent, reason)


def _no_place(name: str, place: Path, reason: str | None) -> InputError:
    cause = tr("{file} cannot be unpacked into {folder}: {reason}.", file=name, folder=place, reason=reason)
    return InputError(cause, Phrase("Unpack it yourself, and open the folder."))


def _unpack(
    archive: zipfile.ZipFile, members: list[tuple[str, zipfile.ZipInfo]], folder: Path, size: int, progress: Progress
) -> None:
    """The folder appears whole or not at all."""
    task = tr("Unpacking {file}", file=Path(str(archive.filename)).name)
    sizes = {}
    done = 0
    with temporary(unfinished_beside(folder)) as staged:
        staged.mkdir()
        for name, member in members:
            with _new_file(staged, name) as file:
                for piece in _content(archive, member):
                    progress(task, done / max(size, 1))
                    if piece is None:
                        file.seek(0)
                        file.truncate()
                    else:
                        done += file.write(piece)
                sizes[os.path.relpath(file.name, staged)] = file.tell()
        (staged / _LISTING).write_text(json.dumps(sizes), "ascii")
        if not _is_whole(folder):  # another rocfold may have been quicker
            staged.rename(folder)


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes | None]:
    """It ends in `None` if the member is damaged. That is then left empty, and so is listed as unreadable."""
    try:
        with archive.open(member) as stream:
            while piece := stream.read(_PIECE):
                yield piece
    except _DAMAGE:
        yield None


def _new_file(root: Path, name: str) -> IO[bytes]:
    """Always a plain file, so that no member becomes a link, and none replaces another."""
    wanted = root / name
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        return _first_free(wanted)
    except OSError, RecursionError:  # too deep, or a file has a folder's name; it is then listed as in no class
        return _first_free(root / _shortened(name.replace("/", "_")))


def _first_free(wanted: Path) -> IO[bytes]:
    path = wanted
    for number in count(2):
        if not os.path.lexists(path):
            break
        path = wanted.with_stem(f"{wanted.stem} ({number})")
    return path.open("xb")


def shrink(most_bytes: int) -> None:
    """Delete the unpacked archives that were used longest ago, but none that this program has opened."""
    features = cache.location()
    listings = [] if features is None else features.with_name("archives").glob(f"*/{_LISTING}")
    total = 0
    with suppress(OSError, ValueError):
        for listing in sorted(listings, key=lambda each: -each.stat().st_mtime_ns):
            total += sum(json.loads(listing.read_bytes()).values())
            if total > most_bytes and listing.parent not in _in_use and _ENTRY.fullmatch(listing.parent.name):
                shutil.rmtree(listing.parent, ignore_errors=True)
