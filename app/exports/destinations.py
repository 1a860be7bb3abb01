"""Keeping an export from replacing what its dataset was read from."""

from collections.abc import Sequence
from pathlib import Path

from ...engine.base.safe_writing import check_content, check_destination
from ...engine.data.dataset import Dataset


def check_export(destination: Path, suffix: str, dataset: Dataset, also_kept: Sequence[Path] = ()) -> None:
    check_destination(destination, [suffix], [*also_kept, *(file.path for file in dataset.inputs)])
    check_content(destination, [file.sha256 for file in dataset.inputs if file.path is None and file.sha256])
