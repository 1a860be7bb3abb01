"""The sets that pairs join. Apart from `arrays.py`, since SciPy's graphs are slow to import."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .arrays import Ints


def linked_sets(count: int, firsts: Ints, seconds: Ints) -> Ints:
    """Number the sets that the pairs join, in order of their lowest member."""
    links = coo_array((np.ones(len(firsts), bool), (firsts, seconds)), shape=(count, count))
    sets: Ints = connected_components(links, directed=False)[1]
    return sets
