"""MATLAB's .mat files up to version 7, read by SciPy."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from ...base.errors import InputError
from ...base.formatting import quoted
from ...base.limits import check_table
from ...base.translation import tr
from .compressed import damaged
from .matlab_elements import checked_and_unpacked
from .read_options import ReadOptions
from .table import DAMAGE_ERRORS, Table
from .variables import Array, Variable, Variables, table_of_variables

_TITLE = "MATLAB"
_DEEPEST = 4  # structs within structs


def read_matlab(name: str, data: bytes, options: ReadOptions) -> Table:
    from scipy.io import matlab

    plain = checked_and_unpacked(name, data, options.progress)
    unread: list[str] = []
    try:
        loaded = matlab.loadmat(io.BytesIO(plain), spmatrix=False)
        top = {key: value for key, value in loaded.items() if not key.startswith("__")}
        groups = list(_groups(name, [], top, unread))
    except InputError:
        raise
    except (matlab.MatReadError, *DAMAGE_ERRORS) as error:
        raise damaged(name, _TITLE) from error
    return table_of_variables(name, groups, unread, _TITLE, options)


def _groups(name: str, path: list[str], members: dict[str, Any], unread: list[str]) -> Iterator[Variables]:
    """The variables at the top or in a struct, then those of each struct among them."""
    from scipy.io.matlab import MatlabOpaque

    variables: dict[str, Variable] = {}
    inner: list[Variables] = []
    for key, value in members.items():
        title = quoted(".".join([*path, key]))
        if isinstance(value, MatlabOpaque):
            unread.append(
                tr(
                    "{variable} is an object of MATLAB's own, such as a table, categorical or string; "
                    "export it with writetable, or save it as a struct, numbers or cellstr",
                    variable=title,
                )
            )
        elif type(value) is np.ndarray and value.dtype.names and len(path) < _DEEPEST:
            inner += _groups(name, [*path, key], _fields(value), unread)
        elif (variable := _variable(value)) is None:
            unread.append(tr("{variable} is not rows of numbers or text", variable=title))
        elif len(variable) > 1 or variable.shape[-1] > 1:
            check_table(name, max(variable.shape), min(variable.shape) if len(variable.shape) == 2 else 1)
            variables[key] = variable
    yield Variables(".".join(path), _with_samples_in_rows(variables))
    yield from inner


def _fields(struct: Array) -> dict[str, Any]:
    """An array of structs has a row in each."""
    return {key: struct[key].item() if struct.size == 1 else struct[key] for key in struct.dtype.names or ()}


def _variable(value: Any) -> Variable | None:
    if type(value) is not np.ndarray:
        return None
    array = np.atleast_1d(value.squeeze())
    if array.dtype == object and array.ndim == 1:
        return _of_cells(array)
    if array.dtype.kind == "U" and array.ndim == 1:
        return np.strings.rstrip(array)  # the rows of a char matrix are padded
    return array if array.dtype.kind in "biuf" and array.ndim <= 2 else None


def _of_cells(cells: Array) -> Variable | None:
    """Cells that each hold one number or text, or that each hold as many numbers."""
    if not all(type(cell) is np.ndarray and cell.dtype.kind in "biufU" for cell in cells):
        return None
    sizes = {cell.size for cell in cells}
    if sizes <= {0, 1}:
        values = [cell.item() if cell.size else None for cell in cells]
        return pl.Series(values, dtype=pl.String if str in map(type, values) else None, strict=False)
    if len(sizes) == 1 and all(cell.dtype.kind != "U" and cell.squeeze().ndim == 1 for cell in cells):
        return np.stack([cell.ravel() for cell in cells])
    return None


def _with_samples_in_rows(variables: dict[str, Variable]) -> dict[str, Variable]:
    """MATLAB's toolboxes often give a sample to each column: a wide matrix is turned unless its rows fit a vector."""
    longest = max((len(each) for each in variables.values() if len(each.shape) == 1), default=0)

    def turned(variable: Variable) -> Variable:
        is_wide = isinstance(variable, np.ndarray) and len(variable) < variable.shape[-1]
        return np.transpose(variable) if is_wide and longest in (0, variable.shape[-1]) else variable

    return {key: turned(variable) for key, variable in variables.items()}
