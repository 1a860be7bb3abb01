"""From a file to the printed report, as whole processes."""

from collections.abc import Iterator
from pathlib import Path

from inputs import (
    Result,
    classes_csv,
    fashion,
    models_csv,
    pictures,
    process,
    saved_as,
    scores_csv,
    shaped_csv,
    submission_and_truth,
)

_ROCFOLD = "-m", "rocfold.app"
_SIZES = {100: "100 rows", 10**5: "100,000 rows", 10**6: "1 million rows", 10**7: "10 million rows"}
_SHAPES = {"ties": "101 distinct scores", "rare": "0.1 % positive", "sorted": "sorted", "text": "text labels"}
_CONTAINERS = {"gz": "gzip", "parquet": "Parquet", "json": "JSON", "jsonl": "JSON Lines", "npz": "NPZ", "arff": "ARFF"}


def _cases(folder: Path) -> Iterator[tuple[str, str, list[object], str]]:
    """The command, the input in words, the arguments and the peer's script."""
    for rows, size in _SIZES.items():
        yield "report", size, [scores_csv(folder, rows)], "report"
    for shape, name in _SHAPES.items():
        yield "report", f"1 million rows, {name}", [shaped_csv(shape, folder, 10**6)], "report"
    for rows, classes in (100_000, 10), (10_000, 1000):
        yield "report", f"{rows:,} rows of {classes:,} classes", [classes_csv(folder, rows, classes)], "report"
    models = [word for number in range(10) for word in ("--score", f"model_{number}_score")]
    yield "report", "100,000 rows of 10 models", [models_csv(folder, 10**5, 10), *models], "report"
    yield "report", "1 million rows, 10 folds", [scores_csv(folder, 10**6), "-k", 10], "report"
    yield "report", "10,000 rows, leave-one-out", [scores_csv(folder, 10**4), "--method", "leave-one-out"], "report"
    for kind, name in _CONTAINERS.items():
        yield "report", f"1 million rows of {name}", [saved_as(kind, folder, 10**6)], "report"
    yield "report", "200,000 rows of xlsx", [saved_as("xlsx", folder, 200_000)], "report"
    submission, truth = submission_and_truth(folder, 10**6)
    yield "report", "1 million rows joined by id", [submission, "--truth-file", truth], "report"
    yield "split", "1 million rows", [scores_csv(folder, 10**6)], "split"
    yield "report", "210 small pictures", [pictures(folder, 210, (96, 96))], "images"
    yield "report", "2,000 Fashion-MNIST pictures", [fashion(folder, 2000)], "images"
    yield "report", "200 photos of 12 megapixels", [pictures(folder, 200, (4000, 3000))], "images"


def _beside(work: str, beside: str, ours: tuple[float, float], theirs: tuple[float, float]) -> Result:
    return Result(work, beside, ours[0], theirs[0], memory=ours[1] / theirs[1])


def measure(folder: Path) -> Iterator[Result]:
    for command, size, inputs, peer in _cases(folder):
        ours, theirs = (
            process(*_ROCFOLD, command, *inputs),
            process(Path(__file__).parent / f"peers/{peer}.py", *inputs, runs=1),
        )
        yield _beside(f"`rocfold {command}`, {size}", f"`peers/{peer}.py`", ours, theirs)
    clean = process(*_ROCFOLD, "report", scores_csv(folder, 10**6))
    for kind, name in ("semicolons", "semicolons and decimal commas"), ("gbk", "GBK"):
        untidy = process(*_ROCFOLD, "report", saved_as(kind, folder, 10**6))
        yield _beside(f"`rocfold report`, 1 million rows with {name}", "the clean file", untidy, clean)
    for work, larger, usual in [
        ("10 million rows", [scores_csv(folder, 10**7)], [scores_csv(folder, 10**6)]),
        ("100 folds", *([scores_csv(folder, 10**6), "--rule", "mcc", "-k", k] for k in (100, 10))),
        ("70,000 pictures", [fashion(folder, 70_000)], [fashion(folder, 7000)]),
    ]:
        both = (process(*_ROCFOLD, "report", *inputs, runs=1) for inputs in (larger, usual))
        yield _beside(f"`rocfold report`, {work}", "a tenth of them", *both)
