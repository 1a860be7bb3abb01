"""From a file to the printed report, as whole processes."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inputs import Result, classes_csv, median_seconds, pictures, scores_csv


def _process_seconds(*arguments: object, runs: int) -> float:
    command = [sys.executable, *map(str, arguments)]
    return median_seconds(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL), runs)


def measure(folder: Path) -> Iterator[Result]:
    cases = [
        ("report", "100 rows", scores_csv(folder, 100), "report"),
        ("report", "1 million rows", scores_csv(folder, 10**6), "report"),
        ("report", "10 million rows", scores_csv(folder, 10**7), "report"),
        ("report", "50,000 rows of 100 classes", classes_csv(folder, 50_000, 100), "report"),
        ("split", "1 million rows", scores_csv(folder, 10**6), "split"),
        ("report", "210 small pictures", pictures(folder, 210, (96, 96)), "images"),
        ("report", "3,000 small pictures", pictures(folder, 3000, (96, 96)), "images"),
        ("report", "60 photos of 12 megapixels", pictures(folder, 60, (4000, 3000)), "images"),
    ]
    for command, size, path, peer in cases:
        ours = _process_seconds("-m", "rocfold.app", command, path, runs=3)
        theirs = _process_seconds(Path(__file__).with_name("peers") / f"{peer}.py", path, runs=1)
        yield Result(f"`rocfold {command}`, {size}", f"`peers/{peer}.py`", ours, theirs)
