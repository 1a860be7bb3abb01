"""From a file to the printed report, as whole processes."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inputs import Result, classes_csv, median_seconds, pictures, saved_as, scores_csv, submission_and_truth

_HERE = Path(__file__).parent
_ROCFOLD = "-m", "rocfold.app"
_SIZES = {10**6: "1 million rows", 10**7: "10 million rows"}


def _python(*arguments: object) -> list[str]:
    return [sys.executable, *map(str, arguments)]


def _seconds(*arguments: object, runs: int = 3) -> float:
    return median_seconds(partial(subprocess.run, _python(*arguments), check=True, stdout=subprocess.DEVNULL), runs)


def _megabytes(*arguments: object) -> float:
    return float(subprocess.check_output(_python(_HERE / "peak_memory.py", *_python(*arguments))))


def measure(folder: Path) -> Iterator[Result]:
    submission, truth = submission_and_truth(folder, 10**6)
    containers = {
        "gz": "gzip",
        "parquet": "Parquet",
        "json": "JSON",
        "jsonl": "JSON Lines",
        "npz": "NPZ",
        "arff": "ARFF",
    }
    cases = [
        ("report", "100 rows", [scores_csv(folder, 100)], "report"),
        *(("report", size, [scores_csv(folder, rows)], "report") for rows, size in _SIZES.items()),
        ("report", "50,000 rows of 100 classes", [classes_csv(folder, 50_000, 100)], "report"),
        *(
            ("report", f"1 million rows of {name}", [saved_as(kind, folder, 10**6)], "report")
            for kind, name in containers.items()
        ),
        ("report", "200,000 rows of xlsx", [saved_as("xlsx", folder, 200_000)], "report"),
        ("report", "1 million rows joined by id", [submission, "--truth-file", truth], "report"),
        ("split", "1 million rows", [scores_csv(folder, 10**6)], "split"),
        ("report", "210 small pictures", [pictures(folder, 210, (96, 96))], "images"),
        ("report", "3,000 small pictures", [pictures(folder, 3000, (96, 96))], "images"),
        ("report", "60 photos of 12 megapixels", [pictures(folder, 60, (4000, 3000))], "images"),
    ]
    for command, size, inputs, peer in cases:
        ours, theirs = _seconds(*_ROCFOLD, command, *inputs), _seconds(_HERE / f"peers/{peer}.py", *inputs, runs=1)
        yield Result(f"`rocfold {command}`, {size}", f"`peers/{peer}.py`", ours, theirs)
    for rows, size in _SIZES.items():
        clean = scores_csv(folder, rows)
        peaks = _megabytes(*_ROCFOLD, "report", clean), _megabytes(_HERE / "peers/report.py", clean)
        yield Result(f"Peak memory of `rocfold report`, {size}", "`peers/report.py`", *peaks, unit="MB")
        clean_seconds = _seconds(*_ROCFOLD, "report", clean)
        for kind, name in ("semicolons", "semicolons and decimal commas"), ("gbk", "GBK"):
            ours = _seconds(*_ROCFOLD, "report", saved_as(kind, folder, rows))
            yield Result(f"`rocfold report`, {size} with {name}", "the clean file", ours, clean_seconds)
