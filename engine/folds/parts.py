"""The split that train, validation and test parts describe."""

import numpy as np

from ..base.arrays import Ints
from ..base.translation import tr
from ..data.known_names import TEST, VALIDATION
from ..data.split import OWN, Split


def split_of_parts(part: Ints) -> Split | None:
    """One fold: the test part, or else the validation part. `None` unless there are two parts or more."""
    if part.min() == part.max():
        return None
    is_test = part == TEST
    is_validation = part == VALIDATION
    if not is_test.any():
        return Split(OWN, tr("its own train and val parts"), ["val"], (~is_validation).astype(np.int8))
    validation = is_validation if is_validation.any() else None
    return Split(OWN, tr("its own train and test parts"), ["test"], (~is_test).astype(np.int8), validation)
