"""The operating point in plain words.

Each clause is whole, with its own subject and verb, since other languages put the class inside the share.
"""

from enum import Enum, auto
from typing import NamedTuple

from ..base.formatting import exact_percent, quoted, sentences
from ..base.translation import tr, trn
from ..results.operating_point import OperatingPoint, condition
from ..results.outcome import Outcome
from ..thresholds.rules import Rule


class _Form(Enum):
    ALL = auto()
    NONE = auto()
    COUNT = auto()  # the rows themselves
    RATIO = auto()  # in 100, or 1 in a round number
    ROUNDED_RATIO = auto()


class _Share(NamedTuple):
    form: _Form
    part: int
    whole: int


def sentence(outcome: Outcome) -> str:
    """Such as: Accept when distance < 0.83: 1 in 1,000 “impostor” gets in, and 7 in 100 “genuine” are turned away."""
    return sentences(_at_point(outcome), _guarantee(outcome.point))


def _guarantee(point: OperatingPoint) -> str:
    """No file can show that its negatives are independent, so the promise names that condition."""
    if point.guaranteed_with is None or not isinstance(point.rule, Rule):
        return ""
    return tr(
        "An FPR of at most {limit} on new rows like these is guaranteed with {confidence} confidence, "
        "if the negatives are independent of each other.",
        limit=point.rule.value_texts[0],
        confidence=exact_percent(point.guaranteed_with),
    )


def _at_point(outcome: Outcome) -> str:
    ranking = outcome.evaluation.ranking
    threshold = outcome.point.threshold
    errors = _errors(outcome)
    if ranking is None or threshold is None:
        return tr("As the file predicts: {errors}.", errors=errors)
    if threshold.is_finite():
        return tr("Accept when {condition}: {errors}.", condition=condition(ranking.score, threshold), errors=errors)
    if threshold == ranking.score.axis.accept_nothing:
        return tr("Accept nothing: {errors}.", errors=errors)
    return tr("Accept everything: {errors}.", errors=errors)


def _errors(outcome: Outcome) -> str:
    evaluation = outcome.evaluation
    counts = outcome.counts
    turned_away = _turned_away(_share(counts.fn, counts.positives), quoted(evaluation.positive_name))
    if not counts.negatives:
        return turned_away
    accepted = _share(counts.fp, counts.negatives)
    get_in = _get_in(accepted, quoted(evaluation.negative_name)) if evaluation.is_binary else _others_get_in(accepted)
    if not counts.positives:
        return get_in
    return tr("{some_get_in}, and {some_are_turned_away}", some_get_in=get_in, some_are_turned_away=turned_away)


def _share(count: int, total: int) -> _Share:
    if count in (0, total):
        return _Share(_Form.ALL if count else _Form.NONE, count, total)
    if total <= 100 or 200 * count >= 199 * total:  # which would round to 100 in 100
        return _Share(_Form.COUNT, count, total)
    if 100 * count >= 5 * total or 100 * count % total == 0:
        part, whole = round(100 * count / total), 100
    else:
        part, whole = 1, int(float(f"{total / count:.2g}"))
    is_exact = part * total == count * whole
    return _Share(_Form.RATIO if is_exact else _Form.ROUNDED_RATIO, part, whole)


def _get_in(share: _Share, name: str) -> str:
    form, part, whole = share
    values = {"whole": whole, "name": name}
    match form:
        case _Form.ALL:
            return trn("all {count:,} {name} get in", "all {count:,} {name} get in", whole, name=name)
        case _Form.NONE:
            return trn("none in {count:,} {name} gets in", "none in {count:,} {name} gets in", whole, name=name)
        case _Form.COUNT:
            return trn("{count:,} of {whole:,} {name} gets in", "{count:,} of {whole:,} {name} get in", part, **values)
        case _Form.RATIO:
            return trn("{count:,} in {whole:,} {name} gets in", "{count:,} in {whole:,} {name} get in", part, **values)
        case _Form.ROUNDED_RATIO:
            return trn(
                "about {count:,} in {whole:,} {name} gets in",
                "about {count:,} in {whole:,} {name} get in",
                part,
                **values,
            )


def _others_get_in(share: _Share) -> str:
    form, part, whole = share
    match form:
        case _Form.ALL:
            return trn("all {count:,} others get in", "all {count:,} others get in", whole)
        case _Form.NONE:
            return trn("none in {count:,} others gets in", "none in {count:,} others gets in", whole)
        case _Form.COUNT:
            return trn(
                "{count:,} of {whole:,} others gets in", "{count:,} of {whole:,} others get in", part, whole=whole
            )
        case _Form.RATIO:
            return trn(
                "{count:,} in {whole:,} others gets in", "{count:,} in {whole:,} others get in", part, whole=whole
            )
        case _Form.ROUNDED_RATIO:
            return trn(
                "about {count:,} in {whole:,} others gets in",
                "about {count:,} in {whole:,} others get in",
                part,
                whole=whole,
            )


def _turned_away(share: _Share, name: str) -> str:
    form, part, whole = share
    values = {"whole": whole, "name": name}
    match form:
        case _Form.ALL:
            return trn("all {count:,} {name} are turned away", "all {count:,} {name} are turned away", whole, name=name)
        case _Form.NONE:
            return trn(
                "none in {count:,} {name} is turned away", "none in {count:,} {name} is turned away", whole, name=name
            )
        case _Form.COUNT:
            return trn(
                "{count:,} of {whole:,} {name} is turned away",
                "{count:,} of {whole:,} {name} are turned away",
                part,
                **values,
            )
        case _Form.RATIO:
            return trn(
                "{count:,} in {whole:,} {name} is turned away",
                "{count:,} in {whole:,} {name} are turned away",
                part,
                **values,
            )
        case _Form.ROUNDED_RATIO:
            return trn(
                "about {count:,} in {whole:,} {name} is turned away",
                "about {count:,} in {whole:,} {name} are turned away",
                part,
                **values,
            )
