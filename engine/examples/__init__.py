"""Examples, made by code and offline. Each is written as an ordinary file or folder and opened as one."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from ..base.progress import Progress, silent
from ..base.settings import Settings
from ..base.translation import Phrase, tr


@dataclass(frozen=True)
class Example:
    title: Phrase
    summary: Phrase
    file_name: str  # says so when the data is simulated, and so does every view that names the source
    module: str  # has `write(path, progress)`; imported only when used
    settings: Settings = Settings()  # noqa: RUF009 - frozen

    def write(self, folder: Path, progress: Progress = silent) -> Path:
        path = folder / self.file_name
        progress(tr("Making the example"), None)
        write: Callable[[Path, Progress], None] = import_module(f".{self.module}", __name__).write
        write(path, progress)
        return path


EXAMPLES = {
    "faces": Example(
        Phrase("Face verification"),
        Phrase("Simulated distances for 20,000 pairs of faces"),
        "faces (simulated).csv",  # not for users
        "faces",
        Settings(rule="fpr:0.001"),
    ),
    "dice": Example(
        Phrase("Dice pictures"),
        Phrase("210 simulated pictures in three classes, trained here"),
        "dice (simulated)",  # not for users
        "dice",
    ),
    "cancer": Example(
        Phrase("Breast cancer"),
        Phrase("Out-of-fold predictions for scikit-learn's 569 tumours"),
        "breast cancer.csv",  # not for users
        "cancer",
    ),
    "digits": Example(
        Phrase("Handwritten digits"),
        Phrase("Out-of-fold predictions for scikit-learn's 1,797 digits"),
        "digits.csv",
        "digits",
    ),
}
