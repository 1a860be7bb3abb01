"""Intervals for the figures of a whole curve, and a band around it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...data.scores import Score
from ...metrics.calibration import losses, probabilities
from ...metrics.rates import ratio
from ...metrics.roc import RocCurve
from ..evaluation import Evaluation
from .rate_intervals import normal_reach
from .resampling import UNKNOWN, Interval, Resampler

Band = tuple[Floats, Floats, Floats]
_EVEN_CUTS = 128
_TAIL_CUTS = 32


@dataclass(frozen=True, eq=False)
class Replicates:
    """Resampled curves: how many positives and negatives fall in each bin of scores, from the best bin down.

    Row 0 is the data itself, in the arrays and in each figure.
    """

    curve: RocCurve
    resampler: Resampler
    positives: Floats
    negatives: Floats

    @classmethod
    def of_curve(cls, curve: RocCurve, resampler: Resampler, rows: tuple[Bools, Floats] | None = None) -> Replicates:
        """`rows` holds whether each row is positive, and its key. Independent rows do without."""
        cuts = _bin_cuts(curve)
        at_cuts = curve.counts_at_cuts(cuts[::-1])
        counts = np.concatenate([np.diff(at_cuts.fp, prepend=0), np.diff(at_cuts.tp, prepend=0)])
        if rows is None:
            drawn = resampler.of_counts(counts)
        else:
            drawn = resampler.of_rows(len(cuts) * (rows[0] + 1) - cuts.searchsorted(rows[1], "right"), len(counts))
        negatives, positives = np.hsplit(np.vstack([counts, drawn]), 2)
        return cls(curve, resampler, positives, negatives)

    @classmethod
    def of(cls, evaluation: Evaluation, resampler: Resampler) -> Replicates | None:
        """`None` without a curve, or with a class of one row."""
        ranking = evaluation.ranking
        if ranking is None or min(len(ranking.curve.positives), len(ranking.curve.negatives)) < 2:
            return None
        rows = None if resampler.is_by_row else (evaluation.is_positive(), ranking.score.keys())
        return cls.of_curve(ranking.curve, resampler, rows)

    @cached_property
    def _counts(self) -> tuple[Floats, Floats]:
        """FP and TP before the first bin and after each."""
        fp, tp = (np.pad(each.cumsum(axis=1), ((0, 0), (1, 0))) for each in (self.negatives, self.positives))
        return fp, tp

    @cached_property
    def _rates(self) -> tuple[Floats, Floats]:
        fpr, tpr = (ratio(each, each[:, -1:]) for each in self._counts)
        return fpr, tpr

    def interval(self, exact: float, binned: Floats, is_share: bool = True) -> Interval:
        """The replicates are moved by what binning costs the data itself."""
        return self.resampler.interval(np.clip(binned[1:] - binned[0] + exact, 0, 1 if is_share else None))

    def auc_interval(self) -> Interval:
        return self.interval(self.curve.auc or 0, self.aucs())

    def aucs(self) -> Floats:
        above = self.positives.cumsum(axis=1) - self.positives / 2
        pairs = self.positives.sum(axis=1) * self.negatives.sum(axis=1)
        return ratio(np.einsum("ij,ij->i", above, self.negatives), pairs)

    def partial_aucs(self, fprs: tuple[float, float]) -> Floats:
        fpr, tpr = self._rates
        ends = np.clip(fpr, *fprs)
        middles, widths = (ends[:, 1:] + ends[:, :-1]) / 2, np.diff(fpr)
        heights = tpr[:, :-1] + np.diff(tpr) * (middles - fpr[:, :-1]) / np.where(widths > 0, widths, 1)
        areas: Floats = (np.diff(ends) * heights).sum(axis=1)
        return areas

    def average_precisions(self) -> Floats:
        fp, tp = (each[:, 1:] for each in self._counts)
        return ratio((self.positives * tp / np.maximum(tp + fp, 1)).sum(axis=1), tp[:, -1])

    def equal_error_rates(self) -> Floats:
        return np.array([np.interp(1, fpr + tpr, fpr) for fpr, tpr in zip(*self._rates, strict=True)])

    def losses(self, score: Score, which: int) -> Floats:
        """The Brier score for 0 and the log loss for 1, with each bin's middle row standing for the bin."""
        totals: Floats = np.zeros(len(self.positives))
        for keys, counts in (self.curve.positives, self.positives), (self.curve.negatives, self.negatives):
            middles = keys[::-1].take((counts[0].cumsum() - counts[0] / 2).astype(np.intp), mode="clip")
            totals += counts @ losses(score, probabilities(score, middles), is_positive=counts is self.positives)[which]
        return ratio(totals, self.positives.sum(axis=1) + self.negatives.sum(axis=1))

    def band(self) -> Band:
        """FPRs, and above each the lowest and highest TPR. Each holds on its own, not all at once."""
        fpr, tpr = self._rates
        grid = np.unique(fpr[0])
        tprs = np.array([np.interp(grid, one, two) for one, two in zip(fpr[1:], tpr[1:], strict=True)])
        known = tprs[~np.isnan(fpr[1:, -1] + tpr[1:, -1])]
        if 2 * len(known) < len(tprs):
            return grid[:0], grid[:0], grid[:0]
        tail = (1 - self.resampler.confidence) / 2
        low, high = np.quantile(known, [tail, 1 - tail], axis=0)
        return grid, low, high


def _bin_cuts(curve: RocCurve) -> Floats:
    """Ascending, from the lowest key: evenly spaced by rank in each class, and finer at its ends."""
    sampled = [curve.cuts_above(curve.negatives[-1:])]
    for keys in curve.positives, curve.negatives:
        tail: Ints = np.geomspace(1, len(keys), _TAIL_CUTS).astype(np.intp) - 1
        ranks = np.r_[np.linspace(0, len(keys) - 1, _EVEN_CUTS).astype(np.intp), tail, len(keys) - 1 - tail]
        # A large tie gets a bin to itself.
        is_tied = keys[ranks] == keys[np.maximum(ranks - len(keys) // (4 * _EVEN_CUTS) - 1, 0)]
        sampled += [keys[ranks], curve.cuts_above(keys[ranks[is_tied]])]
    cuts: Floats = np.unique(np.concatenate(sampled))
    return cuts[~np.isnan(cuts)]


def delong_interval(curve: RocCurve, confidence: float) -> Interval:
    """Undefined with zero variance, or a class of one row."""
    auc, variance = curve.auc, curve.auc_variance
    if auc is None or not variance:
        return UNKNOWN
    reach = normal_reach(confidence) * math.sqrt(variance)
    return max(auc - reach, 0.0), min(auc + reach, 1.0)


def auc_interval(evaluation: Evaluation, resampler: Resampler, replicates: Replicates | None) -> Interval:
    """Independent rows need no `replicates`."""
    if evaluation.ranking is not None and resampler.is_by_row:
        return delong_interval(evaluation.ranking.curve, resampler.confidence)
    return UNKNOWN if replicates is None else replicates.auc_interval()


def band_of(replicates: Replicates | None) -> Band | None:
    return None if replicates is None else replicates.band()
