"""Copies that are mirrored, turned, shifted, cropped, stretched, recoloured or blurred."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from ....base.arrays import Bools, Ints
from .candidates import candidates
from .keypoints import Records
from .opencv import without_thread_pools
from .overlay import Fit, fit

_STRICT = 0.95
# Two simple things, such as dice or retinas, can agree well. So the fewer keypoints match, the more agreement it takes.
_KEYPOINTS = 4, 6, 24, 38
_LOOSE = 0.95, 0.9, 0.72, 0.6
_MOST_MISSES = 3  # of each picture, so that the time stays in step with their number


@without_thread_pools()
def altered_pairs(records: Records, rows: Ints, report: Callable[[float], None]) -> tuple[Ints, Bools]:
    """Enough pairs among `rows` to link each set of copies, of shape (2, pairs); and which match strictly."""
    ranked = candidates(records, rows, lambda share: report(share / 2)) if len(rows) > 1 else []
    loose, strict = DisjointSet(rows.tolist()), DisjointSet(rows.tolist())
    misses: Counter[tuple[int, bool]] = Counter()
    pairs = []
    for rank, (first, second, is_mirrored) in enumerate(ranked):
        report((1 + rank / len(ranked)) / 2)
        is_linked = loose.connected(first, second)
        tries = (first, is_linked), (second, is_linked)
        if strict.connected(first, second) or min(misses[each] for each in tries) >= _MOST_MISSES:
            continue
        found = fit(records[first], records[second], is_mirrored=is_mirrored)
        is_strict = found.agreement >= _STRICT
        if is_strict:
            strict.merge(first, second)
        elif is_linked or not _is_loose_match(found):
            misses.update(tries)
            continue
        loose.merge(first, second)
        pairs.append((first, second, is_strict))
    columns = np.array(pairs, np.intp).reshape(-1, 3).T
    return columns[:2], columns[2].astype(bool)


def _is_loose_match(found: Fit) -> bool:
    return found.agreement >= float(np.interp(found.matched_keypoints, _KEYPOINTS, _LOOSE))
