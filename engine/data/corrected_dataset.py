"""A dataset after the user's corrections, which remembers the one that was read."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..base.settings import Settings
from ..base.translation import tr
from .dataset import Dataset
from .input_files import InputFile


@dataclass(frozen=True, eq=False)
class CorrectionsFile:
    file: InputFile
    labels: Mapping[str, str]  # by id


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrectedDataset(Dataset):
    original: Dataset
    settings: Settings  # only those of the corrections
    listed: CorrectionsFile | None
    changes: Mapping[str, str]  # by id, the labels that differ from the original's; blank for a row that is left out
    relabelled: int
    left_out: int

    @property
    def summary(self) -> str:
        return tr("{size}, corrected", size=super().summary) if self.changes else super().summary


def as_read(dataset: Dataset) -> Dataset:
    return dataset.original if isinstance(dataset, CorrectedDataset) else dataset


def label_changes(dataset: Dataset) -> Mapping[str, str]:
    """Where two datasets of one source differ in these, the scores of one say nothing of the other."""
    return dataset.changes if isinstance(dataset, CorrectedDataset) else {}
