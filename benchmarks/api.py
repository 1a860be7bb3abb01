"""AUC and average precision through the Python API."""

import math
from collections.abc import Iterator

import numpy as np
import rapidstats.metrics
import scors
from inputs import Result, labels_and_scores, median_seconds
from rocfold.engine import RocCurve
from sklearn import metrics


def measure() -> Iterator[Result]:
    yield from _compare("10 million rows", *labels_and_scores(10**7), with_scikit_learn=True)
    yield from _compare("10 million rows, 1,000 distinct scores", *labels_and_scores(10**7, decimals=3))
    yield from _compare("10 million rows, 0.1 % positive", *labels_and_scores(10**7, positives=0.001))
    yield from _compare("1 million rows", *labels_and_scores(10**6))
    yield from _compare("1,000 rows", *labels_and_scores(1000), with_scikit_learn=True)


def _compare(size: str, labels: np.ndarray, scores: np.ndarray, *, with_scikit_learn: bool = False) -> Iterator[Result]:
    def ours() -> tuple[float | None, float | None]:
        curve = RocCurve.from_scores(labels, scores)
        return curve.auc, curve.average_precision

    def scikit_learn() -> tuple[float, float]:
        metrics.roc_curve(labels, scores)
        return metrics.roc_auc_score(labels, scores), metrics.average_precision_score(labels, scores)

    peers = {
        "scors": lambda: scors.roc_auc(labels, scores),
        "rapidstats": lambda: rapidstats.metrics.roc_auc(labels, scores),
    }
    assert math.isclose(ours()[0], peers["rapidstats"](), abs_tol=1e-6)
    work, runs = f"AUC and average precision, {size}", 5 if len(labels) > 10**5 else 101
    seconds = median_seconds(ours, runs)
    fastest, name = min((median_seconds(peer, runs), name) for name, peer in peers.items())
    yield Result(work, f"{name}, AUC alone", seconds, fastest)
    if with_scikit_learn:
        yield Result(work, "scikit-learn's three calls", seconds, median_seconds(scikit_learn, runs // 3))
