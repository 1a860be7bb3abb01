"""Inputs that the tests make for themselves."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import xlsxwriter
from PIL import Image
from rocfold.engine import Settings, analyse


def table(name="p.csv", /, **columns):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return Path(name)


def text_file(content, name="p.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def tied_scores(seed, most_rows=60):
    """Labels of both kinds, and scores rounded so that many tie."""
    random = np.random.default_rng(seed)
    labels = random.random(random.integers(2, most_rows)) < random.uniform(0.1, 0.9)
    labels[:2] = True, False
    return labels, (random.normal(labels * random.normal()) * 10.0 ** random.integers(-1, 3)).round(seed % 3)


def two_classes(rows=400, seed=0):
    random = np.random.default_rng(seed)
    labels = (random.random(rows) < 0.4).astype(int)
    return labels, (1 / (1 + np.exp(0.7 - random.normal(1.4 * labels)))).round(3)


def many_classes(classes, rows, seed=0):
    random = np.random.default_rng(seed)
    labels = random.permutation(np.arange(rows) % classes)
    odds = np.exp(random.normal(size=(rows, classes)) + 2 * np.eye(classes)[labels])
    return labels, odds / odds.sum(axis=1, keepdims=True)


def class_table(classes, rows):
    labels, scores = many_classes(classes, rows)
    return table(label=labels, **{f"p_{index}": column for index, column in enumerate(scores.T)})


def picture(seed, tint=None):
    """Smooth blotches unlike those of any other seed, optionally brighter in one channel."""
    blotches = np.random.default_rng(seed).integers(20, 150, (9, 12, 3))
    if tint is not None:
        blotches[..., tint] += 80
    return Image.fromarray(blotches.astype(np.uint8)).resize((160, 120), Image.Resampling.BICUBIC)


def image_folder(sizes, root="f", *, learnable=True):
    """`sizes` maps a sub-folder to its number of pictures. The last part of its name sets the tint."""
    tints = {}
    for index, (folder, size) in enumerate(sizes.items()):
        tint = tints.setdefault(Path(folder).name, len(tints) % 3) if learnable else None
        Path(root, folder).mkdir(parents=True)
        for number in range(size):
            picture(1000 * index + number, tint).save(Path(root, folder, f"{number:02}.png"), compress_level=1)
    return Path(root)


def codes(result):
    return [notice["code"] for notice in result["notices"]]


def figures(result, model=0):
    """What two readings of the same predictions must agree on."""
    first = result["models"][model]
    return result["rows"], result["classes"], first["confusion"], first["per_class"]


def damaged(content, random, pieces):
    """With a few stretches replaced by `pieces`, and sometimes cut off."""
    changed = bytearray(content)
    for _ in range(random.integers(1, 5)):
        at = random.integers(len(changed) + 1)
        changed[at : at + random.integers(0, 5)] = pieces[random.integers(len(pieces))]
    return bytes(changed[: random.integers(len(changed) + 1) if random.random() < 0.2 else None])


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def workbook(sheets, corner=(0, 0), hidden=()):
    def write(stream):
        with xlsxwriter.Workbook(stream) as book:
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title)
                for number, row in enumerate(rows):
                    sheet.write_row(corner[0] + number, corner[1], row)
                if title in hidden:
                    sheet.hide()

    return written(write)


def assert_confirming_changes_nothing(paths, **options):
    """OK in the window's dialog gives each column its present role, and ignores the others."""
    first = analyse(paths, Settings(**options))
    roles = first.dataset.source.roles
    others = [name for name in first.dataset.source.table.columns if roles.by_column().get(name) in (None, "ignored")]
    second = analyse(paths, Settings(**options | {"roles": replace(roles, ignored=tuple(others))}))
    before, after = [
        (
            each.dataset.classes,
            each.outcome.confusion().dense().tolist(),
            each.outcome.evaluation.areas.pooled.tobytes(),
        )
        for each in (first, second)
    ]
    assert before == after
