"""Cells of a sheet that span several rows, as a patient's does over their samples."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...base.translation import tr
from .compressed import damaged, open_zip

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ODS_CONTENT = "content.xml"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Merge(NamedTuple):
    """Rows count from the top of the sheet, and columns from its first used one."""

    top: int
    bottom: int
    column: int  # the leftmost, which holds the value
    is_wide: bool


def is_ods(data: bytes) -> bool:
    return data.startswith(b"PK") and _ODS_CONTENT in zipfile.ZipFile(io.BytesIO(data)).namelist()


def merges_of(name: str, data: bytes, sheet: CalamineSheet) -> list[Merge]:
    """Those that span rows."""
    ranges = _ods_ranges(name, data, sheet.name) if is_ods(data) else sheet.merged_cell_ranges
    first = sheet.start[1] if sheet.start else 0
    return [
        Merge(top, bottom, left - first, right > left)
        for (top, left), (bottom, right) in ranges
        if bottom > top and 0 <= left - first < sheet.width
    ]


def _ods_ranges(name: str, data: bytes, title: str) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """calamine does not read these."""
    from xml.etree.ElementTree import ParseError, iterparse

    ranges = []
    row = 0
    is_wanted = False
    with open_zip(name, data) as archive:
        content = archive.read(_ODS_CONTENT)
        if b"number-rows-spanned" not in content:
            return []
        try:
            for event, element in iterparse(io.BytesIO(content), ("start", "end")):
                if event == "start" and element.tag == _ODS + "table":
                    is_wanted = element.get(_ODS + "name") == title
                elif event == "end" and element.tag == _ODS + "table-row":
                    column = 0
                    for cell in element if is_wanted else ():
                        height = int(cell.get(_ODS + "number-rows-spanned", 1))
                        width = int(cell.get(_ODS + "number-columns-spanned", 1))
                        if height > 1:
                            ranges.append(((row, column), (row + height - 1, column + width - 1)))
                        column += int(cell.get(_ODS + "number-columns-repeated", 1))
                    if is_wanted:
                        row += int(element.get(_ODS + "number-rows-repeated", 1))
                    element.clear()
        except ParseError as error:
            raise damaged(name, tr("a workbook")) from error
    return ranges


def filled_down(
    rows: Iterable[Sequence[object]], merges: Iterable[Merge], first_of_data: int
) -> Iterator[list[object]]:
    """Each merged value is in all its rows that hold something else. A header's sinks to the header's last row."""
    starting = defaultdict(list)
    for merge in merges:
        if merge.top >= first_of_data or not merge.is_wide:  # the others are titles
            starting[merge.top].append(merge)
    running: dict[Merge, object] = {}
    for number, row in enumerate(rows):
        cells = list(row)
        is_filled = any(cell != "" for cell in cells)
        running = {merge: value for merge, value in running.items() if merge.bottom >= number}
        running |= {merge: cells[merge.column] for merge in starting.get(number, ())}
        for merge, value in running.items():
            if merge.top < first_of_data:
                cells[merge.column] = value if number == merge.bottom else ""
            elif is_filled:
                cells[merge.column] = value
        yield cells
