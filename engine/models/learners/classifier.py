"""One fit: the classifier's interface, which is scikit-learn's, and what it may report on the way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from ...base.arrays import Floats, Ints
from ...base.settings import Settings


class Classifier(Protocol):
    @property
    def classes_(self) -> Ints:
        """Once it is fitted, the class of each column of `predict_proba`."""

    def fit(self, X: Any, y: Ints) -> object: ...

    def predict_proba(self, X: Any) -> Floats: ...


@dataclass(frozen=True, eq=False)
class LazyRows:
    """A matrix whose rows are made when they are asked for, so that it is never all in memory."""

    make: Callable[[Ints], NDArray[Any]]
    rows: Ints

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: Ints) -> NDArray[Any]:
        return self.make(self.rows[rows])


Matrix = NDArray[Any] | LazyRows


class Epoch(NamedTuple):
    loss: float
    accuracy: float
    validation_loss: float
    validation_accuracy: float


@dataclass(frozen=True, eq=False)
class FitContext:
    """What a classifier's constructor may be given."""

    settings: Settings
    class_count: int  # in the dataset; the training rows may lack some
    watched: tuple[Matrix, Ints]  # held-out rows and their truth, only for reporting epochs
    check: Callable[[], None]  # to be called often; it may raise to cancel
    on_epoch: Callable[[Epoch], None]
    groups: Ints | None = None  # a number for each training row, if some belong together: tuning keeps them whole
    # The classes' shares of all folds' training rows, to predict with. One fold's own shares fall with each class that
    # it tests, which ranks the pooled scores backwards.
    priors: Floats | None = None
