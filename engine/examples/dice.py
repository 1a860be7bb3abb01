"""Simulated photographs of dice: three classes of 70, each die placed, turned and lit at random."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from ..base.progress import Progress
from ..base.translation import tr

_PIPS = {
    "3 pips": [(-1, -1), (0, 0), (1, 1)],
    "4 pips": [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    "5 pips": [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
}
_PER_CLASS = 70
_SIDE = 96
_DRAWN_SIDE = 192  # drawn larger, so that shrinking smooths the edges


def write(path: Path, progress: Progress) -> None:
    random = np.random.default_rng(3)
    task = tr("Drawing dice")
    for index, (name, pips) in enumerate(_PIPS.items()):
        (path / name).mkdir(parents=True, exist_ok=True)
        for number in range(_PER_CLASS):
            progress(task, (index + number / _PER_CLASS) / len(_PIPS))
            _photograph(pips, random).save(path / name / f"{number + 1:02}.jpg", quality=90)


def _photograph(pips: list[tuple[int, int]], random: np.random.Generator) -> Image.Image:
    middle = _DRAWN_SIDE / 2
    half = random.uniform(0.17, 0.33) * _DRAWN_SIDE
    die = Image.new("RGBA", (_DRAWN_SIDE, _DRAWN_SIDE))
    pen = ImageDraw.Draw(die)
    ivory = tuple((random.integers(205, 245) + random.integers(-10, 10, 3)).tolist())
    pen.rounded_rectangle([middle - half, middle - half, middle + half, middle + half], half / 4, ivory)
    for x, y in pips:
        worn = int(random.choice([30, 170], p=[0.93, 0.07]))  # faded pips make some dice hard to read
        pen.circle((middle + 0.54 * half * x, middle + 0.54 * half * y), 0.19 * half, (worn, worn, worn))
    shift: Any = (random.uniform(-0.07, 0.07, 2) * _DRAWN_SIDE).tolist()  # Pillow declares ints, but takes floats
    die = die.rotate(random.uniform(0, 180), Image.Resampling.BILINEAR, translate=shift)

    felt = (np.array([40, 105, 70]) + random.normal(0, 14, (4, 4, 3))).clip(0, 255).astype(np.uint8)
    table = Image.fromarray(felt).resize(die.size, Image.Resampling.BICUBIC)
    table.paste(die, mask=die)
    grainy = np.asarray(table.reduce(_DRAWN_SIDE // _SIDE)) + random.normal(0, 5, (_SIDE, _SIDE, 3))
    return Image.fromarray(grainy.clip(0, 255).astype(np.uint8))
