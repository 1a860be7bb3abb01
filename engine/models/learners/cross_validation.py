"""Training a model afresh on each fold, which turns an image folder into predictions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...base.limits import check_memory
from ...base.progress import Progress, silent
from ...base.score_axis import Direction
from ...base.settings import Settings
from ...data.dataset import Dataset
from ...data.known_names import starting_class
from ...data.scores import ClassScores, Model, ScoreKind
from ...data.split import Split
from ...folds.folding import Folding
from ...reading.images.image_folder import ImageFolder
from .catalogue import learner_called
from .task import Epoch, Task

MOST_UNASKED_FITS = 200


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Out-of-fold scores, which keep the split and the settings that made them."""

    trained_on: Split
    whole: Dataset  # every image, with the models; one that no fold tests has scores of 0
    settings: Settings
    folds_done: int
    epochs: Floats  # a row for each: its fold, then the fields of `Epoch`

    @property
    def is_finished(self) -> bool:
        return self.folds_done == len(self.trained_on)

    @cached_property
    def _tested(self) -> Ints:
        return np.flatnonzero(self.trained_on.fold < self.folds_done)

    @cached_property
    def dataset(self) -> Dataset:
        """The images that were tested."""
        validation = self.trained_on.validation
        if validation is None:
            return self.whole.take(self._tested)
        return self.whole.judged_on(self._tested, chosen_on=np.flatnonzero(validation))

    @cached_property
    def split(self) -> Split:
        """Over those."""
        return replace(self.trained_on.take(self._tested), names=self.trained_on.names[: self.folds_done])

    def after(self, earlier: "CrossValidation | None") -> "CrossValidation":
        """With the other models of `earlier`, if that used the same folds."""
        if earlier is None or not earlier.is_finished or not earlier.trained_on.divides_like(self.trained_on):
            return self
        models = {model.name: model for model in (*earlier.whole.models, *self.whole.models)}
        return replace(
            self,
            whole=replace(self.whole, models=tuple(models.values())),
            settings=replace(self.settings if len(self.epochs) else earlier.settings, image_models=tuple(models)),
            epochs=self.epochs if len(self.epochs) else earlier.epochs,
        )


def fit_each_fold(
    folding: Folding, name: str, settings: Settings, progress: Progress, on_epoch: Callable[[int, Epoch], None]
) -> Iterator[tuple[Ints, Floats]]:
    """For each fold, the rows that were scored and their probabilities."""
    dataset, split, learner = folding.dataset, folding.split, learner_called(name)
    assert isinstance(dataset.source, ImageFolder)
    if not len(split) or not folding.balance.train.any(axis=1).all():
        raise InputError(f"No images of {dataset.name} are left to train on.", "Change --method or --group-from.")
    features = learner.features(dataset.source, settings, progress)
    validation = np.flatnonzero([] if split.validation is None else split.validation)
    for fold in range(len(split)):
        check = partial(progress, f"Training {name} on fold {fold + 1:,} of {len(split):,}", fold / len(split))
        check()
        scored = np.concatenate([split.test_rows(fold), validation])
        rows = split.train_rows(fold), scored
        watched = validation if len(validation) else scored
        reports = check, partial(on_epoch, fold)
        task = Task(features, dataset.truth, len(dataset.classes), *rows, watched, settings, *reports)
        yield scored, learner.train_and_score(task)


def cross_validate(
    folding: Folding,
    name: str,
    settings: Settings,
    progress: Progress = silent,
    on_step: Callable[[CrossValidation], None] = lambda training: None,
) -> CrossValidation:
    """`on_step` is called after each epoch and fold. The scores of finished folds never change."""
    from ...reading.images import cache

    dataset, split = folding.dataset, folding.split
    assert isinstance(dataset.source, ImageFolder)
    check_memory(f"Scoring {dataset.summary}", 32 * len(dataset.classes) * len(dataset))
    scores, epochs, done = np.zeros((len(dataset.classes), len(dataset))), list[tuple[float, ...]](), 0

    def so_far() -> CrossValidation:
        columns = tuple(f"P({label})" for label in dataset.classes)
        of_classes = ClassScores(columns, tuple(range(len(columns))), scores, ScoreKind.PROBABILITY, Direction.HIGHER)
        whole = replace(dataset, models=(Model(name, None, of_classes, starting_class(dataset.classes)),))
        used = replace(settings, image_models=(name,))
        return CrossValidation(split, whole, used, done, np.array(epochs).reshape(-1, 1 + len(Epoch._fields)))

    def note_epoch(fold: int, epoch: Epoch) -> None:
        epochs.append((fold, *epoch))
        on_step(so_far())

    recipe = [getattr(settings, setting) for setting in learner_called(name).uses]
    key = "scores", name, recipe, dataset.source.stamps, dataset.truth, len(scores), split.fold, split.validation
    # The pretrained model's embeddings are cached instead, by the weights that made them.
    if name != "pretrained" and (stored := cache.load(*key)) is not None:
        scores, epochs, done = stored["scores"], stored["epochs"].tolist(), len(split)
        return so_far()
    for rows, probabilities in fit_each_fold(folding, name, settings, progress, note_epoch):
        scores[:, rows], done = probabilities, done + 1
        on_step(so_far())
    cache.keep({"scores": scores, "epochs": np.array(epochs)}, *key)
    return so_far()
