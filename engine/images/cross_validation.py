"""Training a model afresh on each fold, which turns an image folder into predictions."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..arrays import Pixels
from ..dataset import Dataset
from ..errors import InputError
from ..folds.folding import Folding
from ..folds.split import Split
from ..metrics.axis import Direction
from ..predictions.names import starting_class
from ..predictions.scores import ClassScores, Kind, Model
from ..progress import Progress
from .descriptors import describe


@dataclass(frozen=True, eq=False)
class Training:
    """Out-of-fold scores, which keep the split that made them."""

    trained_on: Split  # over all images
    dataset: Dataset  # the images that were tested, with their scores
    split: Split  # over those


def cross_validate(folding: Folding, thumbnails: Pixels, progress: Progress) -> Training:
    dataset, split = folding.dataset, folding.split
    if not len(split) or not folding.balance.train.any(axis=1).all():
        raise InputError(f"No images of {dataset.name} are left to train on.", "Change --method or --group-from.")
    descriptors = describe(thumbnails, dataset.positions, progress)
    progress("Loading the model", None)
    from threadpoolctl import threadpool_limits

    from . import quick_model  # scikit-learn takes a second to import

    classes = len(dataset.classes)
    validation = np.flatnonzero([] if split.validation is None else split.validation)
    scores = np.zeros((classes, len(dataset)))
    # NumPy's and SciPy's thread pools compete for the cores, which is slower than one thread.
    with threadpool_limits(1):
        for fold in range(len(split)):
            check = partial(progress, f"Training fold {fold + 1:,} of {len(split):,}", fold / len(split))
            check()
            train, scored = split.train_rows(fold), np.concatenate([split.test_rows(fold), validation])
            scores[:, scored] = quick_model.train_and_score(descriptors, dataset.truth, classes, train, scored, check)

    column_names = tuple(f"P({label})" for label in dataset.classes)
    class_scores = ClassScores(column_names, tuple(range(classes)), scores, Kind.PROBABILITY, Direction.HIGHER)
    whole = replace(dataset, models=(Model(quick_model.NAME, None, class_scores, starting_class(dataset.classes)),))
    tested = np.flatnonzero(split.fold < len(split))
    result = whole.judged_on(tested, chosen_on=validation) if len(validation) else whole.take(tested)
    return Training(split, result, split.take(tested))
