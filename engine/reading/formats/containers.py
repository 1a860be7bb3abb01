"""Any file as a table. Its kind is told from its contents, since names are often wrong."""

import io
import re
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath

import polars as pl

from ...base.errors import InputError
from ...base.limits import check_table
from ...base.translation import tr, trn
from .arff import read_arff
from .compressed import PACKERS, damaged, open_zip, unpack
from .delimited import read_delimited
from .json_records import read_json
from .nested import flattened
from .numpy_arrays import read_npy, read_npz
from .places import Places
from .read_options import ReadOptions
from .table import POLARS_ERRORS, Table
from .text_encoding import read_text
from .workbook import read_workbook

_PLAIN_ENCODINGS = ("ascii", "utf-8", "utf-8-sig")
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL)
_PICKLE = re.compile(rb"\x80[\x02-\x05]")


def read_table(name: str, data: bytes, options: ReadOptions) -> Table:
    options.progress(tr("Reading {file}", file=name), None)
    packer = next((packer for packer in PACKERS if packer.mark.match(data)), None)
    if packer is None:
        return _read_unpacked(name, data, options)
    return _read_unpacked(name, unpack(name, data, packer, options.progress), options).noting(packer.name)


def _pickle_refusal(name: str) -> InputError:
    return InputError(
        tr("{file} is a pickle, which can run code when it is opened. Save it as CSV, Parquet or NPY.", file=name)
    )


def _read_unpacked(name: str, data: bytes, options: ReadOptions) -> Table:
    if _PICKLE.match(data):
        raise _pickle_refusal(name)
    if _PICTURE.match(data):
        raise InputError(
            tr("{file} is one picture. Open the folder that holds a sub-folder for each class.", file=name)
        )
    read = next((read for mark, read in _BINARY_READERS.items() if data.startswith(mark)), _read_as_text)
    table = read(name, data, options)
    check_table(name, table.frame.height, 0)
    if table.frame.is_empty():
        if table.has_header and table.columns:
            raise InputError(tr("{file} has a header but no rows.", file=name))
        raise InputError(tr("{file} has no rows.", file=name))
    return flattened(table)


def _read_as_text(name: str, data: bytes, options: ReadOptions) -> Table:
    text, encoding = read_text(name, data, options.encoding, options.progress)
    tables = (read(name, text, options) for read in (*options.text_readers, read_arff, read_json))
    table = next(filter(None, tables), None) or read_delimited(name, text, options)
    return table if encoding.lower() in _PLAIN_ENCODINGS else table.noting(encoding)


def _read_parquet(name: str, data: bytes, options: ReadOptions) -> Table:
    try:
        unread = pl.scan_parquet(io.BytesIO(data))
        check_table(name, unread.select(pl.len()).collect().item(), len(unread.collect_schema()))
        frame = pl.read_parquet(io.BytesIO(data))
    except (*POLARS_ERRORS, OSError) as error:
        raise damaged(name, "Parquet") from error
    return Table(name, frame, Places.counted(name, frame.height), ("Parquet",))


def _read_zip(name: str, data: bytes, options: ReadOptions) -> Table:
    with open_zip(name, data) as archive:
        members = [each for each in archive.namelist() if not re.search(r"(^|/)(\.|__MACOSX|$)", each)]
        if _WORKBOOK_MEMBERS.intersection(members):
            return read_workbook(name, data, options)
        if any(PurePosixPath(each).suffix == ".pkl" for each in members):  # as torch.save writes
            raise _pickle_refusal(name)
        if members and all(each.endswith(".npy") for each in members):
            return read_npz(name, archive, options)
        if len(members) != 1:
            raise InputError(
                trn(
                    "{file} is an archive of {count:,} file. Unpack it first.",
                    "{file} is an archive of {count:,} files. Unpack it first.",
                    len(members),
                    file=name,
                )
            )
        inner = archive.read(members[0])
    if zipfile.is_zipfile(io.BytesIO(inner)):
        raise InputError(tr("{file} is an archive in an archive. Unpack it first.", file=name))
    return _read_unpacked(name, inner, options).noting("zip")


_BINARY_READERS: dict[bytes, Callable[[str, bytes, ReadOptions], Table]] = {
    b"PAR1": _read_parquet,
    b"\x93NUMPY": read_npy,
    b"PK\x03\x04": _read_zip,
    b"\xd0\xcf\x11\xe0": read_workbook,  # .xls, and workbooks with a password
}
