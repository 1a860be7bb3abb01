"""The models. The window and the command line list whatever is in `LEARNERS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Bools, Floats, Ints
from ...base.errors import InputError
from ...base.formatting import listed, quoted
from ...base.progress import Progress
from ...base.settings import Settings
from ...base.translation import Phrase
from ...reading.images.image_folder import SIDE, ImageFolder
from . import deep, quick
from .descriptors import describe, for_distances
from .ridge import Ridge
from .task import Task

Features = Callable[[ImageFolder, Settings, Progress], NDArray[Any]]


@dataclass(frozen=True)
class Learner:
    title: Phrase
    features: Features  # a row for each image, made from that image alone
    train_and_score: Callable[[Task], Floats]
    embeddings: Features | None = None  # for verification, made with no regard to the classes
    uses: tuple[str, ...] = ()  # the settings that affect it
    check: Callable[[], None] = lambda: None  # raises if it is not installed


def _descriptors(folder: ImageFolder, settings: Settings, progress: Progress) -> Floats:
    from ...reading.images import cache, pixels

    def make(positions: Ints) -> tuple[Floats, Bools]:
        thumbnails = pixels.squares(folder, SIDE, progress)
        wanted = thumbnails if len(positions) == len(thumbnails) else thumbnails[positions]
        return describe(wanted, progress), np.ones(len(positions), bool)

    return cache.by_file(folder, "descriptors", make)


def _weighted_descriptors(folder: ImageFolder, settings: Settings, progress: Progress) -> Floats:
    return for_distances(_descriptors(folder, settings, progress))


def _pixels(folder: ImageFolder, settings: Settings, progress: Progress) -> NDArray[Any]:
    from ...reading.images import pixels

    return pixels.squares(folder, settings.image_size, progress)


def _cnn(task: Task) -> Floats:
    from . import cnn

    return cnn.train_and_score(task)


def _embeddings(folder: ImageFolder, settings: Settings, progress: Progress) -> Floats:
    from . import pretrained

    return pretrained.embeddings(folder, settings, progress)


def _linear(task: Task) -> Floats:
    features = task.features.__getitem__
    return Ridge.fit(features, task.truth, task.train, task.check).probabilities(features, task.scored, task.classes)


LEARNERS = {
    "quick": Learner(
        Phrase("edges and colours; no download"), _descriptors, quick.train_and_score, _weighted_descriptors
    ),
    "cnn": Learner(
        Phrase("a small convolutional network"),
        _pixels,
        _cnn,
        uses=("epochs", "image_size", "seed"),
        check=lambda: deep.require("cnn", "torch"),
    ),
    "pretrained": Learner(
        Phrase("DINOv2 embeddings and a linear classifier"),
        _embeddings,
        _linear,
        _embeddings,
        check=lambda: deep.require("pretrained", "torch", "transformers"),
    ),
}


def learner_called(name: str) -> Learner:
    if name not in LEARNERS:
        raise InputError(f"{quoted(name)} is not a model.", f"--model takes {listed(list(LEARNERS))}.")
    LEARNERS[name].check()
    return LEARNERS[name]
