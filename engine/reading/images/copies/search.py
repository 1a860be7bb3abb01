"""Both searches, for whole and for altered copies, as one answer."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.arrays import Ints, Pixels
from ....base.linked_sets import linked_sets
from ....data.copy_search import Matches
from .whole import whole_pairs


def matches_among(
    thumbnails: Pixels, records: NDArray[Any], sketched: Ints, report: Callable[[float], None]
) -> Matches:
    """`records` hold the keypoints of the `sketched` rows."""
    report(0)
    rows = np.arange(len(thumbnails))
    first_alike: dict[int, int] = {}
    identical = np.array([first_alike.setdefault(hash(each.tobytes()), row) for row, each in enumerate(thumbnails)])
    is_distinct = identical == rows
    share_of_whole = 0.1 if len(sketched) else 1
    whole = whole_pairs(thumbnails, rows[is_distinct], lambda share: report(share * share_of_whole))
    strict = loose = np.hstack([(rows, identical), whole])
    unseen = rows
    if len(sketched):
        from .altered import altered_pairs

        has_keypoints = records["count"] > 0
        unseen = np.setdiff1d(rows, sketched[has_keypoints])
        searched = np.flatnonzero(has_keypoints & is_distinct[sketched])
        pairs, is_strict = altered_pairs(records, searched, lambda share: report(0.1 + 0.9 * share))
        loose = np.hstack([strict, sketched[pairs]])
        strict = np.hstack([strict, sketched[pairs[:, is_strict]]])
    return Matches(linked_sets(len(rows), *loose), linked_sets(len(rows), *strict), identical, unseen)
