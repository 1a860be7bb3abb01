"""Changing the settings of an analysis, which may leave some of the old ones with no meaning."""

from .base.declarations import Stage
from .base.settings import Changes, Settings
from .folds.methods import METHODS, SIZES
from .results.operating_point import is_rule

_THRESHOLD_MEANING = Stage.SCORES | Stage.POSITIVE


def amended(settings: Settings, changes: Changes) -> Settings:
    """`settings` with every one of `changes` in force, less whatever stands in their way."""
    if settings.changed(changes).only(_THRESHOLD_MEANING) != settings.only(_THRESHOLD_MEANING):
        settings = on_other_scores(settings)
    sizes = {name for name in SIZES if changes.values.get(name) is not None}
    if sizes and "method" not in changes.values:
        method = METHODS.get(settings.method or "")
        if method is None or not sizes.issubset(method.uses):
            settings = settings.changed(Changes.resetting(["method", *SIZES]))
    return settings.changed(changes)


def on_other_scores(settings: Settings) -> Settings:
    """Rules carry over, but thresholds were for other numbers."""
    return settings.changed(Changes(threshold=None, pins=tuple(filter(is_rule, settings.pins))))
