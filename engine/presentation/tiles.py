"""Rows as pictures with a line of text."""

from functools import cached_property

from ..base.arrays import Ints
from ..base.translation import tr
from ..data.dataset import Dataset


class Tiles:
    """An item is a place in `rows`."""

    def __init__(self, dataset: Dataset, rows: Ints) -> None:
        self.dataset = dataset
        self.rows = rows

    @cached_property
    def positions(self) -> Ints:
        return self.dataset.positions[self.rows]

    def position(self, item: int) -> int:
        return int(self.dataset.positions[self.rows[item]])

    def name(self, item: int) -> str:
        return self.dataset.source.ids(self.dataset.positions[self.rows[item : item + 1]])[0]

    def actual(self, item: int) -> str:
        return self.dataset.classes[int(self.dataset.truth[self.rows[item]])]

    def caption(self, item: int) -> str:
        return self.actual(item)

    def describe(self, item: int) -> list[str]:
        return [self.name(item), self.caption(item)]

    def is_flagged(self, item: int) -> bool:
        return False

    def is_shaded(self, item: int) -> bool:
        return False

    def suggestion(self, item: int) -> str | None:
        """The label that it likely should have instead."""
        return None


def suggestion_caption(label: str, suggested: str) -> str:
    return tr("{label} → {suggested}?", label=label, suggested=suggested)
