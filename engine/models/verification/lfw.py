"""The list of pairs that comes with Labeled Faces in the Wild.

Its first line has the number of folds, if there are several, and the pairs of each kind in a fold. Then `name 1 4` is
two pictures of one person, and `name 1 other 2` one of each; picture 1 is the file name_0001.
"""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...base.errors import InputError
from ...base.progress import silent
from ...reading.files.paths import contents
from ...reading.formats.text_encoding import read_text
from ...reading.images.labelled import NameIndex
from .pairs import Pairs


def listed_pairs(path: Path, ids: Sequence[str]) -> tuple[Pairs, list[tuple[str, str]]]:
    """With the lines that are left out, and why."""
    text = read_text(path.name, contents(path), None, silent)[0].decode()
    split_lines = (re.findall(r"[^\s,;]+", line) for line in text.split("\n"))
    lines = [(number, words) for number, words in enumerate(split_lines, 1) if words]
    has_header = bool(lines) and len(lines[0][1]) < 3 and all(map(str.isdecimal, lines[0][1]))
    sizes = list(map(int, lines.pop(0)[1])) if has_header else []
    if sizes and len(lines) != (expected := 2 * math.prod(sizes)):
        raise InputError(f"{path.name} announces {expected:,} pairs, but lists {len(lines):,}.")
    index, found, left_out = NameIndex(ids), [], []
    for row, (number, words) in enumerate(lines):
        sides = [words[:2], words[::2] if len(words) == 3 else words[2:]]
        if len(words) not in (3, 4) or not all(picture.isdecimal() for _, picture in sides):
            raise InputError(f"{path.name}, line {number}: a pair is written “name 1 2” or “name 1 other 2”.")
        names = [f"{name}/{name}_{int(picture):04}" for name, picture in sides]
        places = list(map(index.find, names))
        if min(places) < 0:
            left_out.append((f"{path.name}, line {number}", f"no image {names[places.index(min(places))]}"))
        else:
            found.append((*places, row // (2 * sizes[-1]) if sizes else 0))
    if not found:
        example = "".join(f" {where}: {why}." for where, why in left_out[:1])
        raise InputError(f"{path.name} lists no pair of these images.{example}")
    first, second, fold = np.array(found).T
    return Pairs(first, second, f"the pairs in {path.name}", True, fold if fold.any() else None), left_out
