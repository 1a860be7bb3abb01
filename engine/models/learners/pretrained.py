"""Embeddings from DINOv2."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...base.errors import NeedsWeights
from ...base.progress import Progress
from ...base.settings import Settings, change
from ...base.translation import tr
from ...data.row_source import PictureFiles
from ...reading.images import cache, depths
from ...reading.images.pixels import Faults, decode, refuse_lost
from . import deep
from .weights import FILES, weights_folder

_SIDE = 224
_BATCH_ON_CPU = 4
_BATCH_ON_GPU = 64
# ImageNet's, as it was trained.
_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_SD = np.array([0.229, 0.224, 0.225], np.float32)
_LOADING = threading.Lock()


def embeddings(folder: PictureFiles, settings: Settings, progress: Progress) -> Floats:
    """The class token beside the mean of the patches. Each image is embedded on its own, so nothing leaks."""
    weights = weights_folder(settings, progress)
    brightness = depths.brightness(folder, progress)

    def make(positions: Ints) -> tuple[Floats, Bools]:
        progress(tr("Loading the pretrained model"), None)
        import torch

        device = deep.device()
        model = _loaded(weights).to(device).eval()
        batch = _BATCH_ON_CPU if device.type == "cpu" else _BATCH_ON_GPU
        task = tr("Embedding images")
        blocks = []
        for start in range(0, len(positions), batch):
            progress(task, start / len(positions))
            faults: Faults = {}
            some = positions[start : start + batch]
            pixels = brightness.applied(decode(folder, some, _SIDE, faults, lambda share: None), some)
            refuse_lost(folder, faults)
            scaled = torch.from_numpy((pixels / np.float32(255) - _MEAN) / _SD).permute(0, 3, 1, 2)
            with torch.inference_mode():
                tokens = model(scaled.to(device)).last_hidden_state
            blocks.append(torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1).float().cpu().numpy())
        return np.concatenate(blocks), np.ones(len(positions), bool)

    kind = f"dinov2 {cache.stamps_of(weights, FILES)} {deep.versions(*deep.FOR_PRETRAINED)}"  # not for users
    return cache.by_file(folder, kind + brightness.key, make)


def _loaded(weights: Path) -> Any:
    from transformers import Dinov2Model

    try:
        with _LOADING, _no_progress_bar():
            model, report = Dinov2Model.from_pretrained(
                weights, local_files_only=True, use_safetensors=True, output_loading_info=True
            )
    except Exception as error:  # each layer of the loader has its own errors for a damaged file
        cause = tr("The weights in {folder} cannot be read: {reason}", folder=weights, reason=error)
        raise NeedsWeights(cause, change("weights")) from error
    if report["missing_keys"]:
        raise NeedsWeights(tr("The weights in {folder} are incomplete.", folder=weights), change("weights"))
    return model


@contextmanager
def _no_progress_bar() -> Iterator[None]:
    """In this thread alone. `disable_progress_bar` would hide the caller's too, and the hub's."""
    from transformers import logging

    if not hasattr(logging, "set_tqdm_hook"):  # an older version
        yield
        return
    own_thread = threading.current_thread()
    callers_hook = None

    def hook(factory: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        if threading.current_thread() is own_thread:
            return factory(*args, **options | {"disable": True})
        return callers_hook(factory, args, options) if callers_hook else factory(*args, **options)

    callers_hook = logging.set_tqdm_hook(hook)
    try:
        yield
    finally:
        logging.set_tqdm_hook(callers_hook)
