"""A blank among a model's labels is a wrong answer. Leaving it out would reward skipping the hard rows."""

from dataclasses import replace

import numpy as np

from ...base import notices
from ...base.arrays import Bools, Ints, code_type
from ...base.notices import Fix
from ...base.setting_fields import LEAVE_OUT, WRONG
from ...base.settings import Changes
from ...base.translation import Phrase
from .model_rows import ModelRows
from .score_meaning import build_model

_NO_ANSWER = "no answer"  # not for users: a class's name, which JSON and exports hold
_LEAVE_THEM_OUT = Fix(Phrase("Leave them out"), Changes(blank_labels=LEAVE_OUT))
_COUNT_THEM = Fix(Phrase("Count them as wrong"), Changes(blank_labels=WRONG))


def with_blanks_judged(rows: ModelRows, wanted: str | None) -> ModelRows:
    """Marks the blanks that stay. `wanted` is `Settings.blank_labels`."""
    if rows.predicted is None or rows.predicted.codes.min() >= 0:
        return rows
    is_blank = rows.predicted.codes < 0
    asked = _asked(rows, is_blank)
    unanswered = asked & is_blank
    if not unanswered.any() or is_blank.all():
        return rows
    model = rows.name or rows.choice.predicted_column or ""
    is_mostly_blank = bool(2 * unanswered.sum() > asked.sum())
    if wanted == LEAVE_OUT or (wanted is None and is_mostly_blank):
        notice = notices.blanks_left_out(model, int(unanswered.sum()), int(asked.sum()))
        return replace(rows, notices=(notice.offering(_COUNT_THEM),))

    classes = sorted({*rows.truth.names, *rows.predicted.names})
    has_confidence = _has_confidence(rows, classes)
    if has_confidence:
        # With no confidence, it must not rank as a milder error than any that the model did make.
        ((name, values),) = rows.values.items()
        rows = replace(rows, values={name: np.where(unanswered & np.isnan(values), np.nanmax(values), values)})
    for values in rows.values.values():
        unanswered &= ~np.isnan(values)
    threshold_decides = bool(rows.values) and not has_confidence and len(classes) <= 2
    rows = replace(rows, unanswered=unanswered, threshold_decides=threshold_decides)
    if threshold_decides or not unanswered.any():
        return rows
    notice = notices.blanks_are_wrong(model, int(unanswered.sum()), int(asked.sum()))
    return replace(rows, notices=(notice.offering(_LEAVE_THEM_OUT),))


def _asked(rows: ModelRows, is_blank: Bools) -> Bools:
    """The rows that have a truth, less any part on which the model was never run."""
    asked: Bools = rows.truth.codes >= 0
    if rows.part is not None:
        asked &= (rows.part >= 0) & np.isin(rows.part, np.unique(rows.part[~is_blank]))
    return asked


def _has_confidence(rows: ModelRows, classes: list[str]) -> bool:
    """Whether the one score is the predicted class's confidence, which is blank wherever the label is."""
    if len(rows.values) != 1 or rows.predicted is None:
        return False
    (columns,) = rows.choice.scores
    is_answered = rows.covered_by(columns)
    if any(columns.owners.values()) or not is_answered.any():
        return False
    values = {name: column[is_answered] for name, column in rows.values.items()}
    _, found = build_model(columns, values, classes, rows.predicted.codes_in(classes)[is_answered], None)
    return any(notice.code == notices.confidence.code for notice in found)


def as_wrong_answers(predicted: Ints, truth: Ints, class_count: int) -> Ints:
    """Each blank becomes the other of two classes, or else the one that `with_no_answer` adds."""
    if predicted.min() >= 0:
        return predicted
    wrong = 1 - truth if class_count == 2 else class_count
    return np.where(predicted < 0, wrong, predicted.astype(code_type(class_count)))


def with_no_answer(classes: tuple[str, ...]) -> tuple[str, ...]:
    """Where that is a true class too, a blank is still not right."""
    return (*classes, f"({_NO_ANSWER})" if _NO_ANSWER in classes else _NO_ANSWER)
