"""Whole readings of a table, each a truth with its models, weighed by their names and by how the columns relate."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...base.settings import Roles
from ...data import known_names as names
from .model_columns import ModelColumns, Outputs
from .prediction_columns import holds, is_named_prediction
from .profiles import Profile
from .relations import answers_of, are_twins, is_telling

# What speaks for a column as the truth, and against it.
_CLEAR_NAME = 100  # y_true; never overruled
_SAYS_TRUE = 7  # actual_churn
_USUAL_NAME = 6  # label, target
_IS_PREDICTED = 6  # fraud, beside prob_fraud
_WORDS_RETURN = 4  # as predictions, or as the names of score columns
_IS_SCORED = 3  # fraud, beside fraud_score
_ENDS_IN_LABEL = 3  # sepsis_label
_SAYS_LABEL = 2  # is_fraud, but also is_male
_DOES_NOT_FIT = -3
_IS_AN_ANSWER = -6  # a cut of a score, or the top of a score matrix
# By this much the best must lead, and by one more over a column of the same values.
_LEAD = 2

_MOST_PROPOSED = 8
_MOST_NUMBERED_CLASSES = 20  # beside one fractional estimate; more are measurements
_ANSWERING = names.PREDICTED | names.PROBABILITY | {"p"}


@dataclass(frozen=True, eq=False)
class Reading:
    truth: Profile
    models: Sequence[ModelColumns]  # not looked for where the truth has no rival
    weight: int
    has_evidence: bool  # something speaks for it, or it leaves no numbers unexplained
    is_answer: bool = False  # its truth is what a model answered
    fits: bool = True  # its models have as many classes as its truth

    @property
    def is_well_named(self) -> bool:
        return self.weight >= _USUAL_NAME

    def rivals(self, best: Reading) -> bool:
        return best.weight - self.weight < _LEAD + (self.truth.labels == best.truth.labels)


def weighed_readings(profiles: Mapping[str, Profile], given: Roles) -> list[Reading]:
    """Best first. `profiles` are of the columns that have no role yet, and of the outputs that were `given`."""
    named_outputs = [each for each in profiles.values() if each.names_output]
    weights = {
        each: _name_weight(each, named_outputs)
        for each in profiles.values()
        if each.name not in (*given.scores, *given.predicted) and not (each.names_output or each.names_model)
        if not each.is_measure and (each.repeats or each.mentions(names.TRUTH | names.LABEL))
    }
    candidates = [each for each in weights if weights[each] == _CLEAR_NAME] or list(weights)
    candidates = [each for each in candidates if not is_estimated(each, named_outputs)] or candidates
    candidates.reverse()  # in a table of features the truth tends to come last
    candidates = sorted(candidates, key=lambda each: -weights[each])[:_MOST_PROPOSED]
    if len(candidates) == 1 and weights[candidates[0]] >= _USUAL_NAME:
        return [Reading(candidates[0], (), weights[candidates[0]], has_evidence=True)]
    readings = [_proposed(truth, weights[truth], profiles, given) for truth in candidates]
    return _each_truth_once(sorted(readings, key=lambda reading: -reading.weight))


def _name_weight(profile: Profile, outputs: Sequence[Profile]) -> int:
    weight = 0
    if _numbers_observations(profile):
        return weight
    if profile.mentions(names.TRUTH):
        if profile.is_plain:
            return _CLEAR_NAME
        weight = _SAYS_TRUE
    elif profile.subject - names.ANSWER == {"correct"}:
        weight = _SAYS_TRUE
    elif profile.mentions(names.LABEL):
        is_a_label = profile.words[-1] in ("label", "labels", "target", "outcome")
        weight = _USUAL_NAME if profile.is_plain else _ENDS_IN_LABEL if is_a_label else _SAYS_LABEL
    after_it = [each for each in outputs if _is_named_after(each, profile)]
    if any(each.mentions(_ANSWERING) for each in after_it):
        return weight + _IS_PREDICTED
    return weight + _IS_SCORED * bool(after_it)


def _numbers_observations(profile: Profile) -> bool:
    """As `obs_id` and `match_no` do, and a bare `Obs` that never repeats."""
    if set(profile.words) & (names.TRUTH | names.LABEL) not in ({"obs"}, {"reference"}, {"match"}):
        return False
    is_numbered = profile.mentions({"id", "no", "nr", "num", "number", "idx", "index"})
    return is_numbered or len(profile.column.distinct()) == len(profile.column.cells) > 2


def _is_named_after(output: Profile, profile: Profile) -> bool:
    own, theirs = (each.subject - names.COUNTER for each in (profile, output))
    if all(word.isdecimal() for word in own & theirs):
        return False
    return own <= theirs or theirs <= own


def estimates_of(measured: Profile, others: Iterable[Profile]) -> list[Profile]:
    """Such as `predicted_price` beside `price`, or `y_pred` beside a fractional `y_true`."""
    if not (measured.subject or measured.mentions(names.TRUTH)):
        return []
    named_after = (each for each in others if each.subject == measured.subject and each.mentions(names.PREDICTED))
    return [each for each in named_after if each.is_measure and not each.names_score]


def is_estimated(truth: Profile, outputs: Collection[Profile]) -> bool:
    """Whether it holds measurements, such as prices or years, with a regression's estimate beside it."""
    if not truth.column.is_numeric or not (truth.is_measure or len(truth.labels) > 2):
        return False
    measures = [each for each in outputs if each.is_measure and each.subject == truth.subject]
    estimates = [each for each in measures if not each.names_score and not each.is_within(-0.1, 1.1)]
    return bool(estimates) or (len(measures) == 1 and len(truth.labels) > _MOST_NUMBERED_CLASSES)


def outputs_for(truth: Profile, profiles: Mapping[str, Profile], given: Roles) -> dict[str, Profile]:
    """Without the truth, and without what is named after another column: that belongs to another task."""
    others = [each for each in profiles.values() if each.subject and not each.names_output and not each.names_model]
    outputs = [each for each in profiles.values() if each.names_output]
    predicted = {each.subject for each in outputs if is_named_prediction(each)}
    targets = (each for each in others if each.mentions(names.TRUTH) or (each.subject in predicted and each.repeats))
    tasks = {each.subject for each in targets} - {truth.subject}
    measured = (each for each in profiles.values() if each.is_measure and not each.names_output)
    estimates = [estimate for each in measured for estimate in estimates_of(each, outputs)]
    chosen = {*given.scores, *given.predicted}
    return {
        name: each
        for name, each in profiles.items()
        if name in chosen or (each is not truth and each.subject not in tasks and each not in estimates)
    }


def is_own_answer(truth: Profile, outputs: Outputs, models: Sequence[ModelColumns]) -> bool:
    """Whether a truth under a doubtful name is, in every row, what some model's scores answer."""
    if truth.mentions(names.TRUTH):
        return False
    scored = (outputs.members(model.scores) for model in models if model.scores)
    return any(answers_of(truth, members, in_every_row=True) and is_telling(truth) for members in scored)


def _proposed(truth: Profile, weight: int, profiles: Mapping[str, Profile], given: Roles) -> Reading:
    outputs = Outputs(outputs_for(truth, profiles, given), truth, truth.labels, truth.labels, given)
    models = outputs.models()
    predictions = [model.predicted for model in models if model.predicted]
    scores = [model.scores for model in models if model.scores]
    named_classes = [set(each.owners.values()) for each in scores]
    is_predicted = any(holds(each, truth.labels) for each in predictions)
    is_worded = not truth.column.is_numeric and not names.conventional_pair(truth.labels)
    # Two bare columns of the same words, such as home and away, are no evidence for each other.
    marked = (model.predicted for model in models if model.predicted and outputs.is_marked(model))
    if is_worded and (
        any(holds(each, truth.labels) for each in marked)
        or any(_are_scored(truth.labels, each) for each in named_classes)
    ):
        weight += _WORDS_RETURN
    has_evidence = weight > 0

    if predictions and any(map(is_named_prediction, predictions)):
        fits = is_predicted or any(len(each.labels) == len(truth.labels) for each in predictions)
    else:
        fits = not scores or any(max(len(each.owners), 2) >= len(truth.labels) for each in scores)
    if not fits and weight < _USUAL_NAME:
        weight += _DOES_NOT_FIT
    is_answer = is_own_answer(truth, outputs, models)
    if is_answer:
        # That scores are named after it is then no evidence.
        weight = min(weight, _name_weight(truth, ())) + _IS_AN_ANSWER

    used = {name for model in models for name in model.headers}
    unexplained = [each for name, each in outputs.profiles.items() if name not in used and each.column.is_numeric]
    explains_all = fits and bool(models) and all(each.names_output or each.mentions({"id"}) for each in unexplained)
    return Reading(truth, models, weight, has_evidence or explains_all, is_answer, fits)


def _are_scored(labels: set[str], scored: set[str | None]) -> bool:
    """Of two classes, one column is enough."""
    return labels <= scored or (len(labels) == 2 and not labels.isdisjoint(scored))


def _each_truth_once(readings: Sequence[Reading]) -> list[Reading]:
    """Of rivals that are one column in two codings, the one in words stands for both."""
    kept: list[Reading] = []
    for reading in readings:
        twin = next((at for at, other in enumerate(kept) if _are_codings(other, reading)), None)
        if twin is None:
            kept.append(reading)
        elif reading.rivals(kept[twin]) and kept[twin].truth.column.is_numeric and not reading.truth.column.is_numeric:
            kept[twin] = replace(reading, weight=kept[twin].weight, has_evidence=kept[twin].has_evidence)
    return kept


def _are_codings(first: Reading, second: Reading) -> bool:
    """Two columns of 0 and 1 that are each other's opposite are two truths."""
    one, two = first.truth, second.truth
    if one.labels == two.labels:
        return is_telling(one) and one.column.cells.equals(two.column.cells)
    return are_twins(one, two) and (one.column.is_numeric != two.column.is_numeric or is_telling(one))
