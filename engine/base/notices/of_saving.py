"""Notices about a saved analysis and its source."""

from collections.abc import Sequence

from ..formatting import quoted_list
from ..translation import tr
from .kinds import note, warning


@warning
def source_changed(names: Sequence[str]) -> str:
    return tr("Changed since it was read: {names}. These are the saved figures.", names=quoted_list(names))


@note
def source_gone(names: Sequence[str]) -> str:
    return tr("No longer where it was: {names}. The saved figures do not need it.", names=quoted_list(names))
