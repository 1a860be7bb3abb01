"""Optical Recognition of Handwritten Digits, by Alpaydin and Kaynak, as scikit-learn ships it."""

from pathlib import Path

from sklearn.datasets import load_digits

from ..base.progress import Progress
from .out_of_fold import write_predictions


def write(path: Path, progress: Progress) -> None:
    data = load_digits()
    write_predictions(path, data.data, data.target, [str(name) for name in data.target_names], progress)
