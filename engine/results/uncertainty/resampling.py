"""The bootstrap, over rows, groups or identities. It draws counts, so its cost does not grow with the rows."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Bools, Floats, Ints, count_codes, cross_count, in_parallel
from ...base.settings import Settings
from ...data.dataset import Dataset
from ...folds.folding import dependence
from ...metrics.rates import ratio

Interval = tuple[float, float]
UNKNOWN: Interval = math.nan, math.nan
REPLICATES = 1000
_STREAMS = 4  # drawn side by side; fixed, so that a seed gives the same on any machine

# Past these, groups are merged at random. Sums of independent groups are independent too.
_MOST_GROUPS, _MOST_IDENTITIES = 2000, 100


@dataclass(frozen=True, eq=False)
class Resampler:
    seed: int
    confidence: float
    groups: Ints | None = None
    identities: tuple[Ints, Ints] | None = None  # of each pair's two sides
    is_blind: bool = False  # rows repeat samples that cannot be told, so nothing can be said

    @classmethod
    def of(cls, dataset: Dataset, settings: Settings) -> Resampler:
        groups, identities = dependence(dataset, settings)
        has_repeats = dataset.own_split is not None and dataset.own_split.repeat_of_fold is not None
        is_blind = has_repeats and dataset.groups is None and identities is None
        return cls(settings.seed, settings.confidence, groups, identities, is_blind)

    @property
    def is_by_row(self) -> bool:
        return self.groups is None and self.identities is None and not self.is_blind

    @property
    def units(self) -> str:
        return "identities" if self.identities else "rows" if self.groups is None else "groups"

    def of_counts(self, counts: Ints) -> Floats:
        """With a row for each replicate. Only for independent rows."""
        rows, streams = int(counts.sum()), np.random.default_rng(self.seed).spawn(_STREAMS)
        drawn = in_parallel(
            lambda random: random.multinomial(rows, counts / rows, REPLICATES // _STREAMS),
            streams,
            rows=REPLICATES * len(counts),
        )
        return np.concatenate(drawn, dtype=float)

    def of_rows(self, cells: Ints, count: int) -> Floats:
        """How many rows fall in each of `count` cells, with a row for each replicate."""
        if self.is_blind:
            return np.full((REPLICATES, count), math.nan)
        if self.is_by_row:
            return self.of_counts(count_codes(cells, count))
        units, weights = self._weights
        return weights @ cross_count(units, cells, (weights.shape[1], count)).astype(np.float64)

    @cached_property
    def _weights(self) -> tuple[Ints, Floats]:
        """Each row's unit, and how often each replicate holds each unit. The same for every figure and model."""
        random = np.random.default_rng(self.seed)
        if self.identities is None:
            assert self.groups is not None
            return _drawn(self.groups, _MOST_GROUPS, random)
        sides, times = _drawn(np.stack(self.identities), _MOST_IDENTITIES, random)
        count = times.shape[1]
        kinds, units = _renumbered(sides.min(axis=0) * count + sides.max(axis=0))
        first, second = np.divmod(kinds, count)
        return units, times[:, first] * np.where(first == second, 1, times[:, second])

    def share_interval(self, counted: Bools) -> Interval:
        drawn = self.of_rows(counted.view(np.int8), 2)
        return self.interval(ratio(drawn[:, 1], drawn.sum(axis=1)))

    def interval(self, replicates: Floats) -> Interval:
        """By percentiles. Undefined when the replicates never vary, or are mostly undefined."""
        known = replicates[~np.isnan(replicates)]
        if 2 * len(known) < len(replicates) or np.ptp(known) < 1e-14:
            return UNKNOWN
        low, high = np.quantile(known, [(1 - self.confidence) / 2, (1 + self.confidence) / 2]).tolist()
        return (low, high) if low < high else UNKNOWN


def _renumbered(codes: Ints) -> tuple[Ints, Ints]:
    """The codes that occur, and each entry's index among them."""
    occurs = np.bincount(codes.ravel()) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[codes]


def _drawn(codes: Ints, most: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    kinds, units = _renumbered(codes)
    count = min(len(kinds), most)
    if len(kinds) > most:
        units = (random.permutation(len(kinds)) % most)[units]
    draws = random.integers(count, size=REPLICATES * count, dtype=np.int16)  # far quicker than `multinomial`
    replicate = np.arange(REPLICATES, dtype=np.int16).repeat(count)
    return units, cross_count(replicate, draws, (REPLICATES, count)).astype(float)
