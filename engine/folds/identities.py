"""Folds for pairs, which divide the identities rather than the rows."""

from dataclasses import replace

import numpy as np

from ..base.arrays import Ints
from ..base.settings import Settings
from ..data.dataset import Dataset
from ..data.split import Split
from .methods import USUAL_K, make_split, method_in_force

FEWEST_TO_DIVIDE = 4  # two folds, each with an impostor


def split_identities(dataset: Dataset, identities: tuple[Ints, Ints], settings: Settings) -> Split:
    """A pair is tested where both its identities are. One that falls between two folds is in neither."""
    kinds, sides = np.unique(np.stack(identities), return_inverse=True)
    people = replace(
        dataset,
        name=f"the identities in {dataset.name}",
        positions=kinds,
        classes=("identity",),
        truth=np.zeros(len(kinds), np.int8),
    )
    if settings.k is None and method_in_force(dataset, settings) in ("stratified", "kfold"):
        # A fold needs two identities to have any impostors.
        settings = replace(settings, k=min(USUAL_K, len(kinds) // 2))
    split = make_split(people, np.arange(len(kinds)), settings)
    first, second = split.fold[sides.reshape(2, -1)]
    description = split.description.replace("stratified ", "").replace("group", "identity")
    fold = np.where(first == second, first, len(split))
    return replace(split, description=f"{description}, by identity", fold=fold, sides=(first, second))
