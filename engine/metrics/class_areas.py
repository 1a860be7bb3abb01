"""ROC and PRC areas of every class against the rest, pooled and by fold."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, rows_by_code
from ..folds.split import Split
from ..predictions.scores import Score
from ..progress import Progress
from .rates import ratio
from .roc import RocCurve


@dataclass(frozen=True, eq=False)
class ClassAreas:
    pooled: Floats  # shape (classes, 2): ROC area, PRC area
    macro_by_fold: Floats  # the mean ROC area of the classes that the fold holds


def areas_of(curve: RocCurve) -> list[float]:
    return [math.nan if area is None else area for area in (curve.auc, curve.average_precision)]


def class_areas(
    truth: Ints, classes: int, score_of: Callable[[int], Score | None], split: Split, progress: Progress
) -> ClassAreas:
    order, bounds = rows_by_code(split.fold, len(split))
    fold_of_row = np.arange(len(split)).repeat(np.diff(bounds))
    order = order[: bounds[-1]]
    truth_by_fold = truth[order]

    pooled = np.full((classes, 2), math.nan)
    sums, present = np.zeros(len(split)), np.zeros(len(split))
    for index in range(classes):
        progress("Ranking each class", index / classes)
        in_class = truth_by_fold == index
        members = np.bincount(fold_of_row.compress(in_class), minlength=len(split))
        present += members > 0
        score = score_of(index)
        sums[(members > 0) & ((members == np.diff(bounds)) | (score is None))] = math.nan
        if score is None:
            continue
        keys = score.keys()
        pooled[index] = areas_of(RocCurve.from_keys(truth == index, keys, score.axis))
        keys = keys[order]
        for fold in np.flatnonzero((members > 0) & ~np.isnan(sums)).tolist():
            rows = slice(bounds[fold], bounds[fold + 1])
            sums[fold] += areas_of(RocCurve.from_keys(in_class[rows], keys[rows], score.axis))[0]
    return ClassAreas(pooled, ratio(sums, present))
