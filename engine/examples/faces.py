"""Simulated face verification: distances between unit embeddings, in ten folds."""

from pathlib import Path

import numpy as np
import polars as pl

from ..base.progress import Progress

_GENUINE = 4_000
_IMPOSTOR = 16_000
_FOLDS = 10


def write(path: Path, progress: Progress) -> None:
    random = np.random.default_rng(7)
    # Poor photographs give genuine pairs a long tail, and look-alikes give impostors a short one.
    genuine = 0.32 + random.gamma(7.0, 0.068, _GENUINE)
    impostor = 1.78 - random.gamma(14.0, 0.031, _IMPOSTOR)
    pl.DataFrame(
        {
            "fold": np.arange(_GENUINE + _IMPOSTOR) % _FOLDS + 1,
            "truth": ["genuine"] * _GENUINE + ["impostor"] * _IMPOSTOR,
            "distance": np.concatenate([genuine, impostor]).clip(0, 2).round(5),
        }
    ).write_csv(path)
