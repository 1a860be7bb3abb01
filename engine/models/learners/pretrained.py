"""Embeddings from DINOv2."""

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...base.errors import NeedsWeights
from ...base.progress import Progress
from ...base.settings import Settings
from ...reading.images import cache
from ...reading.images.image_folder import ImageFolder
from ...reading.images.pixels import Faults, decode, refuse_lost
from . import deep
from .weights import FILES, weights_folder

_SIDE = 224
_BATCH_ON_CPU, _BATCH_ON_GPU = 4, 64
_MEAN, _SD = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)  # ImageNet's, as it was trained


def embeddings(folder: ImageFolder, settings: Settings, progress: Progress) -> Floats:
    """The class token beside the mean of the patches. Each image is embedded on its own, so nothing leaks."""
    weights = weights_folder(settings, progress)

    def make(positions: Ints) -> tuple[Floats, Bools]:
        progress("Loading the pretrained model", None)
        import torch
        from transformers import Dinov2Model, logging

        where, blocks = deep.device(), []
        logging.disable_progress_bar()
        try:
            model, report = Dinov2Model.from_pretrained(
                weights, local_files_only=True, use_safetensors=True, output_loading_info=True
            )
        except Exception as error:  # each layer of the loader has its own errors for a damaged file
            raise NeedsWeights(f"The weights in {weights} cannot be read: {error}", "Change --weights.") from error
        if report["missing_keys"]:
            raise NeedsWeights(f"The weights in {weights} are incomplete.", "Change --weights.")
        model, batch = model.to(where).eval(), _BATCH_ON_CPU if where.type == "cpu" else _BATCH_ON_GPU
        for start in range(0, len(positions), batch):
            progress("Embedding images", start / len(positions))
            faults: Faults = {}
            pixels = decode(folder, positions[start : start + batch], _SIDE, faults, lambda share: None)
            refuse_lost(folder, faults)
            scaled = torch.from_numpy((pixels / np.float32(255) - _MEAN) / _SD).permute(0, 3, 1, 2)
            with torch.inference_mode():
                tokens = model(scaled.to(where)).last_hidden_state
            blocks.append(torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1).float().cpu().numpy())
        return np.concatenate(blocks), np.ones(len(positions), bool)

    return cache.by_file(folder, f"dinov2 {cache.stamps_of(weights, FILES)}", make)
