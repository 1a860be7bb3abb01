"""A file's text, whatever its encoding and line ends."""

import io
import re

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.progress import Progress
from ...base.settings import named
from ...base.translation import Phrase, tr

_STEP = 1 << 12
_STRETCH = 1 << 18
_PIECE = 1 << 20  # characters recoded between chances to cancel
_CELL_END = re.compile(rb"[,;\t\r\n]")


def _telling_bytes(data: bytes) -> bytes:
    """The first cells that are more than ASCII, each once. Numbers and repeats drown what chardet goes by."""
    start = next((at for at in range(0, len(data), _STEP) if not data[at : at + _STEP].isascii()), 0)
    stretch = data[start : start + _STRETCH]
    if b"\0" in stretch:  # UTF-16, or no text at all
        return data[:_STRETCH]
    cells = _CELL_END.split(stretch)
    if len(stretch) == _STRETCH:
        cells.pop()  # it may end in the middle of a character
    return b"".join(cell + b"," for cell in dict.fromkeys(cells) if not cell.isascii()) or stretch[:_STEP]


def read_text(name: str, data: bytes, encoding: str | None, progress: Progress) -> tuple[bytes, str]:
    """The text as UTF-8 with line feeds for line ends, and the encoding that it had."""
    if encoding is None and data.isascii() and b"\r" not in data and b"\0" not in data:
        return data, "ascii"  # as wanted already, so it is not copied
    import chardet

    encoding = encoding or chardet.detect(_telling_bytes(data), encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if encoding is None:
        raise InputError(tr("{file} is not a text file, nor in another known format. Export it as CSV.", file=name))
    source = io.BytesIO(data)
    recoded = io.BytesIO()
    try:
        with io.TextIOWrapper(source, encoding) as text:
            piece = text.read(_PIECE).removeprefix("\ufeff")
            while piece:
                progress(tr("Reading {file}", file=name), source.tell() / len(data) / 2)
                recoded.write(piece.encode())
                piece = text.read(_PIECE)
    except (UnicodeError, LookupError) as error:
        cause = tr("{file} cannot be read as {encoding} text.", file=name, encoding=quoted(encoding))
        raise InputError(cause, Phrase("Name its encoding with {encoding}.", encoding=named("encoding"))) from error
    return recoded.getvalue(), encoding
