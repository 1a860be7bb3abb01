"""rocfold's computations, with no Qt. The names below are the public API; see docs/python.md."""

from .analysis import Analysis, analyse, compare_models, split
from .errors import InputError
from .experiments import leak_worth, luck
from .folds.folding import Folding
from .metrics.axis import Direction
from .metrics.rates import Counts
from .metrics.roc import RocCurve
from .progress import Cancelled
from .samples import Cell, Listing
from .settings import Roles, Settings
from .thresholds.rules import Rule

__all__ = [
    "Analysis",
    "Cancelled",
    "Cell",
    "Counts",
    "Direction",
    "Folding",
    "InputError",
    "Listing",
    "RocCurve",
    "Roles",
    "Rule",
    "Settings",
    "analyse",
    "compare_models",
    "leak_worth",
    "luck",
    "split",
]
