"""From a file to the printed report, as whole processes."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inputs import Result, classes_csv, median_seconds, scores_csv


def _process_seconds(*arguments: object, runs: int) -> float:
    command = [sys.executable, *map(str, arguments)]
    return median_seconds(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL), runs)


def measure(folder: Path) -> Iterator[Result]:
    files = {
        "100 rows": scores_csv(folder, 100),
        "1 million rows": scores_csv(folder, 10**6),
        "10 million rows": scores_csv(folder, 10**7),
        "50,000 rows of 100 classes": classes_csv(folder, 50_000, 100),
    }
    for size, path in files.items():
        ours = _process_seconds("-m", "rocfold.app", "report", path, runs=3)
        theirs = _process_seconds(Path(__file__).with_name("notebook.py"), path, runs=1)
        yield Result(f"`rocfold report`, {size}", "a pandas and scikit-learn script", ours, theirs)
