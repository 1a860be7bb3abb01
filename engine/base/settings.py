"""Everything that the user can choose. `None` always means "as the input suggests"."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from .errors import InputError
from .score_axis import Direction

Changes = Mapping[str, Any]  # new values for some fields of `Settings`
FILES_AS = ("models", "folds", "val-test", "test-val")
METRICS = ("euclidean", "cosine")
RANGES = {"epochs": (1, 1000), "image_size": (18, 512)}  # the cnn's layers leave nothing of a smaller image


@dataclass(frozen=True, kw_only=True)
class Roles:
    """Which column holds what, by name."""

    truth: str | None = None
    predicted: str | None = None
    scores: tuple[str, ...] = ()
    fold: str | None = None
    group: str | None = None
    id: str | None = None
    part: str | None = None
    model: str | None = None
    ignored: tuple[str, ...] = ()

    def by_column(self) -> dict[str, str]:
        """The field that names each column."""
        return {
            column: role
            for role, value in vars(self).items()
            for column in (value if isinstance(value, tuple) else [value])
            if column is not None
        }


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field matches a command-line option; docs/command-line.md explains them."""

    # Files
    encoding: str | None = None
    sheet: str | None = None
    truth_file: str | os.PathLike[str] | None = None
    truth_sheet: str | None = None
    by_position: bool = False
    impostor: str | os.PathLike[str] | None = None
    files_as: str | None = None

    # Columns and labels
    roles: Roles = Roles()
    where: tuple[str, ...] = ()
    label: str | None = None
    classes: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    unlabelled: str | None = None

    # Scores
    model_name: str | None = None
    positive: str | None = None
    direction: Direction | None = None
    softmax: bool = True

    # Operating point. A threshold wins over a rule.
    threshold: Decimal | float | None = None
    rule: str | None = None
    pins: tuple[str, ...] = ()  # rules and thresholds to compare with it
    prevalence: float | None = None
    confidence: float = 0.95

    # Further figures
    subgroup: str | None = None
    max_fpr: float = 0.1

    # Folds
    method: str | None = None
    k: int | None = None
    seed: int = 0
    shuffle: bool = True
    test_size: float | None = None
    group_from: str | None = None
    split_copies: bool = False

    # Models for image folders
    image_models: tuple[str, ...] = ("quick",)
    epochs: int = 10
    image_size: int = 64
    weights: str | os.PathLike[str] | None = None
    download: bool = False

    # Verification
    verify: bool = False
    pairs: str | None = None
    metric: str = "euclidean"

    def __post_init__(self) -> None:
        for name in "prevalence", "confidence":
            if (share := getattr(self, name)) is not None and not 0 < share < 1:
                raise InputError(f"The {name} must be between 0 and 100 %, not {100 * share:g} %.", f"Change --{name}.")
        if not 0 < self.max_fpr <= 1:
            raise InputError("The partial AUC must end at an FPR above 0 and up to 100 %.", "Change --max-fpr.")
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"--{name.replace('_', '-')} must be from {least:,} to {most:,}.")
        if self.metric not in METRICS or not self.image_models:
            raise InputError(f"There must be a model, and a metric that is {' or '.join(METRICS)}.")

    def chosen(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != getattr(Settings, name)}

    def direction_or(self, suggested: Direction) -> Direction:
        return Direction(self.direction or suggested)

    @property
    def for_reading(self) -> tuple[object, ...]:
        """Equal for two settings that make the same dataset of the same files."""
        files = self.encoding, self.sheet, self.truth_file, self.truth_sheet, self.by_position, self.impostor
        labels = self.roles, self.where, self.label, self.classes, self.order, self.unlabelled
        return *files, self.files_as, *labels, self.verify and (self.pairs, self.metric, self.image_models, self.seed)

    @property
    def of_folds(self) -> dict[str, Any]:
        names = "method", "k", "seed", "shuffle", "test_size", "group_from", "split_copies"
        return {name: getattr(self, name) for name in names}

    @property
    def for_folds(self) -> tuple[object, ...]:
        """Equal for two settings that give the same folds."""
        return tuple(self.of_folds.values())

    @property
    def for_training(self) -> tuple[object, ...]:
        """Equal for two settings that train the same models on the same folds."""
        return *self.for_folds, self.image_models, self.epochs, self.image_size

    @property
    def for_scores(self) -> tuple[object, ...]:
        """Equal for two settings that rank every class in the same way."""
        return self.model_name, self.direction, self.softmax

    @property
    def for_thresholds(self) -> tuple[object, ...]:
        """Equal for two settings under which a threshold means the same."""
        return *self.for_scores, self.positive
