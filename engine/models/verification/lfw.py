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
from ...base.formatting import Unit, sentences
from ...base.progress import silent
from ...base.translation import tr
from ...reading.files.paths import contents
from ...reading.formats.text_encoding import read_text
from ...reading.images.name_index import NameIndex
from .pairs import Pairs


def listed_pairs(path: Path, ids: Sequence[str]) -> tuple[Pairs, list[tuple[str, str]]]:
    """With the lines that are left out, and why."""
    text = read_text(path.name, contents(path), None, silent)[0].decode()
    split_lines = (re.findall(r"[^\s,;]+", line) for line in text.split("\n"))
    lines = [(number, words) for number, words in enumerate(split_lines, 1) if words]
    has_header = bool(lines) and len(lines[0][1]) < 3 and all(map(str.isdecimal, lines[0][1]))
    sizes = list(map(int, lines.pop(0)[1])) if has_header else []
    announced = 2 * math.prod(sizes)
    if sizes and len(lines) != announced:
        raise InputError(
            tr(
                "{file} announces {pairs}, but lists {listed:,}.",
                file=path.name,
                pairs=Unit.PAIR.counted(announced),
                listed=len(lines),
            )
        )
    index = NameIndex(ids)
    found = []
    left_out = []

    def place(line: int) -> str:
        return tr("{file}, line {line}", file=path.name, line=line)

    for row, (number, words) in enumerate(lines):
        sides = [words[:2], words[::2] if len(words) == 3 else words[2:]]
        if len(words) not in (3, 4) or not all(picture.isdecimal() for _, picture in sides):
            raise InputError(tr("{place}: a pair is written “name 1 2” or “name 1 other 2”.", place=place(number)))
        names = [f"{name}/{name}_{int(picture):04}" for name, picture in sides]
        positions = list(map(index.find, names))
        if min(positions) < 0:
            left_out.append((place(number), tr("no image {name}", name=names[positions.index(min(positions))])))
        else:
            found.append((*positions, row // (2 * sizes[-1]) if sizes else 0))
    if not found:
        cause = tr("{file} lists no pair of these images.", file=path.name)
        if left_out:
            where, reason = left_out[0]
            cause = sentences(cause, tr("{place}: {reason}.", place=where, reason=reason))
        raise InputError(cause)
    first, second, fold = np.array(found).T
    how = tr("the pairs in {file}", file=path.name)
    return Pairs(first, second, how, is_given=True, fold=fold if fold.any() else None), left_out
