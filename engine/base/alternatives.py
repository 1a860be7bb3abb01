"""A choice among readings that stays open after it is made, such as a workbook's sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .settings import Changes


@dataclass(frozen=True)
class Alternatives:
    title: str
    answers: Mapping[str, Changes]
    current: str


def answers_for(setting: str, values: Iterable[str]) -> dict[str, Changes]:
    return {value: {setting: value} for value in values}
