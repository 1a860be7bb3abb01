"""Which columns are each a model's one score.

The best evidence wins: giving the predicted labels, then a plain name, then a name for an output, then having no rival.
"""

from collections.abc import Collection, Sequence

import numpy as np

from ...data import known_names as names
from .profiles import Profile
from .relations import answers_of, are_twins, is_telling, is_unrelated, rank_alike, rise_together

_MOST_BARE_MODELS = 12  # more are features that were scaled
_MOST_UNNAMED = 50  # measures that are tried as a score for their values alone


def is_named_score(profile: Profile, labels: Collection[str]) -> bool:
    """Whole numbers may be ratings, but not answers or the index beside a name."""
    if profile.is_measure:
        return profile.names_output or (profile.names_model and profile.is_share)
    return profile.names_score and (profile.is_plain or not profile.labels <= set(labels))


def lone_scores(
    numeric: Sequence[Profile], truth: Profile, labels: Collection[str], predictions: Sequence[Profile]
) -> list[Profile]:
    """Empty also where several fit and nothing says that they are models. A column may be listed twice."""
    named = [each for each in numeric if is_named_score(each, labels)]
    shares = [each for each in numeric if each.is_share and each not in named][:_MOST_UNNAMED]
    giving = [score for prediction in predictions for score in _giving(prediction, truth, named, shares)]
    plain = _plain(named, truth, predictions)
    if not giving and (_compete(plain) or _may_be_classes(named, truth)):
        return []
    of_models = [each for each in named if each.names_model or is_named_after_one_of(each, predictions)]
    if sure := [*(giving or plain), *of_models]:
        return sure + _named_alike(sure, named, truth) + _beside_bare_models(sure, shares, numeric)
    if (outputs := list(filter(_is_no_feature, named))) or predictions:
        return outputs
    if named:
        return named if len(named) in (1, len(numeric)) else []
    # Nobody calls a column `observed` unless there are predictions beside it.
    names_models = any(each.mentions_model for each in shares)
    is_expected = names_models or (truth.mentions(names.TRUTH) and len(shares) <= _MOST_BARE_MODELS)
    are_all_shares = all(each.is_share for each in numeric if each.is_measure)
    if is_expected and are_all_shares and len(truth.labels) <= 2:
        return shares
    return list(numeric) if len(numeric) == 1 and numeric[0].is_measure else []


def _giving(prediction: Profile, truth: Profile, named: Sequence[Profile], shares: Sequence[Profile]) -> list[Profile]:
    """Those of which the prediction is a cut. A share outweighs a feature that happens to be called `distance`."""
    by_name = [each for each in named if answers_of(prediction, [each])]
    if any(each.is_share for each in by_name) or not shares or not is_telling(prediction):
        return by_name
    # A model has a score wherever it has an answer, which a feature need not.
    is_answered = prediction.spot_check.every_label.codes >= 0
    complete = (each for each in shares if not np.isnan(each.numbers[is_answered]).any())
    by_values = [each for each in complete if answers_of(prediction, [each])]
    # If the truth is the same cut, it is more likely the feature from which the truth was made.
    return by_values if by_values and not are_twins(truth, prediction) else by_name


def _plain(named: Sequence[Profile], truth: Profile, predictions: Sequence[Profile]) -> list[Profile]:
    """Such as `score`, or `fraud_score` beside the truth `fraud`. Predicted labels have only one."""
    plain = [each for each in named if each.is_plain or each.subject <= truth.subject]
    if not predictions:
        return plain
    related = [each for each in plain if _may_be_confidence(each) or not _has_no_bearing(each, predictions)]
    return sorted(related, key=lambda each: (not each.is_share, each.mentions(names.DISTANCE)))[:1]


def _may_be_confidence(score: Profile) -> bool:
    is_percentage = score.is_within(50, 100) and not score.mentions(names.DISTANCE)
    return score.is_share or is_percentage or not score.is_measure


def _has_no_bearing(score: Profile, predictions: Sequence[Profile]) -> bool:
    return all(is_unrelated(prediction, score) for prediction in predictions)


def _compete(plain: Sequence[Profile]) -> bool:
    """Of `score` and `distance`, one may be a feature."""
    return any(each.is_plain and plain[0].is_plain and not rank_alike(plain[0], each) for each in plain[1:])


def _may_be_classes(named: Sequence[Profile], truth: Profile) -> bool:
    """`score_1` and `score_2` may be two classes as well as two models, unless they rise together."""
    are_numbered = len(named) == len(truth.labels) and all("".join(each.subject).isdecimal() for each in named)
    return are_numbered and not (len(named) == 2 and rise_together(*named))


def is_named_after_one_of(score: Profile, predictions: Sequence[Profile]) -> bool:
    return len(predictions) > 1 and any(score.subject >= each.subject for each in predictions if each.subject)


def _named_alike(sure: Sequence[Profile], named: Sequence[Profile], truth: Profile) -> list[Profile]:
    """As `ours_prob` is beside `svm_prob`, and `prob_calibrated` beside `prob`; but not `p_churn` beside `p_fraud`."""
    forms = {(each.form, each.is_share) for each in sure if each.subject - truth.subject}
    stems = [each.words for each in sure if each.is_share and each.mentions(names.PROBABILITY)]

    def extends_a_stem(score: Profile) -> bool:
        return score.is_share and any(score.words[: len(stem)] == stem for stem in stems)

    return [each for each in named if each.subject and ((each.form, each.is_share) in forms or extends_a_stem(each))]


def _beside_bare_models(
    sure: Sequence[Profile], shares: Sequence[Profile], numeric: Sequence[Profile]
) -> list[Profile]:
    """Beside `RF` and `GAM`, other shares are models too, unless the table has features."""
    has_bare_model = any(each.names_model and not each.names_output for each in sure)
    return list(shares) if has_bare_model and {*sure, *shares} >= set(numeric) else []


def _is_no_feature(score: Profile) -> bool:
    is_probability = score.is_share and score.mentions(names.PREDICTED | names.PROBABILITY | {"p"})
    return is_probability or score.mentions(names.LOGIT | names.CONFIDENCE)
