"""Out-of-fold probabilities of a logistic regression, written as a prediction file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from threadpoolctl import threadpool_limits

from ..base.arrays import Floats, Ints
from ..base.progress import Progress
from ..base.translation import tr

_FOLDS = 5


def write_predictions(path: Path, features: Floats, truth: Ints, classes: Sequence[str], progress: Progress) -> None:
    probabilities = np.empty((len(truth), len(classes)))
    fold = np.empty(len(truth), int)
    splits = StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(features, truth)
    shrink = FunctionTransformer(lambda scaled: 0.22 * scaled)  # a stronger penalty, for less extreme scores
    with threadpool_limits(1):
        for number, (train, test) in enumerate(splits, 1):
            progress(tr("Making the example"), number / _FOLDS)
            model = make_pipeline(StandardScaler(), shrink, LogisticRegression(max_iter=500))
            probabilities[test] = model.fit(features[train], truth[train]).predict_proba(features[test])
            fold[test] = number
    scores = {f"p_{name}": column for name, column in zip(classes, probabilities.T, strict=True)}
    pl.DataFrame({"fold": fold, "truth": [classes[index] for index in truth], **scores}).write_csv(path)
