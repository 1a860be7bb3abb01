"""The two sides of each pair, and whose they are. Pairs that share a picture, or its owner, are dependent."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import polars as pl

from ...base.arrays import Bools, Ints
from ...data import known_names as names
from ...data.id_names import is_sided, names_an_item, without_side
from ..formats.table import Column
from .ids import are_blank, id_text, numbered
from .labels import Labels

type Sides = tuple[Ints, Ints]

_OTHER_FILE = re.compile(r"[^\W\d].*[/\\]|\.(wav|flac|mp3|m4a|ogg|sph|mp4|avi|npy|dcm)$", re.IGNORECASE)
_TRIAL_CLASSES = frozenset(["target", "nontarget", "genuine", "impostor", "imposter"])
_MOST_TRIED = 20  # columns
_FEWEST_OWNERS = 5  # fewer folders are kinds of file, such as `enrol` and `test`
_LEAST_AGREEMENT = 0.9  # with each class of the truth, which has its mistakes
# Where a file's path may name its owner, the coarsest first.
_USUAL_OWNERS = (
    r"([^/]+)/[^/]+/[^/]+/[^/]+$",
    r"([^/]+)/[^/]+/[^/]+$",  # id10270/x6uYqmx31kE/00001.wav
    r"([^/]+)/[^/]+$",
    r"([^/]+)[_-]\d+(?:\.\w+)?$",  # Aaron_Peirsol_0001.jpg
)
# These count only where the truth bears them out.
_OTHER_OWNERS = (r"^(.+)/", r"(?:^|/)([^/_.-]+)[^/]*$", r"(\d+)[^/]*$")


def find_sides(columns: Sequence[Column], truth: Labels, *, has_header: bool) -> tuple[Column, Column] | None:
    """`columns` are those with no other role."""
    if len(truth.names) > 2:
        return None
    whole = [column for column in columns if not column.seems_fractional and len(set(column.sample)) > 2]
    if not has_header:
        texts = [column for column in whole if not column.is_numeric]
        are_trials = _TRIAL_CLASSES.issuperset(map(names.label_key, truth.names))
        is_pair = len(texts) == 2 and (are_trials or all(map(_holds_files, texts)) or _overlap(*texts))
        return (texts[0], texts[1]) if is_pair else None
    sided = [column for column in whole if is_sided(column.name)][:_MOST_TRIED]
    for first, second in combinations(sided, 2):
        is_alike = without_side(first.name) == without_side(second.name)
        if is_alike and all(names_an_item(side.name) or _holds_files(side) for side in (first, second)):
            return first, second
    files = [column for column in whole if _holds_files(column)][:_MOST_TRIED]
    return next((pair for pair in combinations(files, 2) if _overlap(*pair)), None)


def _holds_files(column: Column) -> bool:
    return not column.is_numeric and all(
        names.IMAGE_NAME.search(cell) or _OTHER_FILE.search(cell) for cell in column.sample[:20]
    )


def _overlap(first: Column, second: Column) -> bool:
    """A file and its copy, row for row, are no pair."""
    return bool(first.distinct().is_in(second.distinct().implode()).any()) and not first.cells.equals(second.cells)


def identities_of(columns: tuple[Column, Column], rows: Ints, truth: Labels) -> Sides:
    """`truth` is that of `rows`. An identity is what the two sides of a genuine pair, and of no other, share."""
    texts = [id_text(column).gather(rows) for column in columns]
    (first, second), count = numbered(texts)
    sides = first, second
    if _agrees(sides, truth):
        return sides
    paths = pl.concat(texts).unique(maintain_order=True).str.replace_all("\\", "/", literal=True)
    likeliest: Ints = np.arange(count)
    is_unowned = True
    for pattern in _USUAL_OWNERS + _OTHER_OWNERS:
        owner_names = paths.str.extract(pattern)
        (owner,), _ = numbered([owner_names.fill_null(paths)])
        if _agrees((owner[first], owner[second]), truth):
            return owner[first], owner[second]
        is_usual = pattern in _USUAL_OWNERS and owner_names.drop_nulls().n_unique() >= _FEWEST_OWNERS
        if is_unowned and is_usual:
            likeliest = owner
            is_unowned = False
    is_blank = are_blank(paths, columns[0]).to_numpy()
    return _linked((likeliest[first], likeliest[second]), truth, ~(is_blank[first] | is_blank[second]))


def _share_alike(sides: Sides, truth: Labels) -> list[float]:
    """For each class, the share of its pairs whose sides are one."""
    is_alike = sides[0] == sides[1]
    of_class = (truth.codes == code for code in range(len(truth.names)))
    return [float(is_alike[rows].mean()) for rows in of_class]


def _agrees(sides: Sides, truth: Labels) -> bool:
    shares = _share_alike(sides, truth)
    return len(shares) > 1 and max(shares) >= _LEAST_AGREEMENT and min(shares) <= 1 - _LEAST_AGREEMENT


def _linked(sides: Sides, truth: Labels, is_named: Bools) -> Sides:
    """Pictures that genuine pairs join are of one identity. Genuine is the class that leaves the other one apart."""
    from ...base.linked_sets import linked_sets

    if len(truth.names) != 2:
        return sides
    first, second = sides
    positive = names.starting_class(truth.names)
    for genuine in positive, 1 - positive:
        links = (truth.codes == genuine) & is_named
        sets = linked_sets(int(max(first.max(), second.max())) + 1, first[links], second[links])
        if _agrees((sets[first], sets[second]), truth):
            return sets[first], sets[second]
    return sides
