"""The columns that were chosen for a model, with their labels read."""

from dataclasses import dataclass, field

from ...base.notices import Notice
from ...base.settings import Roles
from .codings import Coding
from .labels import Labels
from .score_columns import ScoreColumns


@dataclass(frozen=True, eq=False)
class ColumnChoice:
    """One column of predicted labels with its scores; or all the models that have only scores."""

    roles: Roles  # of the whole table
    truth: Labels
    coding: Coding
    predicted_column: str | None = None
    predicted: Labels | None = None
    scores: list[ScoreColumns] = field(default_factory=list)
    is_one_of_several: bool = False  # so that its models are named after their columns
    notices: list[Notice] = field(default_factory=list)
