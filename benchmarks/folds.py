"""Grouped folds, the quick model and the search for copies."""

import os
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import copies
import numpy as np
from inputs import Result, fashion, pictures, seconds
from rocfold.engine import Settings, analyse, split
from rocfold.engine.examples import EXAMPLES
from rocfold.engine.folds.grouped import grouped_folds
from rocfold.engine.models.learners.cross_validation import cross_validate
from sklearn.model_selection import StratifiedGroupKFold


def measure(folder: Path) -> Iterator[Result]:
    yield from _grouped()
    yield from copies.measure(folder)
    for name, root in (
        ("the dice", EXAMPLES["dice"].write(folder)),
        ("2,000 Fashion-MNIST pictures", fashion(folder, 2000)),
    ):
        (ours, our_errors), (theirs, their_errors) = (_trained(root, model) for model in ("quick", "cnn"))
        yield Result(f"Five folds of `quick` on {name}", "`cnn`", ours, theirs)
        yield Result(f"Errors of `quick` on {name}", "`cnn`", our_errors, their_errors, "%")
    yield from _tenfold(folder)
    yield from _reopening(folder)


def _grouped() -> Iterator[Result]:
    def both(seed: int, count: int, log_size: float) -> tuple[float, float, float, float]:
        random = np.random.default_rng(seed)
        groups = np.arange(count).repeat(np.ceil(random.lognormal(log_size, 1, count)).astype(int))
        mixtures = random.dirichlet(np.ones(4), count).cumsum(axis=1)
        labels, folds = (mixtures[groups, :3] < random.random((len(groups), 1))).sum(axis=1), []

        def theirs() -> None:
            folds.append([test for _, test in StratifiedGroupKFold(5).split(labels, labels, groups)])

        def ours() -> None:
            fold = grouped_folds(groups, labels, np.full(5, 0.2), np.random.RandomState(seed))
            folds.append([fold == each for each in range(5)])

        times = seconds(ours), seconds(theirs)
        counts = (np.array([np.bincount(labels[test], minlength=4) for test in each]) for each in folds)
        return *(np.sqrt(np.mean((each / each.sum(axis=0) - 0.2) ** 2)) for each in counts), *times

    peer, few = (
        "`StratifiedGroupKFold`",
        sorted((both(1000 + seed, 60, 2.5) for seed in range(20)), key=lambda r: r[1] / r[0]),
    )
    middle = (statistics.geometric_mean(each[side] for each in few[9:11]) for side in (0, 1))
    yield Result("Imbalance of 60 groups, median of 20 seeds", peer, *middle, "")
    yield Result("Imbalance of 60 groups, our worst of 20 seeds", peer, *few[0][:2], "")
    many = both(1, 20_000, 1.75)
    yield Result("Grouped folds, 200,000 rows in 20,000 groups", peer, *many[2:])
    yield Result("Imbalance of those", peer, *many[:2], "")


def _trained(root: Path, model: str) -> tuple[float, float]:
    """The seconds from the listed folder to the scores, and the errors in percent."""
    folding, trainings = split(root), []
    cross_validate(split(root, Settings(k=2)), model, Settings(epochs=1))  # imports
    taken = seconds(lambda: trainings.append(cross_validate(folding, model, Settings())))
    return taken, 100 * (trainings[0].dataset.models[0].scores.values.argmax(axis=0) != folding.dataset.truth).mean()


def _tenfold(folder: Path) -> Iterator[Result]:
    foldings = (split(fashion(folder, count)) for count in (70_000, 7000))
    times = (seconds(partial(cross_validate, folding, "quick", Settings())) for folding in foldings)
    yield Result("`quick`, 70,000 Fashion-MNIST pictures", "7,000 of them", *times)


def _reopening(folder: Path) -> Iterator[Result]:
    os.environ["ROCFOLD_CACHE"] = str(folder / "cache")
    roots = {
        "200 photos of 12 megapixels": pictures(folder, 200, (4000, 3000)),
        "70,000 small pictures": fashion(folder, 70_000),
    }
    for name, root in roots.items():
        first, again = (seconds(partial(analyse, root)) for _ in range(2))
        yield Result(f"Reopening {name}, to the scores", "the first opening", again, first)
    os.environ["ROCFOLD_CACHE"] = "off"
