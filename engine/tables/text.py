"""A file's text, whatever its encoding and line ends."""

import io
from pathlib import Path

import chardet

from ..display import quoted
from ..errors import InputError
from ..progress import Progress

_STRETCH = 1 << 12
_PIECE = 1 << 22  # characters recoded between chances to cancel


def read_text(path: Path, encoding: str | None, progress: Progress) -> tuple[bytes, str]:
    """The text as UTF-8 in which every line ends with a line feed, and the encoding that it had."""
    data = path.read_bytes()
    # chardet reads a limited stretch, so it gets the first one that is more than ASCII.
    start = next((at for at in range(0, len(data), _STRETCH) if not data[at : at + _STRETCH].isascii()), 0)
    stretch = data[start : start + _PIECE]
    encoding = encoding or chardet.detect(stretch, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if encoding is None:
        raise InputError(f"{path.name} is not a text file. Save the table as CSV or TSV.")
    source, recoded = io.BytesIO(data), io.BytesIO()
    try:
        with io.TextIOWrapper(source, encoding) as text:
            piece = text.read(_PIECE).removeprefix("\ufeff")
            while piece:
                progress(f"Reading {path.name}", source.tell() / len(data) / 2)
                recoded.write(piece.encode())
                last, piece = piece, text.read(_PIECE)
                if not piece and not last.endswith("\n"):
                    recoded.write(b"\n")
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path.name} cannot be read as {quoted(encoding)} text.", "Name its encoding with --encoding."
        ) from error
    return recoded.getvalue(), encoding
