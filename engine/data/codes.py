"""Codes that look like something else: `1.10` is not the number 1.1, and `NA` can be North America."""

# ruff: noqa: SIM905 (a list of literals would take a line for each word)

import re
from collections.abc import Collection

from . import known_names as names
from .id_names import IdKind, id_kind

MOST_CLASS_CODES = 20  # in a sample; numbers that take more values may be rounded measurements

_CODE = re.compile(r"\d+(?:\.\d+)?")
_TRAILING_ZERO = re.compile(r"\.\d*[1-9]0+$")
_ABBREVIATION = re.compile(r"[A-Z]{2,5}")
_ID_ENDINGS = frozenset("id ids uid code".split())
_REGION_WORDS = frozenset("region continent country market territory geo iso".split())
_REGIONS = frozenset("EU EUR SA AS AF OC ASIA APAC EMEA LATAM MENA ANZ".split())


def are_written_like_codes(cells: Collection[str]) -> bool:
    """Digits and at most one point: no sign, exponent or per cent."""
    return all(map(_CODE.fullmatch, cells))


def are_within_one(cells: Collection[str]) -> bool:
    """As probabilities are. The cells are written like codes."""
    return all(float(cell) <= 1 for cell in cells)


def has_trailing_zero(cells: Collection[str]) -> bool:
    return any(map(_TRAILING_ZERO.search, cells))


def has_telling_zero(cells: Collection[str]) -> bool:
    """As in 1.9 and 1.10. A program writes numbers without such zeros, or else all to one width."""
    widths = {len(cell.partition(".")[2]) for cell in cells if "." in cell}
    return len(widths) > 1 and has_trailing_zero(cells)


def is_identifying_name(name: str) -> bool:
    ends_like_id = not _ID_ENDINGS.isdisjoint(names.words(name)[-1:]) and not names.is_output_name(name)
    return ends_like_id or id_kind(name) == IdKind.PERSON or names.means(name, names.ID | names.GROUP)


def may_be_codes(name: str, cells: Collection[str]) -> bool:
    """Whether numbers with a point should be kept as written, since the column may get a role that needs it."""
    if names.is_score_name(name) or not are_written_like_codes(cells):
        return False
    if is_identifying_name(name):
        return True
    if are_within_one(cells):
        return has_telling_zero(cells)
    return has_trailing_zero(cells) or len(set(cells)) <= min(MOST_CLASS_CODES, len(cells) // 2)


def are_abbreviations(labels: Collection[str]) -> bool:
    """Such as EU and APAC, beside which NA may be one too; but not TRUE and FALSE."""
    return bool(labels) and all(map(_ABBREVIATION.fullmatch, labels)) and not names.conventional_pair(labels)


def are_regions(name: str, labels: Collection[str]) -> bool:
    return names.mentions(name, _REGION_WORDS) or 2 * len(_REGIONS.intersection(labels)) >= len(labels) > 0
