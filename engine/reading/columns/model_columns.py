"""Given the truth, which columns are whose output: each model's predicted labels, its scores, or both."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ...base.settings import Roles
from ...data import known_names as names
from .lone_scores import is_named_after_one_of, is_named_score, lone_scores
from .prediction_columns import holds, is_named_prediction, named_predictions, unnamed_predictions
from .profiles import Profile
from .relations import answers_of, has_same_top, rank_alike
from .score_columns import ScoreColumns, class_sets


@dataclass(frozen=True)
class ModelColumns:
    predicted: Profile | None
    scores: ScoreColumns | None

    @property
    def headers(self) -> list[str]:
        return [*([self.predicted.name] if self.predicted else ()), *(self.scores.owners if self.scores else ())]


@dataclass(frozen=True, eq=False)
class Outputs:
    """The columns that may be outputs, and what they are judged by."""

    profiles: Mapping[str, Profile]
    truth: Profile
    classes: Collection[str]  # under the names that score columns use
    labels: Collection[str]  # the classes in any of the file's codings
    given: Roles

    def models(self) -> list[ModelColumns]:
        """In the user's order, else the file's. What the user has named is all there is of its kind."""
        given = self.given
        free = [each for each in self.profiles.values() if each.name not in given.scores]
        named, runners_up = named_predictions(free, self.labels)
        predictions = [self.profiles[name] for name in given.predicted] or named
        if given.scores:
            sets = self._chosen_sets(predictions)
        else:
            others = {each.subject for each in (*named, *runners_up)} - {each.subject for each in predictions}
            rest = [each for each in free if each not in (*named, *predictions, *runners_up)]
            rest = [each for each in rest if each.subject not in others or each.is_plain]
            sets = self._found_sets(rest, predictions or unnamed_predictions(rest, self.truth, self.labels, (), ()))
        if not given.predicted:
            used = {name for each in sets for name in each.owners}
            rest = [each for each in free if each.name not in used and each not in (*named, *runners_up)]
            predictions += unnamed_predictions(rest, self.truth, self.labels, list(map(self.members, sets)), named)
        models = self._paired(predictions, sets)
        if given.scores and not given.predicted:
            models = [model for model in models if model.scores]
        if given.predicted and not given.scores:
            models = [model for model in models if model.predicted]
        if not given.scores and predictions and len(self.classes) > 2:
            # One score cannot stand beside models that choose among all the classes.
            models = [model for model in models if model.predicted or len(model.headers) > 1]
        as_given = () if given.scores and given.predicted else (*given.scores, *given.predicted)
        place = {name: at for at, name in enumerate(dict.fromkeys([*as_given, *self.profiles]))}
        return sorted(models, key=lambda model: (self._is_unmarked(model), min(place[name] for name in model.headers)))

    def _is_unmarked(self, model: ModelColumns) -> bool:
        """Whether only its company makes it a model. It may be a feature after all, so it does not lead."""
        return not (self.given.scores or self.given.predicted or self.is_marked(model))

    def is_marked(self, model: ModelColumns) -> bool:
        """By a name, or by a relation between its columns."""
        first = self.profiles[model.headers[0]]
        return len(model.headers) > 1 or first.names_output or first.names_model or first.mentions(names.ANSWER)

    def in_another_coding(self, models: Sequence[ModelColumns]) -> list[Profile]:
        """The labels of further models, which were passed over since they are not the classes."""
        used = [model.predicted.subject for model in models if model.predicted]
        others = (each for each in self.profiles.values() if each.names_model and each.subject not in used)
        named = (each for each in others if is_named_prediction(each) and len(each.labels) == len(self.classes))
        return [each for each in named if not holds(each, self.labels)]

    def members(self, scores: ScoreColumns) -> list[Profile]:
        return [self.profiles[name] for name in scores.owners]

    def _chosen_sets(self, predictions: Sequence[Profile]) -> list[ScoreColumns]:
        chosen = [self.profiles[name] for name in self.given.scores]
        sets = class_sets(chosen, self.classes, predictions, chosen=True)
        used = {name for each in sets for name in each.owners}
        return sets + [self._alone(each) for each in chosen if each.name not in used]

    def _found_sets(self, rest: Sequence[Profile], predictions: Sequence[Profile]) -> list[ScoreColumns]:
        # With nothing else to go by, a plain score stays one when it holds text, so that the text is reported.
        numeric = [each for each in rest if each.column.is_numeric or (each.names_score and each.is_plain)]
        if predictions:
            numeric = [each for each in numeric if each.column.is_numeric]
        # One score under a prediction's name is that model's own, and no member of a set.
        own = [each for each in numeric if each.subject and any(each.subject == of.subject for of in predictions)]
        own = [each for each in own if [other.subject for other in own].count(each.subject) == 1]
        sets = class_sets([each for each in numeric if each not in own], self.classes, predictions, chosen=False)
        used = {name for each in sets for name in each.owners}
        lone = [each for each in numeric if each.name not in used and not each.mentions(names.ABOUT_OUTPUT)]
        if sets:
            # The others are the top score, a margin or a feature, unless they are another model's.
            taken = [self._subject(each) for each in sets]
            lone = [each for each in lone if each.names_model or is_named_after_one_of(each, predictions)]
            lone = [each for each in lone if each.subject not in taken]
            lone = [each for each in lone if is_named_score(each, self.labels)]
        else:
            lone = lone_scores(lone, self.truth, self.labels, predictions)
        return self._each_once(sets + [self._alone(each) for each in lone])

    def _alone(self, score: Profile) -> ScoreColumns:
        """`neural_spam_score` is for the class `spam`, of two in words."""
        named = [label for label in self.classes if set(names.words(label)) <= score.subject and label.isalpha()]
        is_plain = not names.conventional_pair(self.classes) and not score.mentions({"not", "non", "no"})
        return ScoreColumns({score.name: named[0] if len(named) == 1 and len(self.classes) == 2 and is_plain else None})

    def _subject(self, scores: ScoreColumns) -> frozenset[str]:
        members = self.members(scores)
        of_classes = {word for label in scores.owners.values() if label for word in names.words(label)}
        return frozenset.intersection(*(member.subject for member in members)) - of_classes - self.truth.subject

    def _each_once(self, sets: Sequence[ScoreColumns]) -> list[ScoreColumns]:
        """A model often has both logits and probabilities. The probabilities stand for it."""

        def is_second_best(scores: ScoreColumns) -> tuple[bool, bool]:
            first = self.members(scores)[0]
            return first.mentions(names.LOGIT | {"raw"}) or not first.is_share, not first.mentions(names.PROBABILITY)

        kept: list[ScoreColumns] = []
        for scores in sorted(sets, key=is_second_best):
            if not any(self._are_one_model(scores, other) for other in kept):
                kept.append(scores)
        return kept

    def _are_one_model(self, first: ScoreColumns, second: ScoreColumns) -> bool:
        one, two = self.members(first), self.members(second)
        if len(one) != len(two) or one == two:
            return one == two
        if self._subject(first) != self._subject(second) and (one[0].form == two[0].form or one[0].names_model):
            return False
        if len(one) == 1:
            return rank_alike(one[0], two[0])
        return has_same_top(one, two)

    def _paired(self, predictions: Sequence[Profile], sets: Sequence[ScoreColumns]) -> list[ModelColumns]:
        """Scores go with the labels that bear their name, else with those that they give, else with the only ones."""
        free = list(predictions)
        owner: dict[int, Profile] = {}

        def by_name(prediction: Profile, scores: ScoreColumns) -> bool:
            return bool(self._subject(scores)) and self._subject(scores) == prediction.subject - self.truth.subject

        def by_answers(prediction: Profile, scores: ScoreColumns) -> bool:
            return answers_of(prediction, self.members(scores)) is not None

        def as_the_only(prediction: Profile, scores: ScoreColumns) -> bool:
            rivals = [each for at, each in enumerate(sets) if at not in owner and each is not scores]
            if prediction.names_model and self.members(scores)[0].names_model:
                return False
            return len(free) == 1 and all(map(self._subject, rivals)) and not (rivals and self._subject(scores))

        is_one_pair = len(free) == len(sets) == 1
        for belong in (as_the_only, by_name, by_answers) if is_one_pair else (by_name, by_answers, as_the_only):
            for at, scores in enumerate(sets):
                if at not in owner and (found := next((each for each in free if belong(each, scores)), None)):
                    owner[at] = found
                    free.remove(found)
        scored = [ModelColumns(owner.get(at), scores) for at, scores in enumerate(sets)]
        return scored + [ModelColumns(prediction, None) for prediction in free]
