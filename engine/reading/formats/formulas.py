"""Formulas that a program wrote and no spreadsheet has calculated. Their cells hold nothing, or a false 0."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

import numpy as np

from ...base.errors import InputError
from ...base.formatting import quoted, sentences
from ...base.translation import tr
from ...data import known_names as names
from ...data.id_names import id_kind
from .compressed import damaged, open_zip
from .table import Table

_BOOK = "xl/workbook.xml"
_AWAITS_CALCULATION = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")
_FORMULA_START = re.compile(rb"<f[ >/]")
_FORMULA = re.compile(
    rb'<c (?P<attributes>[^>]*?\br="(?P<column>[A-Z]{1,3})(?P<row>\d{1,9})"[^>]*)>\s*'
    rb"<f\b[^>]*?(?:/>|>[^<]*</f>)\s*(?:<v>(?P<value>[^<]*))?"
)
_MAY_BE_READ = names.TRUTH | names.LABEL | names.PREDICTED | names.SCORE | names.FOLD | names.PART | names.MODEL


def without_uncalculated(
    table: Table, data: bytes, sheet: str, first_column: int, is_known_name: Callable[[str], bool]
) -> Table:
    """Such a column is left out where the table plainly does without it. Otherwise the table is refused."""
    if not data.startswith(b"PK"):
        return table
    with open_zip(table.name, data) as archive:
        uncalculated = _uncalculated(table.name, archive, sheet)
    header = table.frame.columns
    for column, rows in sorted(uncalculated.items()):
        # Totals and titles are not among the table's rows.
        in_table = np.intersect1d(rows, table.places.numbers) if table.frame.height else rows
        if not len(in_table) or not 0 <= column - first_column < len(header):
            continue
        name = header[column - first_column]
        is_spare = not (names.mentions(name, _MAY_BE_READ) or id_kind(name))
        known = [other for other in header if is_known_name(other)]
        if not (is_spare and any(map(names.is_output_name, known)) and len(known) > 1):
            raise _refusal(table.name, int(in_table[0]), name)
        remark = tr("{column} is left out, since its formulas were never calculated", column=quoted(name))
        table = replace(table.with_columns(without=[name]), unread=(*table.unread, remark)).noting(remark)
    return table


def _refusal(file: str, row: int, column: str) -> InputError:
    cause = tr(
        "{file}, row {row}, column {column}: the formula was never calculated, so the cell has no value.",
        file=file,
        row=row,
        column=quoted(column),
    )
    return InputError(sentences(cause, tr("Open the workbook in a spreadsheet program, recalculate it and save it.")))


def _uncalculated(file: str, archive: zipfile.ZipFile, sheet: str) -> dict[int, list[int]]:
    """The rows, from 1, by column, from 0."""
    if _BOOK not in archive.namelist():
        return {}
    book = archive.read(_BOOK)
    content = archive.read(_member_of(file, archive, book, sheet))
    if not _FORMULA_START.search(content):
        return {}
    empty = defaultdict(list)
    zero = defaultdict(list)
    calculated = set()
    for cell in _FORMULA.finditer(content):
        column = reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, cell["column"], 0) - 1
        if cell["value"] == b"0":
            zero[column].append(int(cell["row"]))
        elif cell["value"] or b't="str"' in cell["attributes"]:  # text may rightly be empty
            calculated.add(column)
        else:
            empty[column].append(int(cell["row"]))
    # A spreadsheet clears this mark when it saves. A program that gave some of a column's values gave its zeros too.
    if _AWAITS_CALCULATION.search(book):
        for column in zero.keys() - calculated:
            empty[column] += zero[column]
    return empty


def _member_of(file: str, archive: zipfile.ZipFile, book: bytes, sheet: str) -> str:
    from xml.etree.ElementTree import ParseError, fromstring

    try:
        entry = next(each for each in fromstring(book).iterfind(".//{*}sheet") if each.get("name") == sheet)
        key = next(value for name, value in entry.items() if name.endswith("}id"))
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
        member = "xl/" + target.removeprefix("/").removeprefix("xl/")
        return next(each for each in archive.namelist() if each.casefold() == member.casefold())
    except (ParseError, LookupError, StopIteration) as error:
        raise damaged(file, tr("a workbook")) from error
