"""Each row's fold, for the user's own training code."""

import csv
import io
from collections.abc import Iterable
from itertools import compress

import numpy as np

from ...engine import Folding
from .spreadsheet_text import as_text


def folds_csv(folding: Folding) -> bytes:
    """Rows that no fold tests are `train`, or `val` if they are not trained on either. Those aside are absent."""
    dataset = folding.dataset
    split = folding.split
    groups = folding.groups
    fold_codes = split.fold if split.validation is None else np.where(split.validation, len(split) + 1, split.fold)
    fold_names = [*map(as_text, split.names), "train" if len(split) == 1 else "", "val"]
    labels = [as_text(name) for name in dataset.classes]
    group_codes = [-1] * len(dataset) if groups is None else groups.codes.tolist()
    group_names = {code: as_text(groups.name_of(code)) if groups else "" for code in set(group_codes)}

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["id", "label", "group", "fold"])
    # Ids stay exactly as they are, because they are what the user joins on.
    rows: Iterable[tuple[str, int, int, int]]
    rows = zip(dataset.ids(), dataset.truth.tolist(), group_codes, fold_codes.tolist(), strict=True)
    if split.aside is not None:
        rows = compress(rows, (~split.aside).tolist())
    writer.writerows((name, labels[label], group_names[group], fold_names[fold]) for name, label, group, fold in rows)
    return text.getvalue().encode(errors="surrogateescape")
