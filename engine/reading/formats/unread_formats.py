"""Formats that are recognised but not read, each with the way to one that is."""

import re
import zlib

from ...base.errors import InputError
from ...base.formatting import sentences
from ...base.translation import Phrase, tr

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL)
_PICKLE = re.compile(rb"\x80[\x02-\x05]|\([dl]p\d\n|c(?:copy_reg|numpy|pandas)[\w.]*\n\w+\n[pq]|ZF0x")
_START_BYTES = 1000

_AS_CSV = Phrase("Export the table as CSV.")
_WITH_PANDAS = Phrase("Load it with pandas or polars, and save it as CSV or Parquet.")
_WITH_R = Phrase("Load it in R, and save it with saveRDS or write.csv.")
_UNPACK = Phrase("Unpack it first.")
_FORMATS = (
    (rb"MATLAB 7\.3", "MATLAB 7.3", Phrase("Save it in MATLAB with the option -v7, or with writetable.")),
    (rb"# Created by Octave|Octave-1-[LB]", "Octave", Phrase("Save it in Octave with the option -v7.")),
    (rb"(?:.{512})?\x89HDF\r\n", "HDF5", Phrase("Load it with h5py or pandas, and save it as NPZ, CSV or Parquet.")),
    (rb"CDF[\x01\x02\x05]", "netCDF", _AS_CSV),
    (rb"ARROW1\0|FEA1.*FEA1\Z|\xff\xff\xff\xff..\0\0", "Arrow/Feather", _WITH_PANDAS),
    (rb"ORC[\0-\x08\x11]|ORC\n.{0,64}\0", "ORC", _WITH_PANDAS),
    (rb"Obj\x01", "Avro", _WITH_PANDAS),
    (rb"SQLite format 3\0", "SQLite", _AS_CSV),
    (rb".{8}DUCK.\0", "DuckDB", _AS_CSV),
    (rb'...\0{5}\{"', "safetensors", Phrase("Load it in Python, and save it as NPZ.")),
    (rb"\x0b\x0e\x0a[\x0c\xc1\xcd]", "qs", _WITH_R),
    (rb"\*\*COMPRESSED\*\* ", "SAS CPORT", Phrase("Import it with PROC CIMPORT, and open the .sas7bdat file.")),
    (rb"\0{12}\xc2\xea\x81\x63", "sas7bcat", Phrase("It holds only formats. Open the .sas7bdat file.")),
    (rb"%PDF-\d", "PDF", _AS_CSV),
    (rb"7z\xbc\xaf", "7z", _UNPACK),
    (rb"Rar!\x1a", "RAR", _UNPACK),
    (rb".{257}ustar[\0 ].{0,8}\0", "tar", _UNPACK),
    (rb"\x04\x22\x4d\x18", "LZ4", _UNPACK),
)


def pickle_refusal(name: str) -> InputError:
    return InputError(
        tr("{file} is a pickle, which can run code when it is opened. Save it as CSV, Parquet or NPY.", file=name)
    )


def refuse_unread_format(name: str, data: bytes) -> None:
    if _PICKLE.match(data) or _is_packed_pickle(data):
        raise pickle_refusal(name)
    if _PICTURE.match(data):
        raise InputError(
            tr("{file} is one picture. Open the folder that holds a sub-folder for each class.", file=name)
        )
    for mark, title, advice in _FORMATS:
        if re.match(mark, data, re.DOTALL):
            cause = tr("{file} is in the format {format}, which is not read.", file=name, format=title)
            raise InputError(sentences(cause, str(advice)))


def _is_packed_pickle(data: bytes) -> bool:
    """As joblib writes."""
    try:
        return bool(_PICKLE.match(zlib.decompressobj().decompress(data[:_START_BYTES], _START_BYTES)))
    except zlib.error:
        return False
