"""Finding the pretrained weights. Fetching them, once the user agrees, is rocfold's only use of the network."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired

from ...base.errors import InputError, NeedsWeights
from ...base.formatting import listed
from ...base.progress import Progress
from ...base.settings import Settings, change, named
from ...base.translation import Phrase, tr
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
"""  # not for users


def weights_folder(settings: Settings, progress: Progress) -> Path:
    deep.require("pretrained", *deep.FOR_PRETRAINED)
    if settings.weights is not None:
        return _checked(Path(settings.weights))
    from huggingface_hub import constants, try_to_load_from_cache

    if constants.HF_HUB_CACHE.startswith("~"):  # which could not be expanded
        cause = tr("The pretrained model needs the weights of {model}, and no home folder holds them.", model=MODEL)
        raise NeedsWeights(cause, Phrase("Give a copy with {weights}.", weights=named("weights")))
    with suppress(OSError):  # the home folder may be someone else's
        if all(isinstance(try_to_load_from_cache(MODEL, name), str) for name in FILES):
            return Path(str(try_to_load_from_cache(MODEL, FILES[0]))).parent
    if not settings.download:
        raise NeedsWeights(
            tr(
                "The pretrained model needs the weights of {model}: 88 MB, from huggingface.co or a folder.",
                model=MODEL,
            ),
            Phrase(
                "Agree to fetch them with {download}, or give a folder as {weights}.",
                download=named("download"),
                weights=named("weights"),
            ),
        )
    return _downloaded(progress)


def _downloaded(progress: Progress) -> Path:
    """In a process of its own, since the hub's client has no other way to be stopped."""
    command = [sys.executable, "-P", "-X", "utf8", "-c", _DOWNLOAD, MODEL, *FILES]
    task = tr("Downloading {model}", model=MODEL)
    with Popen(command, stdout=PIPE, stderr=PIPE) as client:
        try:
            while True:
                progress(task, None)
                with suppress(TimeoutExpired):
                    output, errors = client.communicate(timeout=0.1)
                    break
        finally:
            client.kill()
    if client.returncode:
        cause = tr("{model} could not be downloaded: {reason}", model=MODEL, reason=_last_line(errors))
        raise InputError(cause, Phrase("Give a copy with {weights}.", weights=named("weights")))
    return Path(_last_line(output)).parent


def _last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]


def _checked(folder: Path) -> Path:
    with suppress(OSError, ValueError, KeyError, TypeError):
        if json.loads((folder / FILES[0]).read_bytes())["model_type"] == "dinov2" and (folder / FILES[1]).is_file():
            return folder
    cause = tr("{folder} does not hold the {files} of {model}.", folder=folder, files=listed(FILES), model=MODEL)
    raise NeedsWeights(cause, change("weights"))
