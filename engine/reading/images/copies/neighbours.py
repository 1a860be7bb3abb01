"""Near neighbours among millions of vectors, approximately: k-means sorts them into cells, and few are searched."""

from collections.abc import Callable

import numpy as np

from ....base.arrays import Floats, Ints, in_parallel, rows_by_code

_NEIGHBOURS = 3
_PROBES = 3  # the cells in which each vector's neighbours are sought
_SAMPLE_PER_CELL = 20
_K_MEANS_STEPS = 4
_MOST_COMPARED = 4  # times the mean size of a cell, so that a pattern that is in every picture costs no more
_BLOCK = 512


def near_pairs(vectors: Floats, owners: Ints, report: Callable[[float], None]) -> tuple[Ints, Ints]:
    """Each unit vector with its nearest of other owners. Each pair comes once, the lower row first."""
    count = len(vectors)
    random = np.random.default_rng(0)
    centres = _centres(vectors, random, lambda: report(0))

    def nearest_cells(start: int) -> Ints:
        report(start / count / 4)
        return _greatest(vectors[start : start + _BLOCK] @ centres.T, _PROBES)[0]

    probes = np.concatenate(in_parallel(nearest_cells, range(0, count, _BLOCK), rows=count))
    members, member_bounds = rows_by_code(probes[:, 0], len(centres))
    visits, visit_bounds = rows_by_code(probes.ravel(), len(centres))
    found = np.zeros((probes.size, _NEIGHBOURS), np.int32)
    cosines = np.zeros(found.shape, np.float32)

    def search(cell: int) -> None:
        inside = members[member_bounds[cell] : member_bounds[cell + 1]]
        visiting = visits[visit_bounds[cell] : visit_bounds[cell + 1]]
        if not len(inside):
            return
        shares = -(-len(inside) // (_MOST_COMPARED * len(centres)))
        dealer = np.random.default_rng(cell)
        for rows, visitors in zip(
            np.array_split(dealer.permutation(inside), shares),
            np.array_split(dealer.permutation(visiting), shares),
            strict=True,
        ):
            compared = vectors[rows].T
            for start in range(0, len(visitors), _BLOCK):
                report((1 + 3 * cell / len(centres)) / 4)
                block = visitors[start : start + _BLOCK]
                products = vectors[block // _PROBES] @ compared
                products[owners[block // _PROBES, None] == owners[rows]] = 0
                columns, cosines[block] = _greatest(products, _NEIGHBOURS)
                found[block] = rows[columns]

    in_parallel(search, range(len(centres)), rows=count)
    columns, best = _greatest(cosines.reshape(count, -1), _NEIGHBOURS)
    firsts = np.nonzero(best > 0)[0]
    seconds = np.take_along_axis(found.reshape(count, -1), columns, axis=1)[best > 0]
    return np.divmod(np.unique(np.minimum(firsts, seconds) * count + np.maximum(firsts, seconds)), count)


def _centres(vectors: Floats, random: np.random.Generator, check: Callable[[], None]) -> Floats:
    """As many as each cell has members, which makes finding the cells as costly as searching them."""
    cells = int(np.sqrt(len(vectors)))
    sample = vectors[random.permutation(len(vectors))[: cells * _SAMPLE_PER_CELL]]
    centres: Floats = sample[:cells].copy()
    for _ in range(_K_MEANS_STEPS):
        sums = centres.copy()
        for start in range(0, len(sample), _BLOCK):
            check()
            block = sample[start : start + _BLOCK]
            np.add.at(sums, (block @ centres.T).argmax(axis=1), block)
        centres = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6)
    return centres


def _greatest(values: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns and values of the greatest in each row, which it overwrites. For a few, quicker than partitioning."""
    rows = np.arange(len(values))
    columns = np.empty((len(values), count), np.int32)
    greatest = np.empty(columns.shape, values.dtype)
    for rank in range(count):
        columns[:, rank] = column = values.argmax(axis=1)
        greatest[:, rank] = values[rows, column]
        values[rows, column] = -np.inf
    return columns, greatest
