"""Finding the pretrained weights. Fetching them, once the user agrees, is rocfold's only use of the network."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired

from ...base.errors import InputError, NeedsWeights
from ...base.progress import Progress
from ...base.settings import Settings
from . import deep

MODEL = "facebook/dinov2-small"
FILES = ["config.json", "model.safetensors"]  # neither can hold code
_DOWNLOAD = """
import sys
from huggingface_hub import hf_hub_download
try:
    for name in sys.argv[2:]:
        print(hf_hub_download(sys.argv[1], name, token=False))
except Exception as error:
    sys.exit("\\n" + " ".join(str(error).split()))
"""


def weights_folder(settings: Settings, progress: Progress) -> Path:
    deep.require("pretrained", "torch", "transformers")
    if settings.weights is not None:
        return _checked(Path(settings.weights))
    from huggingface_hub import try_to_load_from_cache

    if all(isinstance(try_to_load_from_cache(MODEL, name), str) for name in FILES):
        return Path(str(try_to_load_from_cache(MODEL, FILES[0]))).parent
    if not settings.download:
        raise NeedsWeights(
            f"The pretrained model needs the weights of {MODEL}: 88 MB, from huggingface.co or a folder.",
            "Agree to fetch them with --download, or give --weights DIR.",
        )
    return _downloaded(progress)


def _downloaded(progress: Progress) -> Path:
    """In a process of its own, since the hub's client has no other way to be stopped."""
    with Popen(
        [sys.executable, "-P", "-X", "utf8", "-c", _DOWNLOAD, MODEL, *FILES], stdout=PIPE, stderr=PIPE
    ) as client:
        try:
            while True:
                progress(f"Downloading {MODEL}", None)
                with suppress(TimeoutExpired):
                    found, complaints = (
                        each.decode(errors="replace").strip() for each in client.communicate(None, 0.1)
                    )
                    break
        finally:
            client.kill()
    if client.returncode:
        reason = complaints.rpartition("\n")[2]
        raise InputError(f"{MODEL} could not be downloaded: {reason}", "Give a copy with --weights DIR.")
    return Path(found.rpartition("\n")[2]).parent


def _checked(folder: Path) -> Path:
    with suppress(OSError, ValueError, KeyError, TypeError):
        if json.loads((folder / FILES[0]).read_bytes())["model_type"] == "dinov2" and (folder / FILES[1]).is_file():
            return folder
    raise NeedsWeights(f"{folder} does not hold the {' and '.join(FILES)} of {MODEL}.", "Change --weights.")
