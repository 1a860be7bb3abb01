"""Folds for pairs, which divide the identities rather than the rows."""

from dataclasses import replace

import numpy as np

from ..base.arrays import Ints
from ..base.formatting import Unit
from ..base.settings import Settings
from ..base.translation import tr
from ..data.dataset import Dataset
from ..data.split import Split
from .methods import USUAL_K, make_split, method_in_force

FEWEST_TO_DIVIDE = 4  # two folds, each with an impostor


def split_identities(dataset: Dataset, identities: tuple[Ints, Ints], settings: Settings) -> Split:
    """A pair is tested where both its identities are. One that falls between two folds is in neither."""
    distinct, sides = np.unique(np.stack(identities), return_inverse=True)
    people = replace(dataset, positions=distinct, classes=("identity",), truth=np.zeros(len(distinct), np.int8))
    if settings.k is None and method_in_force(dataset, settings) in ("stratified", "kfold"):
        # A fold needs two identities to have any impostors.
        settings = replace(settings, k=min(USUAL_K, len(distinct) // 2))
    split = make_split(people, np.arange(len(distinct)), settings, group_unit=Unit.IDENTITY)
    first, second = split.fold[sides.reshape(2, -1)]
    description = tr("{split}, by identity", split=split.description)
    fold = np.where(first == second, first, len(split))
    return replace(split, description=description, fold=fold, sides=(first, second))
