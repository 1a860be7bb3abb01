"""Breast Cancer Wisconsin (Diagnostic), by Wolberg, Street and Mangasarian, as scikit-learn ships it."""

from pathlib import Path

from sklearn.datasets import load_breast_cancer

from ..base.progress import Progress
from .out_of_fold import write_predictions

_MEAN_MEASUREMENTS = 10  # with all 30 the curve is too near perfect to leave a choice of threshold


def write(path: Path, progress: Progress) -> None:
    data = load_breast_cancer()
    write_predictions(path, data.data[:, :_MEAN_MEASUREMENTS], data.target, data.target_names.tolist(), progress)
