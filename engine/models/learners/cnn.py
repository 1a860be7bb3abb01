"""A small convolutional network, trained from nothing."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import numpy as np
import torch
from torch import nn

from ...base.arrays import Floats, Ints
from ...base.errors import out_of_memory
from ...base.settings import named
from ...base.translation import Phrase
from .classifier import Epoch, FitContext, LazyRows, Matrix
from .deep import device

_BATCH = 32


def network(side: int, classes: int) -> nn.Sequential:
    pooled_side = ((side - 6) // 2 - 4) // 2
    return nn.Sequential(
        nn.Conv2d(3, 32, 7),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(32, 64, 5),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Linear(64 * pooled_side**2, 64),
        nn.ReLU(),
        nn.Linear(64, classes),
    )


def _seeded_network(side: int, classes: int, seed: int) -> nn.Sequential:
    """With the first weights that PyTorch would draw, but not from the global generator, which is the caller's."""
    with torch.device("meta"):
        model = network(side, classes)
    model.to_empty(device="cpu")
    generator = torch.Generator().manual_seed(seed)
    for layer in model:
        if isinstance(layer, nn.Conv2d | nn.Linear):
            nn.init.kaiming_uniform_(layer.weight, a=math.sqrt(5), generator=generator)
            bound = 1 / math.sqrt(layer.weight[0].numel())
            nn.init.uniform_(layer.bias, -bound, bound, generator=generator)
    return model


@contextmanager
def _explaining_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise out_of_memory(Phrase("Lower {setting}.", setting=named("image_size"))) from error


def _loss_and_accuracy(batches: list[torch.Tensor], y: Ints) -> tuple[float, float]:
    logits = torch.cat(batches)
    truth = torch.from_numpy(y.astype(np.int64)).to(logits.device)
    return nn.functional.cross_entropy(logits, truth).item(), (logits.argmax(1) == truth).float().mean().item()


class ConvolutionalClassifier:
    """The validation figures are only shown: nothing is chosen by them, so the test rows stay unseen."""

    def __init__(self, context: FitContext) -> None:
        self.context = context
        self._device = device()

    @_explaining_memory()
    def fit(self, X: Matrix, y: Ints) -> Self:
        settings = self.context.settings
        watched, watched_truth = self.context.watched
        self.classes_ = np.arange(self.context.class_count)
        self._model = _seeded_network(settings.image_size, len(self.classes_), settings.seed).to(self._device)
        optimiser = torch.optim.Adam(self._model.parameters())
        # With one order for all folds, the classes in each batch would follow from the class that is left out.
        own_rows = int(X.rows.sum()) if isinstance(X, LazyRows) else 0
        random = np.random.default_rng([settings.seed, own_rows])
        shares = np.bincount(y, minlength=len(self.classes_)) / len(y)
        priors = shares if self.context.priors is None else self.context.priors
        # Training is told how this fold's shares depart from the priors, so that the network does not learn that.
        departures = np.log(np.divide(shares, priors, out=np.ones(len(shares)), where=shares > 0))
        offsets = torch.from_numpy(departures).float().to(self._device)
        for _ in range(settings.epochs):
            order = random.permutation(len(y))
            trained = []
            for rows, logits in self._batches(X, order):
                truth = torch.from_numpy(y[rows].astype(np.int64)).to(self._device)
                optimiser.zero_grad()
                torch.autograd.backward(nn.functional.cross_entropy(logits + offsets, truth))
                optimiser.step()
                trained.append(logits.detach())
            training = _loss_and_accuracy(trained, y[order])
            validation = _loss_and_accuracy(self._logits(watched), watched_truth)
            self.context.on_epoch(Epoch(*training, *validation))
        return self

    @_explaining_memory()
    def predict_proba(self, X: Matrix) -> Floats:
        logits = torch.cat(self._logits(X)).cpu()
        probabilities: Floats = logits.double().softmax(1).numpy()  # in 64 bits, so that they do not tie at 1
        return probabilities

    def _logits(self, X: Matrix) -> list[torch.Tensor]:
        with torch.no_grad():
            return [logits for _, logits in self._batches(X, np.arange(len(X)))]

    def _batches(self, X: Matrix, order: Ints) -> Iterator[tuple[Ints, torch.Tensor]]:
        """The rows of each, and their logits."""
        for start in range(0, len(order), _BATCH):
            self.context.check()
            rows = order[start : start + _BATCH]
            pixels = torch.from_numpy(X[rows]).to(self._device).permute(0, 3, 1, 2) / 255
            yield rows, self._model(pixels)
