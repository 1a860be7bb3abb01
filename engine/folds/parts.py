"""The split that train, validation and test parts describe."""

import numpy as np

from ..base.arrays import Ints
from ..data.known_names import TEST, VALIDATION
from ..data.split import OWN, Split


def split_of_parts(part: Ints) -> Split | None:
    """One fold: the test part, or else the validation part. `None` unless there are two parts or more."""
    if part.min() == part.max():
        return None
    tested = TEST if (part == TEST).any() else VALIDATION
    validation = part == VALIDATION if tested == TEST and (part == VALIDATION).any() else None
    name = "test" if tested == TEST else "val"
    return Split(OWN, f"its own train and {name} parts", [name], (part != tested).astype(np.int8), validation)
