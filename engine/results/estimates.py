"""Single figures with their intervals, beyond the rates at the point."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..base.arrays import Floats
from ..base.formatting import exact_percent
from ..base.progress import Progress, silent
from ..base.translation import Phrase
from ..data.scores import ClassScores
from ..metrics import many_classes
from ..metrics.calibration import BRIER, LOG_LOSS, calibration
from ..metrics.many_classes import BALANCED_ACCURACY, KAPPA, MICRO_AUC, ONE_VS_ONE, TOP_K
from ..metrics.rates import ACCURACY, AUC, AVERAGE_PRECISION, EER, PARTIAL_AUC, Metric
from ..metrics.roc import RocCurve
from ..metrics.roc_figures import equal_error_rate, partial_auc
from .evaluation import Evaluation
from .outcome import Outcome
from .uncertainty.curve_intervals import Replicates, delong_interval
from .uncertainty.matrix_intervals import matrix_intervals
from .uncertainty.rate_intervals import wilson
from .uncertainty.resampling import UNKNOWN, Interval, Resampler


@dataclass(frozen=True)
class Estimate:
    metric: Metric
    value: float  # NaN is undefined
    interval: Interval | None = UNKNOWN  # None while it is being worked out


def curve_estimates(evaluation: Evaluation, resampler: Resampler, fprs: tuple[float, float]) -> list[Estimate]:
    """Of the positive class's scores. The partial AUC is between `fprs`."""
    ranking = evaluation.ranking
    if ranking is None:
        return []
    curve, score, replicates = ranking.curve, ranking.score, Replicates.of(evaluation, resampler)
    auc, precision = evaluation.areas.pooled[evaluation.positive].tolist()
    by_delong = Estimate(AUC, auc, delong_interval(curve, resampler.confidence)) if resampler.is_by_row else None
    figures = [
        by_delong or _resampled(AUC, auc, replicates, Replicates.aucs),
        _resampled(AVERAGE_PRECISION, precision, replicates, Replicates.average_precisions),
        _resampled(EER, equal_error_rate(curve), replicates, Replicates.equal_error_rates),
        partial_auc_estimate(curve, replicates, fprs),
    ]
    if (calibrated := calibration(score, curve)) is not None:
        figures += [
            _resampled(BRIER, calibrated.brier, replicates, partial(Replicates.losses, score=score, which=0)),
            _resampled(LOG_LOSS, calibrated.log_loss, replicates, partial(Replicates.losses, score=score, which=1)),
        ]
    return figures


def partial_auc_estimate(curve: RocCurve, replicates: Replicates | None, fprs: tuple[float, float]) -> Estimate:
    ends = "–".join(exact_percent(each).removesuffix(" %") for each in fprs)
    metric = replace(PARTIAL_AUC, title=Phrase("AUC, FPR {ends} %", ends=ends))
    return _resampled(metric, partial_auc(curve, *fprs), replicates, partial(Replicates.partial_aucs, fprs=fprs))


def _resampled(
    metric: Metric, value: float, replicates: Replicates | None, binned: Callable[[Replicates], Floats]
) -> Estimate:
    is_share = metric is not LOG_LOSS
    return Estimate(metric, value, replicates.interval(value, binned(replicates), is_share) if replicates else UNKNOWN)


def matrix_estimates(outcome: Outcome, resampler: Resampler | None) -> list[Estimate]:
    """Of the full matrix. With no `resampler` there are no intervals, and only look-ups."""
    confusion = outcome.confusion()
    values = confusion.accuracy, *many_classes.agreement(confusion, confusion.counts[None])[0].tolist()
    intervals = [None] * len(values) if resampler is None else matrix_intervals(outcome, resampler)
    return list(map(Estimate, (ACCURACY, BALANCED_ACCURACY, KAPPA), values, intervals))


def ranking_estimates(evaluation: Evaluation, resampler: Resampler, progress: Progress = silent) -> list[Estimate]:
    """Of every class's score together."""
    if evaluation.is_binary:
        return [Estimate(ONE_VS_ONE, float(np.mean(evaluation.areas.pooled[:, 0])))]
    truth, score_of = evaluation.dataset.truth, partial(evaluation.model.score_of, settings=evaluation.settings)
    has_scores = isinstance(evaluation.model.scores, ClassScores)
    found = many_classes.rankings(truth, len(evaluation.classes), score_of, progress) if has_scores else None
    if found is None:
        return [Estimate(ONE_VS_ONE, math.nan), Estimate(MICRO_AUC, math.nan)]
    figures = [Estimate(ONE_VS_ONE, found.one_vs_one), Estimate(MICRO_AUC, found.micro_auc)]
    for k in many_classes.TOP:
        if k < len(evaluation.classes):
            is_within = found.classes_ahead < k
            interval = wilson(int(is_within.sum()), len(truth), resampler.confidence)
            if not resampler.is_by_row:
                interval = resampler.share_interval(is_within)
            metric = replace(TOP_K, key=f"top_{k}_accuracy", title=Phrase("Top-{k} accuracy", k=k))
            figures.append(Estimate(metric, float(is_within.mean()), interval))
    return figures
