"""Which columns hold a model's predicted labels."""

from collections.abc import Collection, Sequence

from ...data import known_names as names
from ...data.label_spelling import spelling_key
from ..formats.nested import split_member
from .codings import index_of
from .profiles import Profile
from .relations import answers_of, are_twins, is_telling, never_agree

_MOST_COMPARED = 50
_RANKS = {"second": 2, "third": 3, "runner": 2}


def holds(profile: Profile, labels: Collection[str]) -> bool:
    """Whether most of its labels are among these."""
    known = set(map(spelling_key, labels))
    if known <= names.YES | names.NO:
        known |= {"0", "1", "true", "false"}
    shared = sum(spelling_key(index_of(label)) in known or spelling_key(label) in known for label in profile.labels)
    return 2 * shared > len(profile.labels) or (shared == len(known) > 1 and not profile.column.is_numeric)


def is_named_prediction(profile: Profile) -> bool:
    member = split_member(profile.name)
    if not profile.names_prediction or profile.is_measure or (member and member[1].isdecimal()):
        return False
    # `pred_score` may hold ratings, but `pred_edit_distance` of 0 and 1 is a model's name.
    is_rating = profile.names_score and profile.column.is_numeric and (profile.is_plain or len(profile.labels) > 2)
    return not is_rating and not profile.mentions(names.ABOUT_OUTPUT - {"threshold", "cutoff"})


def named_predictions(profiles: Sequence[Profile], labels: Collection[str]) -> tuple[list[Profile], list[Profile]]:
    """One for each model; and the others, which are second codings, runners-up or answers to something else."""
    named = [each for each in profiles if is_named_prediction(each)]
    # The best of a ranking comes first, and of two codings the one that is closer to the truth's.
    named.sort(key=lambda each: (_rank(each), not holds(each, labels), each.column.is_numeric, not each.is_plain))
    fitting = [each for each in named if holds(each, labels)]
    if not fitting and named:
        # They are in another coding, then, which has no more labels than the truth.
        first = min(named, key=lambda each: (len(each.labels) > len(labels), _rank(each), not each.is_plain))
        fitting = [each for each in named if each.labels == first.labels]
    if any(each.is_plain for each in fitting):
        fitting = [each for each in fitting if each.is_plain or each.names_model or _says_predicted(each)]
    kept: list[Profile] = []
    for each in fitting:
        if len(kept) > _MOST_COMPARED or not any(_repeats(each, other) for other in kept):
            kept.append(each)
    return kept, [each for each in named if each not in kept]


def _says_predicted(profile: Profile) -> bool:
    """Unlike `decision_flag` or `output_format`."""
    return len(profile.labels) > 1 and profile.mentions(names.PREDICTED - {"decision", "output", "outputs", "scored"})


def _rank(profile: Profile) -> int:
    ranks = (int(word[:9]) if word.isdecimal() else _RANKS.get(word, 0) for word in profile.words)
    return max([*ranks, 1])


def _repeats(later: Profile, first: Profile) -> bool:
    """Two models may well agree in every row, so that alone is not enough."""
    if _rank(later) > _rank(first) and (later.mentions({"top", "rank"}) or never_agree(first, later)):
        return True
    return (later.labels != first.labels or later.subject == first.subject) and are_twins(first, later)


def unnamed_predictions(
    profiles: Sequence[Profile],
    truth: Profile,
    labels: Collection[str],
    scores: Sequence[Sequence[Profile]],
    named: Sequence[Profile],
) -> list[Profile]:
    """With many classes their labels are enough. With two they may be a feature's, and need a name or a cut too."""
    class_count = len(truth.labels)

    def is_prediction(profile: Profile) -> bool:
        if profile.mentions(names.TRUTH) or profile.names_score:
            return False
        if not (holds(profile, labels) and profile.labels):
            return False
        is_answer = profile.mentions(names.ANSWER) and profile.subject <= names.ANSWER | names.MODEL
        if profile.names_model or (is_answer and not named):
            return True
        if not is_telling(profile) or are_twins(truth, profile):
            return False
        if any(answers_of(profile, members) for members in scores):
            return not named or not any(are_twins(profile, other) for other in named)
        if profile.column.is_numeric:
            # Small whole numbers are in many a feature, so they must be the classes exactly.
            return not (named or scores) and class_count > 2 and profile.labels == truth.labels
        return not named and class_count > 2

    found = [each for each in profiles if not each.is_measure and is_prediction(each)]
    return [each for at, each in enumerate(found) if not any(_repeats(each, other) for other in found[:at][:9])]
