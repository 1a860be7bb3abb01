"""The data files of SPSS, Stata and SAS, read by pyreadstat. It gives user-defined missing values as missing."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NoReturn

import polars as pl

from ...base import limits
from ...base.errors import InputError
from ...base.settings import named
from ...base.translation import Phrase, tr
from . import stat_process
from .compressed import damaged
from .places import Places
from .read_options import ReadOptions
from .table import Table, frame_of

_SECONDS_BETWEEN_CHANCES_TO_CANCEL = 0.05
_TRANSPORT_RECORD = 80
_TRANSPORT_MEMBER = b"HEADER RECORD*******MEMB"


@dataclass(frozen=True)
class StatFormat:
    title: str
    function: str  # of pyreadstat
    has_encoding: bool = True

    def __call__(self, name: str, data: bytes, options: ReadOptions) -> Table:
        line, _, stream = self._run(name, data, options).partition(b"\n")
        facts = json.loads(line)
        if not stream:
            _refuse(name, facts)
        frame = frame_of(pl.read_ipc_stream(stream).get_columns())
        places = Places.counted(name, frame.height)
        return Table(name, frame, places, (self.title,), value_labels=facts["value_labels"])

    def _run(self, name: str, data: bytes, options: ReadOptions) -> bytes:
        request = {
            "function": self.function,
            "encoding": options.encoding if self.has_encoding else None,
            "max_rows": limits.MAX_ROWS,
            "max_bytes": limits.MAX_UNPACKED_BYTES,
            "free_memory": limits.free_memory(),
        }
        command = [sys.executable, "-P", stat_process.__file__, json.dumps(request)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process, ThreadPoolExecutor(1) as pool:
            try:
                exchange = pool.submit(process.communicate, data)
                while wait([exchange], _SECONDS_BETWEEN_CHANCES_TO_CANCEL).not_done:
                    options.progress(tr("Reading {file}", file=name), None)
            finally:
                process.kill()
        output, errors = exchange.result()
        if process.returncode:
            raise damaged(name, self.title) from ChildProcessError(errors.decode(errors="replace"))
        return output


SPSS = StatFormat("SPSS", "read_sav")
SPSS_PORTABLE = StatFormat("SPSS", "read_por", has_encoding=False)
STATA = StatFormat("Stata", "read_dta")
SAS = StatFormat("SAS", "read_sas7bdat")
_SAS_TRANSPORT = StatFormat("SAS", "read_xport")


def read_sas_transport(name: str, data: bytes, options: ReadOptions) -> Table:
    """It does not state its rows, so whatever follows the first header would pass for some."""
    if len(data) % _TRANSPORT_RECORD:
        raise damaged(name, SAS.title)
    if data.count(_TRANSPORT_MEMBER) > 1:
        raise InputError(tr("{file} holds several SAS data sets. Export the one with the predictions.", file=name))
    return _SAS_TRANSPORT(name, data, options)


def _refuse(name: str, facts: dict[str, Any]) -> NoReturn:
    if "has_other_encoding" in facts:
        cause = tr("{file} is damaged, or its text is not in the encoding that it states.", file=name)
        raise InputError(cause, Phrase("Name its encoding with {encoding}.", encoding=named("encoding")))
    limits.check_table(name, facts["stated_rows"], 0)
    limits.check_unpacked(name, facts["stated_rows"] * facts["width"])
    cause = tr(
        "{file} has more rows than the limits and the free memory allow, which is {most:,}.",
        file=name,
        most=facts["most_rows"],
    )
    raise InputError(cause)
