"""Saving and opening a whole analysis."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from ..analysis import Analysis
from ..base import notices
from ..base.progress import Progress, silent
from ..base.settings import Settings
from ..data.dataset import Dataset
from ..data.input_files import InputFile
from ..folds.folding import Folding, judged
from ..models.learners.cross_validation import CrossValidation
from . import parts
from .archive import reading, writing

SavedView = Mapping[str, Any]  # what the window showed; the engine only keeps it


@dataclass(frozen=True, eq=False)
class SavedAnalysis:
    settings: Settings
    folding: Folding  # as it was, whatever a later splitter would make
    training: CrossValidation | None
    view: SavedView


def write_analysis(
    analysis: Analysis,
    file: BinaryIO,
    view: SavedView | None = None,
    progress: Progress = silent,
    *,
    hashes: bool = True,
) -> None:
    dataset, split, training = analysis.dataset, analysis.folding.split, analysis.training
    own_notices = tuple(each for each in dataset.notices if each.code not in notices.ABOUT_SOURCES)
    with ThreadPoolExecutor(1) as pool, writing(file, progress) as writer:
        inputs = pool.submit(lambda: [each.hashed(progress) if hashes else each for each in dataset.inputs])
        document = {
            "settings": parts.write_settings(analysis.settings),
            "view": view or {},
            "dataset": parts.write_dataset(writer, replace(dataset, notices=own_notices)),
            "split": None if split is dataset.own_split else parts.write_split(writer, split),
            "training": training
            and {
                "split": parts.write_split(writer, training.trained_on),
                "models": [parts.write_model(writer, model) for model in training.whole.models],
                "settings": parts.write_settings(training.settings),
                "folds_done": training.folds_done,
                "epochs": writer.array(training.epochs),
            },
        }
        writer.finish(
            document | {"inputs": [vars(each) | {"path": each.path and str(each.path)} for each in inputs.result()]}
        )


def read_analysis(path: Path, progress: Progress = silent) -> SavedAnalysis:
    with reading(path, progress) as reader:
        stored = reader.document
        settings, dataset = (
            parts.read_settings(reader, stored["settings"]),
            parts.read_dataset(reader, stored["dataset"]),
        )
        inputs = tuple(InputFile(**each | {"path": reader.path_of(each["path"])}) for each in stored["inputs"])
        dataset = _with_inputs(dataset, inputs, progress)
        rows, training = len(dataset), None
        split = dataset.own_split if stored["split"] is None else parts.read_split(reader, stored["split"], rows)
        if split is None:
            raise ValueError("no split")
        if (of := stored["training"]) is not None:
            models = tuple(parts.read_model(reader, each, rows, len(dataset.classes)) for each in of["models"])
            used, trained_on = parts.read_settings(reader, of["settings"]), parts.read_split(reader, of["split"], rows)
            training = CrossValidation(
                trained_on, replace(dataset, models=models), used, of["folds_done"], reader.array(of["epochs"])
            )
        return SavedAnalysis(settings, judged(dataset, split, settings), training, dict(stored["view"]))


def _with_inputs(dataset: Dataset, inputs: tuple[InputFile, ...], progress: Progress) -> Dataset:
    states = [(each.name, each.state(progress)) for each in inputs if each.path is not None]
    changed, gone = ([name for name, state in states if state == wanted] for wanted in ("changed", "gone"))
    found = [*([notices.source_changed(changed)] if changed else []), *([notices.source_gone(gone)] if gone else [])]
    return replace(dataset, inputs=inputs, notices=(*found, *dataset.notices))
