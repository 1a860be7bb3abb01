"""Splitting the same data again in other ways, to see what the choice of split is worth."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from .analysis import Analysis
from .base.arrays import Floats
from .base.errors import InputError
from .base.formatting import counted, percent
from .base.limits import MAX_REPEATS
from .base.progress import Progress, silent
from .base.setting_fields import LARGEST_SEED
from .base.settings import Settings
from .folds.folding import Folding, make_folding
from .folds.groups import NO_GROUPS
from .folds.methods import USUAL_K
from .models.learners.cross_validation import fit_each_fold

USUAL_REPEATS = 20
_LEAK_SEEDS = 3


@dataclass(frozen=True, eq=False)
class Experiment:
    accuracies: dict[str, Floats]  # for each way to split, one for each seed
    summary: str


def luck(analysis: Analysis, repeats: int = USUAL_REPEATS, progress: Progress = silent) -> Experiment:
    """A holdout beside k-fold, over seeds. Images are trained on again; finished predictions are only divided."""
    if not 2 <= repeats <= MAX_REPEATS:
        raise InputError(f"There must be from 2 to {MAX_REPEATS:,} repeats, not {repeats:,}.", "Change --repeats.")
    settings = replace(analysis.settings, shuffle=True)
    ways = {"Holdout": replace(settings, method="holdout"), "k-fold": replace(settings, method="stratified")}
    found = _over_seeds(analysis, ways, repeats, progress)
    holdout, kfold = (f"from {percent(float(each.min()))} to {percent(float(each.max()))}" for each in found.values())
    summary = f"Over {repeats} seeds, a holdout's accuracy runs {holdout}, and the mean over k folds {kfold}."
    return Experiment(found, summary + " Nothing is retrained." * (analysis.training is None))


def leak_worth(analysis: Analysis, progress: Progress = silent) -> Experiment:
    """The score with groups and copies kept together, and with them free to part."""
    settings = replace(analysis.settings, method="stratified", shuffle=True, split_copies=False)
    together = replace(settings, group_from=None) if settings.group_from == NO_GROUPS else settings
    if analysis.training is None:
        raise InputError("Only a model that is trained here can be trained again without the leak.")
    if not analysis.dataset.copies and make_folding(analysis.dataset, together).groups is None:
        raise InputError(f"{analysis.dataset.name} has no copies and no groups, so nothing is known to leak.")
    ways = {"Kept together": together, "Free to part": replace(settings, split_copies=True, group_from=NO_GROUPS)}
    found = _over_seeds(analysis, ways, _LEAK_SEEDS, progress)
    kept, parted = (float(each.mean()) for each in found.values())
    return Experiment(
        found,
        f"Accuracy is {percent(kept)} with copies and groups kept together, and {percent(parted)} when they may part: "
        f"{100 * (parted - kept):+.1f} points, as the mean of {counted(_LEAK_SEEDS, 'seed')}.",
    )


def fits_for_luck(analysis: Analysis) -> int:
    return USUAL_REPEATS * (1 + (analysis.settings.k or USUAL_K)) * (analysis.training is not None)


def fits_for_leak(analysis: Analysis) -> int:
    return 2 * _LEAK_SEEDS * (analysis.settings.k or USUAL_K)


def _over_seeds(analysis: Analysis, ways: dict[str, Settings], seeds: int, progress: Progress) -> dict[str, Floats]:
    accuracy = _scorer(analysis)
    found: dict[str, Floats] = {name: np.empty(seeds) for name in ways}
    for repeat in range(seeds):

        def check(*_: object, repeat: int = repeat) -> None:
            progress(f"Trying seed {repeat + 1} of {seeds}", repeat / seeds)

        for name, settings in ways.items():
            check()
            seeded = replace(settings, seed=(settings.seed + repeat) % (LARGEST_SEED + 1))
            found[name][repeat] = accuracy(make_folding(analysis.dataset, seeded), check)
    return found


def _scorer(analysis: Analysis) -> Callable[[Folding, Progress], float]:
    """The mean accuracy over a split's folds."""
    outcome, truth = analysis.details.outcome, analysis.dataset.truth
    if analysis.training is None or not analysis.dataset.source.can_train:
        if analysis.training is not None:
            raise InputError("The images are needed for this. Open their folder.")
        is_right = outcome.is_right()

        def of_subsets(folding: Folding, _: Progress) -> float:
            right, rows = (np.bincount(folding.split.fold, each)[: len(folding.split)] for each in (is_right, None))
            return float(np.mean(right[rows > 0] / rows[rows > 0])) if rows.any() else float("nan")

        return of_subsets
    name, settings = outcome.evaluation.model.name, analysis.training.settings

    def retrained(folding: Folding, progress: Progress) -> float:
        fits = fit_each_fold(folding, name, settings, progress, lambda *_: None)
        return float(np.mean([(scores.argmax(axis=0) == truth[rows]).mean() for rows, scores in fits]))

    return retrained
