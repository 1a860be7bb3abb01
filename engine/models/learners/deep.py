"""What the models of the `deep` extra share."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from ...base.errors import InputError

if TYPE_CHECKING:
    import torch


def require(model: str, *packages: str) -> None:
    if missing := [package for package in packages if find_spec(package) is None]:
        raise InputError(
            f"The {model} model needs {' and '.join(missing)}. "
            'To install the extra, run pip install ".[deep]" in rocfold\'s folder, with the Python that runs rocfold.'
        )


def device() -> torch.device:
    """A GPU when there is one."""
    import torch

    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
