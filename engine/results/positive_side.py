"""Which class is positive, and which way a score points. They are two things, and are asked as two."""

from ..base import notices
from ..base.formatting import quoted, quoted_list, sentences
from ..base.questions import Alternatives, Answer, Question, answers_for
from ..base.score_axis import Direction
from ..base.settings import Changes, Settings, named
from ..base.translation import Phrase, tr
from ..data.dataset import Dataset
from ..data.scores import Model, OneScore

POSITIVE_SIDES = {Direction.HIGHER: Phrase("Higher is positive"), Direction.LOWER: Phrase("Lower is positive")}


def pointing(model: Model, direction: Direction, *, is_one_of_several: bool) -> Changes:
    return Changes(direction_by_model={model.name: direction}) if is_one_of_several else Changes(direction=direction)


def which_class_and_way(dataset: Dataset, settings: Settings) -> Question:
    """Asked as one, a marker that falls with a disease would make the healthy class positive."""
    is_one_of_several = len(dataset.models) > 1
    assumed = {
        model: settings.for_model(model.name).direction_or(model.scores.direction)
        for model in dataset.models
        if isinstance(model.scores, OneScore) and model.scores.owner is None
    }
    cause = sentences(
        tr("{file}: which class is positive, the one that is to be found?", file=dataset.name),
        tr("The classes are {classes}.", classes=quoted_list(dataset.classes)),
        *(each.text for each in dataset.notices if each.code == notices.truth_like_id.code),
    )
    model, direction = next(iter(assumed.items()))
    values = {
        "positive": named("positive"),
        "score": quoted(model.name),
        "other_way": pointing(model, direction.opposite, is_one_of_several=is_one_of_several).as_options(),
    }
    if direction is Direction.HIGHER:
        remedy = Phrase("Name it with {positive}. If a lower {score} points to it, add {other_way}.", **values)
    else:
        remedy = Phrase("Name it with {positive}. If a higher {score} points to it, add {other_way}.", **values)
    ways = [_ways(*each, is_one_of_several=is_one_of_several) for each in assumed.items()]
    return Question(cause, remedy, answers_for("positive", dataset.classes), ways)


def _ways(model: Model, assumed: Direction, *, is_one_of_several: bool) -> Alternatives:
    other_way = pointing(model, assumed.opposite, is_one_of_several=is_one_of_several)
    answers = [Answer(str(title), Changes() if way is assumed else other_way) for way, title in POSITIVE_SIDES.items()]
    title = tr("Which way does {score} point?", score=quoted(model.name))
    return Alternatives(title, answers, list(POSITIVE_SIDES).index(assumed))
