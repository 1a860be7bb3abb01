"""A small convolutional network, trained from nothing."""

import threading
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn

from ...base.arrays import Floats, Ints
from ...base.errors import out_of_memory
from ...base.settings import named
from ...base.translation import Phrase
from .deep import device
from .task import Epoch, Task

_BATCH = 32
_SEEDING = threading.Lock()  # layers draw their first weights from the one global generator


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


def train_and_score(task: Task) -> Floats:
    try:
        return _train_and_score(task)
    except torch.OutOfMemoryError as error:
        raise out_of_memory(Phrase("Lower {setting}.", setting=named("image_size"))) from error


def _train_and_score(task: Task) -> Floats:
    """The validation figures are only shown: nothing is chosen by them, so the test rows stay unseen."""
    where, random = device(), np.random.default_rng(task.settings.seed)
    with _SEEDING, torch.random.fork_rng([]):
        torch.default_generator.manual_seed(task.settings.seed)
        model = network(task.features.shape[1], task.classes).to(where)
    optimiser = torch.optim.Adam(model.parameters())

    def batches(rows: Ints) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
        """Logits and truth."""
        for start in range(0, len(rows), _BATCH):
            task.check()
            batch = rows[start : start + _BATCH]
            pixels = torch.from_numpy(task.features[batch]).to(where).permute(0, 3, 1, 2) / 255
            yield model(pixels), torch.from_numpy(task.truth[batch].astype(np.int64)).to(where)

    def figures(results: list[tuple[torch.Tensor, torch.Tensor]]) -> tuple[float, float]:
        logits, truth = map(torch.cat, zip(*results, strict=True))
        return nn.functional.cross_entropy(logits, truth).item(), (logits.argmax(1) == truth).float().mean().item()

    for _ in range(task.settings.epochs):
        trained = []
        for logits, truth in batches(random.permutation(task.train)):
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.cross_entropy(logits, truth))
            optimiser.step()
            trained.append((logits.detach(), truth))
        with torch.no_grad():
            task.on_epoch(Epoch(*figures(trained), *figures(list(batches(task.watched)))))
    with torch.no_grad():
        outputs = torch.cat([logits for logits, _ in batches(task.scored)]).cpu()
    probabilities: Floats = outputs.double().softmax(1).numpy().T  # in 64 bits, so that they do not tie at 1
    return probabilities
