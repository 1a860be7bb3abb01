"""Which pairs are compared, and their distances."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints, rows_by_code
from ...base.errors import InputError
from ...base.formatting import Unit
from ...base.limits import MAX_PAIRS, check_memory
from ...base.progress import Progress
from ...base.settings import change
from ...base.translation import tr, trn

ALL = "all"
USUAL_MOST = 2_000_000
_BLOCK_CELLS = 1 << 21


@dataclass(frozen=True, eq=False)
class Pairs:
    first: Ints
    second: Ints
    how: str  # in words
    is_given: bool = False  # by a list, which must stand as it is
    fold: Ints | None = None


def made_pairs(identity: Ints, wanted: str | None, seed: int) -> Pairs:
    """Every pair, or a sample in which up to half are genuine. Within each kind, all pairs are equally likely."""
    count = len(identity)
    possible = count * (count - 1) // 2
    size = min(possible if wanted == ALL else int(wanted or USUAL_MOST), possible)
    if not 2 <= size <= MAX_PAIRS:
        cause = tr(
            "That makes {pairs}; there must be from 2 to {most:,}.", pairs=Unit.PAIR.counted(size), most=MAX_PAIRS
        )
        raise InputError(cause, change("pairs"))
    check_memory(trn("{count:,} pair cannot be compared.", "{count:,} pairs cannot be compared.", size), 90 * size)
    # With the rows in order of identity, each has a run of genuine partners after it, and then impostors.
    order, bounds = rows_by_code(identity, int(identity.max()) + 1)
    order = order.astype(np.int32)
    places = np.arange(count)
    ends = bounds[1:].repeat(np.diff(bounds))
    runs = (places + 1, ends), (ends, np.full(count, count))
    genuine = int((ends - places - 1).sum())
    taken = min(genuine, max(size // 2, size - (possible - genuine)))
    random = np.random.default_rng(seed)
    sides = []
    for (starts, stops), number in zip(runs, (taken, size - taken), strict=True):
        totals = np.cumsum(stops - starts)
        ranks = np.arange(number) if number == totals[-1] else np.sort(random.choice(totals[-1], number, replace=False))
        rows = totals.searchsorted(ranks, "right")
        sides.append((order[rows], order[stops[rows] - totals[rows] + ranks]))
    first, second = map(np.concatenate, zip(*sides, strict=True))
    if size == possible:
        return Pairs(first, second, tr("every pair"))
    how = trn(
        "a sample of the {count:,} pair, seed {seed}",
        "a sample of the {count:,} pairs, seed {seed}",
        possible,
        seed=seed,
    )
    return Pairs(first, second, how)


def distances(embeddings: Floats, pairs: Pairs, metric: str, progress: Progress) -> Floats:
    """Euclidean, or one minus the cosine."""
    points: Floats = embeddings.astype(np.float64)
    if metric == "cosine":
        points = unit_length(points)
    task = tr("Measuring distances")
    products = np.empty(len(pairs.first))
    if len(products) * 30 > len(points) ** 2:  # then all products at once cost less than fetching the rows
        step = max(_BLOCK_CELLS // len(points), 1)
        order, bounds = rows_by_code(pairs.first, len(points))
        for start in range(0, len(points), step):
            progress(task, start / len(points))
            own = order[bounds[start] : bounds[min(start + step, len(points))]]
            products[own] = (points[start : start + step] @ points.T)[pairs.first[own] - start, pairs.second[own]]
    else:
        step = max(_BLOCK_CELLS // 16 // points.shape[1], 1)
        for start in range(0, len(products), step):
            progress(task, start / len(products))
            block = slice(start, start + step)
            products[block] = np.einsum("ij,ij->i", points[pairs.first[block]], points[pairs.second[block]])
    lengths = np.square(points).sum(axis=1)
    squares = np.maximum(lengths[pairs.first] + lengths[pairs.second] - 2 * products, 0)
    found: Floats = squares / 2 if metric == "cosine" else np.sqrt(squares)
    return found


def unit_length(points: Floats) -> Floats:
    unit: Floats = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-30)
    return unit
