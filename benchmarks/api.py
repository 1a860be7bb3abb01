"""Areas, the bootstrap and rules through the Python API."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import rapidstats.metrics
import scors
from inputs import Result, labels_and_scores, median_seconds, scores_csv
from rocfold.engine import RocCurve, Settings, analyse
from rocfold.engine.analysis import reanalyse
from rocfold.engine.thresholds.rules import RULES
from rocfold.engine.uncertainty.curve_intervals import Replicates
from rocfold.engine.uncertainty.resampling import Resampler
from sklearn import metrics


def measure(folder: Path) -> Iterator[Result]:
    yield from _compare("10 million rows", *labels_and_scores(10**7), with_scikit_learn=True)
    yield from _compare("10 million rows, 1,000 distinct scores", *labels_and_scores(10**7, decimals=3))
    yield from _compare("10 million rows, 0.1 % positive", *labels_and_scores(10**7, positives=0.001))
    yield from _compare("1 million rows", *labels_and_scores(10**6))
    yield from _compare("1,000 rows", *labels_and_scores(1000), with_scikit_learn=True)
    yield _bootstrap()
    yield from _rules(folder)


def _bootstrap() -> Result:
    labels, scores = labels_and_scores(10**5)

    def ours() -> tuple[float, float]:
        curve = RocCurve.from_scores(labels, scores)
        replicates = Replicates.of_curve(curve, Resampler(seed=0, confidence=0.95))
        return replicates.interval(curve.auc, replicates.aucs())

    def theirs() -> tuple[float, float, float]:
        return rapidstats.Bootstrap(1000, method="percentile", seed=0).roc_auc(labels, scores)

    assert np.allclose(ours(), theirs()[::2], atol=5e-4)
    return Result("1,000 bootstrap AUCs, 100,000 rows", "rapidstats", median_seconds(ours), median_seconds(theirs, 1))


def _rules(folder: Path) -> Iterator[Result]:
    labels, scores = labels_and_scores(10**7)
    building = median_seconds(lambda: RocCurve.from_scores(labels, scores))
    first, seconds = analyse(scores_csv(folder, 10**7)), {}
    for kind in RULES.values():
        change = partial(reanalyse, first.dataset, Settings(rule=kind.usual), previous=first)
        seconds[kind.name] = median_seconds(lambda change=change: change().details.held_out, 3)
    slowest = max(seconds, key=seconds.get)
    work = f"The slowest rule (`{slowest}`) with its held-out result, 10 million rows"
    yield Result(work, "building the curve", seconds[slowest], building)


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
