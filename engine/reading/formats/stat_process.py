"""Runs pyreadstat as a process of its own, since a damaged file can crash it, and since it never yields to a window.

The file comes on standard input. A line of JSON goes out, and then the table in Arrow's format.
"""

import io
import json
import re
import sys
from functools import partial
from typing import Any

import polars as pl

_BYTES_A_CELL = 60  # of memory, since each passes through a Python object
_OF_ENCODING = re.compile("encoding|character set")  # ReadStat's errors have no codes


def read(
    data: bytes, *, function: str, encoding: str | None, max_rows: int, max_bytes: int, free_memory: int
) -> tuple[dict[str, Any], pl.DataFrame | None]:
    """What is known of the file, and its table unless that is past the limits."""
    import pyreadstat

    options = {"encoding": encoding} if encoding else {}
    read_file = partial(getattr(pyreadstat, function), output_format="polars", **options)
    try:
        _, metadata = read_file(io.BytesIO(data), metadataonly=True)
        widths = metadata.variable_storage_width.values()
        width = max(sum(widths), 1)
        most_rows = min(max_rows, max_bytes // width, free_memory // (width + _BYTES_A_CELL * len(widths)))
        facts = {"stated_rows": metadata.number_rows or 0, "most_rows": most_rows, "width": width}
        if facts["stated_rows"] > most_rows:
            return facts, None
        frame, metadata = read_file(io.BytesIO(data), row_limit=most_rows + 1)
    except (pyreadstat.ReadstatError, UnicodeError) as error:
        if isinstance(error, UnicodeError) or _OF_ENCODING.search(str(error)):
            return {"has_other_encoding": True}, None
        raise
    # As doubles, Stata's floats would have digits that were never saved, and 0.7 would fall short of 0.7.
    singles = {name: pl.Float32 for name, kind in metadata.readstat_variable_types.items() if kind == "float"}
    facts["value_labels"] = metadata.variable_value_labels
    return facts, frame.cast(singles) if frame.height <= most_rows else None


def main() -> None:
    facts, frame = read(sys.stdin.buffer.read(), **json.loads(sys.argv[1]))
    table = b"" if frame is None else frame.write_ipc_stream(None).getvalue()
    sys.stdout.buffer.writelines([json.dumps(facts).encode(), b"\n", table])


if __name__ == "__main__":
    main()
