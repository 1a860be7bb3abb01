"""The precision of "Likely mislabelled" beside cleanlab's, from the same out-of-fold scores on planted wrong labels."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from cleanlab.filter import find_label_issues
from cleanlab.rank import get_label_quality_scores
from rocfold.engine import analyse
from sklearn.datasets import load_breast_cancer, load_digits, make_classification
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import scale

SETS = {
    "digits": load_digits(return_X_y=True),
    "breast cancer": load_breast_cancer(return_X_y=True),
    "four uneven classes": make_classification(
        2000, 12, n_informative=6, n_classes=4, weights=[0.7, 0.15, 0.1, 0.05], class_sep=2, flip_y=0, random_state=1
    ),
}
MODELS = LogisticRegression(max_iter=300), ExtraTreesClassifier(50, random_state=0)
SHARES = 0.05, 0.1, 0.2


def trials(features: np.ndarray, truth: np.ndarray, file: Path) -> Iterator[list[float]]:
    """Wrong labels go to any other class, or all to the next one."""
    classes = truth.max() + 1
    for seed, (share, is_random, model) in enumerate(product(SHARES, (True, False), MODELS), 1000):
        random = np.random.default_rng(seed)
        is_wrong = random.random(len(truth)) < share
        steps = random.integers(1, classes, len(truth)) if is_random else 1
        labels = (truth + is_wrong * steps) % classes
        scores = cross_val_predict(model, scale(features), labels, method="predict_proba")
        header = ",".join(["label", *(f"p_{index}" for index in range(classes))])
        np.savetxt(file, np.column_stack([labels, scores]), "%.17g", ",", header=header, comments="")
        ours = analyse(file).details.suspects.dataset.positions
        flagged = find_label_issues(labels, scores, n_jobs=1)
        ranked = np.argsort(get_label_quality_scores(labels, scores), kind="stable")
        top = min(len(ours), is_wrong.sum())
        found = is_wrong[ours[:top]], is_wrong[ranked[:top]], is_wrong[ours], is_wrong[flagged]
        yield [*(each.mean() for each in found), *(each.sum() / is_wrong.sum() for each in found[2:])]


if __name__ == "__main__":
    print("Each cell is rocfold's mean, then cleanlab's.\n")
    print(
        "| Set | Precision of as many as were planted | Precision of the whole list | Its recall |\n|---|--:|--:|--:|"
    )
    with TemporaryDirectory() as folder:
        for name, (features, truth) in SETS.items():
            means = np.mean(list(trials(features, truth, Path(folder, "scores.csv"))), axis=0).reshape(-1, 2)
            print(f"| {name} |", " | ".join(f"{ours:.3f}, {theirs:.3f}" for ours, theirs in means), "|", flush=True)
