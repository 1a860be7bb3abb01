"""Every class's curve against the rest, with their averages."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..base.arrays import Floats
from ..base.progress import Progress, silent
from ..metrics.many_classes import micro_curve
from ..metrics.roc import RocCurve
from ..metrics.roc_figures import FPR_GRID, tpr_at
from .evaluation import Evaluation

MOST_KEPT = 100


@dataclass(frozen=True, eq=False)
class ClassCurves:
    curves: dict[str, RocCurve]  # of the first classes that have one
    count: int  # of all classes that have one
    macro: Floats  # their mean TPR above each of `FPR_GRID`
    macro_auc: float
    micro: RocCurve
    micro_auc: float


def class_curves(evaluation: Evaluation, progress: Progress = silent) -> ClassCurves:
    truth, score_of = evaluation.dataset.truth, partial(evaluation.model.score_of, settings=evaluation.settings)
    kept: dict[str, RocCurve] = {}
    count, total = 0, np.zeros(len(FPR_GRID))
    for index, name in enumerate(evaluation.classes):
        progress("Drawing each class's curve", index / len(evaluation.classes))
        if (score := score_of(index)) is None:
            continue
        curve = RocCurve.from_keys(truth == index, score.keys(), score.axis)
        if curve.has_both_classes:
            count, total = count + 1, total + tpr_at(curve, FPR_GRID)
            kept |= {name: curve} if count <= MOST_KEPT else {}
    areas, micro = evaluation.areas.pooled[:, 0], micro_curve(truth, len(evaluation.classes), score_of)
    macro_auc = float(areas[evaluation.dataset.class_sizes > 0].mean())
    return ClassCurves(
        kept, count, total / max(count, 1), macro_auc, micro, math.nan if micro.auc is None else micro.auc
    )
