"""Notices about intervals and tests."""

from ..formatting import Unit
from ..translation import tr
from .kinds import warning


@warning
def few_groups(count: int, unit: Unit, needed: int) -> str:
    return tr(
        "The rows come from only {groups}, so no interval or test is given. That takes {needed} or more.",
        groups=Unit(unit).counted(count),
        needed=needed,
    )
