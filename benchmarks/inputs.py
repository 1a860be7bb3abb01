"""Seeded inputs, and the clock."""

import gzip
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from PIL import Image

FASHION = Path("/usr/share/datasets/fashion-mnist")


@dataclass(frozen=True)
class Result:
    work: str
    beside: str
    ours: float
    theirs: float
    unit: str = "s"
    memory: float | None = None  # our peak as a share of the peer's

    @property
    def ratio(self) -> str:
        """Only where less is better."""
        return f"{float(f'{self.theirs / self.ours:.3g}'):g}" if self.unit in ("s", "") and self.ours else ""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    """After one run that is not timed."""
    work()
    return statistics.median(seconds(work) for _ in range(runs))


def process(*arguments: object, runs: int = 3) -> tuple[float, float]:
    """The median seconds and the peak megabytes of Python run with `arguments`. Several runs start with a warm-up."""
    command = [sys.executable, Path(__file__).with_name("measured.py"), sys.executable, *arguments]
    found = [subprocess.check_output(list(map(str, command))).split() for _ in range(runs + (runs > 1))][-runs:]
    return statistics.median(float(each[0]) for each in found), max(float(each[1]) for each in found)


def labels_and_scores(rows: int, *, positives: float = 0.5, decimals: int = 17) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(rows)
    labels = random.random(rows) < positives
    return labels, (1 / (1 + np.exp(0.75 - random.normal(1.5 * labels)))).round(decimals)


def scores_csv(folder: Path, rows: int) -> Path:
    path = folder / f"{rows}.csv"
    if not path.exists():
        labels, scores = labels_and_scores(rows)
        pl.DataFrame({"label": labels.astype(np.int8), "score": scores}).write_csv(path)
    return path


def shaped_csv(shape: str, folder: Path, rows: int) -> Path:
    path, options = folder / f"{shape}.csv", {"ties": {"decimals": 2}, "rare": {"positives": 0.001}}
    labels, scores = labels_and_scores(rows + 1, **options.get(shape, {}))
    frame = pl.DataFrame({"label": labels.astype(np.int8), "score": scores}).head(rows)
    if shape == "text":
        frame = frame.with_columns(label=pl.Series(["negative", "positive"]).gather(frame["label"]))
    (frame.sort("score") if shape == "sorted" else frame).write_csv(path)
    return path


def models_csv(folder: Path, rows: int, models: int = 2) -> Path:
    """With a column of sites, for subgroups."""
    path, random = folder / f"{rows} rows of {models} models.csv", np.random.default_rng(models)
    labels, scores = labels_and_scores(rows)
    columns = {
        f"model_{number}_score": (scores + number * random.random(rows)) / (number + 1) for number in range(models)
    }
    sites = pl.Series(list("abcdefgh")).gather(random.integers(0, 8, rows))
    pl.DataFrame({"label": labels.astype(np.int8), "site": sites, **columns}).write_csv(path, float_precision=8)
    return path


def saved_as(kind: str, folder: Path, rows: int) -> Path:
    """The table of `scores_csv` in another form."""
    path, frame = folder / f"{rows}.{kind}", pl.read_csv(scores_csv(folder, rows))
    chinese = pl.DataFrame({"真实标签": pl.Series(["阴性", "阳性"]).gather(frame["label"]), "预测分数": frame["score"]})
    arff_header = "@relation r\n@attribute label {0,1}\n@attribute score numeric\n@data\n"
    {
        "semicolons": lambda: frame.write_csv(path, separator=";", decimal_comma=True),
        "gbk": lambda: path.write_bytes(chinese.write_csv(line_terminator="\r\n").encode("gbk")),
        "gz": lambda: path.write_bytes(gzip.compress(frame.write_csv().encode(), 6)),
        "xlsx": lambda: frame.write_excel(path),
        "parquet": lambda: frame.write_parquet(path),
        "json": lambda: frame.write_json(path),
        "jsonl": lambda: frame.write_ndjson(path),
        "npz": lambda: np.savez(path, **frame.to_dict()),
        "arff": lambda: path.write_text(arff_header + frame.write_csv(include_header=False)),
    }[kind]()
    return path


def submission_and_truth(folder: Path, rows: int) -> tuple[Path, Path]:
    """With ids in different orders."""
    paths = folder / "submission.csv", folder / "truth.csv"
    frame = pl.read_csv(scores_csv(folder, rows)).with_columns(id=pl.format("{}.png", pl.row_index()))
    frame.select("id", "score").write_csv(paths[0])
    frame.select("id", "label").sample(fraction=1, shuffle=True, seed=0).write_csv(paths[1])
    return paths


def classes_csv(folder: Path, rows: int, classes: int) -> Path:
    path, random = folder / f"{rows}x{classes}.csv", np.random.default_rng(classes)
    labels = random.integers(0, classes, rows)
    odds = np.exp(random.normal(size=(classes, rows)) + 3 * (np.arange(classes)[:, None] == labels))
    columns = {f"p_{index}": column for index, column in enumerate(odds / odds.sum(axis=0))}
    pl.DataFrame({"label": labels, **columns}).write_csv(path, float_precision=8)
    return path


def pictures(folder: Path, count: int, size: tuple[int, int]) -> Path:
    """Three classes of blotches, each slightly brighter in one channel."""
    root, random = folder / f"{count} pictures", np.random.default_rng(count)
    for number in range(count):
        path = root / "abc"[number % 3] / f"{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        blotches = random.integers(0, 230, (12, 16, 3)) + 12 * np.eye(3, dtype=int)[number % 3]
        Image.fromarray(blotches.astype(np.uint8)).resize(size).save(path, quality=90)
    return root


def fashion(folder: Path, count: int) -> Path:
    """The first pictures of Fashion-MNIST (Xiao, Rasul and Vollgraf), from Debian's dataset-fashion-mnist."""
    root = folder / f"fashion {count}"

    def read(kind: str, header: int) -> np.ndarray:
        files = (FASHION / f"{part}-{kind}-ubyte.gz" for part in ("train", "t10k"))
        return np.concatenate([np.frombuffer(gzip.decompress(each.read_bytes())[header:], np.uint8) for each in files])

    if not root.exists():
        images, labels = read("images-idx3", 16).reshape(-1, 28, 28), read("labels-idx1", 8)
        for number, (image, label) in enumerate(zip(images[:count], labels, strict=False)):
            (root / str(label)).mkdir(parents=True, exist_ok=True)
            Image.fromarray(image).save(root / f"{label}/{number}.png", compress_level=1)
    return root
