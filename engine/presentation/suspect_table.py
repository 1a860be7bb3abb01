"""The likely mislabelled rows as text and as pictures."""

import numpy as np

from ..base.formatting import fraction, quoted, sentences
from ..base.translation import tr, trn
from ..results.suspects import MOST_SUSPECTS, Suspects
from .text_tables import TextTable
from .tiles import Tiles, suggestion_caption


class SuspectTextTable(TextTable, Tiles):
    def __init__(self, suspects: Suspects) -> None:
        Tiles.__init__(self, suspects.dataset, np.arange(len(suspects)))
        TextTable.__init__(self, [tr("Sample"), tr("Label"), tr("Suggested"), tr("Doubt")], len(suspects))
        self._suspects = suspects

    def is_figure(self, column: int) -> bool:
        return column == 3

    def suggestion(self, item: int) -> str:
        return self.dataset.classes[int(self._suspects.suggested[item])]

    def text(self, row: int, column: int) -> str:
        if column == 0:
            return self.name(row)
        if column == 1:
            return self.actual(row)
        if column == 2:
            return self.suggestion(row)
        return fraction(min(float(self._suspects.scores[row]), 0.999))  # no score is proof

    def caption(self, item: int) -> str:
        return suggestion_caption(self.actual(item), self.suggestion(item))

    def describe(self, item: int) -> list[str]:
        return [
            tr("{title}: {value}", title=title, value=self.text(item, column))
            for column, title in enumerate(self.titles)
        ]


def suspect_count(suspects: Suspects) -> str:
    """It says how many rows were judged, so that "none" is never said of rows that were not."""
    if not suspects.evidence:
        return tr("Labels cannot be checked without a score for each class.")
    rows = suspects.dataset.source.row_unit.counted(suspects.searched)
    if not any(each.wrong_labels for each in suspects.evidence):
        return tr("On {rows}, the scores are too near chance to check the labels by.", rows=rows)
    if len(suspects) == MOST_SUSPECTS:
        return tr("These are the {count:,} most doubtful labels of {rows}.", count=len(suspects), rows=rows)
    return trn(
        "Among {rows} with scores, {count:,} label is in doubt.",
        "Among {rows} with scores, {count:,} labels are in doubt.",
        len(suspects),
        rows=rows,
    )


def suspect_heading(suspects: Suspects, model: str) -> str:
    advice = tr("Look before you change one: the model may be what is wrong.")
    return sentences(
        tr("Likely mislabelled, according to {model}.", model=quoted(model)), suspect_count(suspects), advice
    )
