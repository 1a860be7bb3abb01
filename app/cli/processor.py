"""Keeping NumPy from its AVX-512 sort on AMD's Zen 4, where that is several times slower than its AVX2 sort."""

import os
import re
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

_AVX512 = "X86_V4 AVX512_ICL AVX512_SPR"
_DISABLED, _ENABLED = "NPY_DISABLE_CPU_FEATURES", "NPY_ENABLE_CPU_FEATURES"


def is_zen_4(description: str) -> bool:
    """From Linux's cpuinfo or Windows' identifier. Zen 3 is of the same family, but has no AVX-512 to lose."""
    return "AuthenticAMD" in description and re.search(r"(?i)family\W+25\b", description) is not None


def _description() -> str:
    with suppress(OSError), Path("/proc/cpuinfo").open() as file:
        return file.read(200)
    return os.environ.get("PROCESSOR_IDENTIFIER", "")


def choose_quick_sort() -> None:
    """It works only before NumPy is first imported. A choice of the user's own stands."""
    is_settled = "numpy" in sys.modules or _DISABLED in os.environ or _ENABLED in os.environ
    if not is_settled and is_zen_4(_description()):
        os.environ[_DISABLED] = _AVX512
        with warnings.catch_warnings(action="ignore"):  # other builds of NumPy lack some of these names
            import_module("numpy")
