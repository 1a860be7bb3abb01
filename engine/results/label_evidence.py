"""What a model's held-out scores say of each row's label, as probabilities whatever the scores were."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints, count_codes
from ..base.score_axis import Direction, ScoreAxis
from ..data.dataset import Dataset
from ..data.scores import ClassScores, Score, ScoreKind
from .evaluation import ScoredClasses

Probabilities = Callable[[Ints], Floats]  # of some rows, with shape (classes, rows)

_SAMPLE_ROWS = 20_000
_SAMPLE_CELLS = 2_000_000
_RARE = 20  # a class with fewer rows than this in the sample is taken whole
_FITTED_CELLS = 20_000
_SHARPNESSES = np.geomspace(0.05, 20, 14)
_HUGE_LOGIT = 1e300
_TINY = 1e-12


@dataclass(frozen=True, eq=False)
class LabelEvidence:
    scored: ScoredClasses
    probabilities: Probabilities
    usual: Floats  # for each class, the mean probability that its own rows give it; NaN without scores or rows
    wrong_labels: int  # an estimate of their number; 0 if the scores are no better than chance

    @classmethod
    def of(cls, scored: ScoredClasses, positive: int) -> LabelEvidence | None:
        """`None` unless the model scores several classes against each other."""
        dataset = scored.dataset
        scores = scored.model.scores
        sample = _sample(dataset)
        has_scores = np.ones(len(dataset.classes), bool)
        if len(dataset.classes) == 2 and (score := scored.score_of(positive)):
            probabilities = _of_two(score, positive, dataset.truth, sample)
        elif isinstance(scores, ClassScores):
            probabilities = _of_many(scores, scored.settings.direction_or(scores.direction), dataset, sample)
            has_scores = np.isin(np.arange(len(dataset.classes)), scores.owners)
        else:
            return None
        truth = dataset.truth[sample]
        sampled = probabilities(sample)
        sizes = count_codes(truth, len(dataset.classes))
        sums = np.bincount(truth, _of_labels(sampled, truth), len(sizes))
        usual = np.where(has_scores & (sizes > 0), sums / np.maximum(sizes, 1), np.nan)
        wrong_labels = _wrong_labels(dataset, truth, sampled, usual) if _beats_chance(sampled, truth) else 0
        return cls(scored, probabilities, usual, wrong_labels)

    @property
    def dataset(self) -> Dataset:
        return self.scored.dataset

    def doubts(self, rows: Ints) -> tuple[Floats, Ints]:
        """For each row, a score from 0 to 1 against its label, and the likeliest other class.

        The label's probability counts in units of what is usual for its class, so that a rare or a hard class does not
        fill the list. Above 0.5 the other class wins even so.
        """
        truth = self.dataset.truth[rows]
        probabilities = self.probabilities(rows)
        for_label = (_of_labels(probabilities, truth) + _TINY) / (self.usual[truth] + _TINY)
        probabilities[truth, np.arange(len(rows))] = -1
        against = probabilities.max(axis=0)
        return np.nan_to_num(against / (against + for_label)), probabilities.argmax(axis=0)


def _of_labels(values: Floats, truth: Ints) -> Floats:
    return values[truth, np.arange(len(truth))]


def _sample(dataset: Dataset) -> Ints:
    """The rows that stand for all, where there are very many."""
    size = min(_SAMPLE_ROWS, max(_SAMPLE_CELLS // len(dataset.classes), 1000))
    if len(dataset) <= 2 * size:
        return np.arange(len(dataset))
    drawn = np.random.default_rng(0).integers(len(dataset), size=size)
    sizes = dataset.class_sizes
    is_rare = (sizes > 0) & (sizes * size < _RARE * len(dataset))
    if not is_rare.any():
        return np.unique(drawn)
    rare = np.flatnonzero(is_rare[dataset.truth])
    return np.union1d(drawn, rare[:: -(-len(rare) // size)])


def _beats_chance(probabilities: Floats, truth: Ints) -> bool:
    """Whether rows give their labels more than other rows do, by two standard errors."""
    lead = _of_labels(probabilities, truth) - probabilities.mean(axis=1)[truth]
    return bool(lead.mean() > 2 * lead.std() / np.sqrt(len(truth)) + _TINY)


def _wrong_labels(dataset: Dataset, truth: Ints, probabilities: Floats, usual: Floats) -> int:
    """As in confident learning: of the rows that reach some class's usual probability, the share in another class."""
    reaches = probabilities >= usual[:, None] - _TINY
    is_sure = reaches.any(axis=0)
    is_elsewhere = is_sure & (np.where(reaches, probabilities, -1).argmax(axis=0) != truth)
    shares = np.bincount(truth, is_elsewhere, len(usual)) / np.maximum(np.bincount(truth, is_sure, len(usual)), 1)
    return max(round(shares @ dataset.class_sizes), 1)


def _of_two(score: Score, positive: int, truth: Ints, sample: Ints) -> Probabilities:
    def both(first: Floats, second: Floats) -> Floats:
        return np.stack([first, second] if positive else [second, first], dtype=float)

    def shown(rows: Ints) -> Floats:
        return score.axis.shown_values(score.values[rows].astype(float))

    def keys(rows: Ints) -> Floats:
        return score.axis.keys(score.values[rows])

    def as_given(rows: Ints) -> Floats:
        assert score.usual_threshold is not None
        shares = (shown(rows) / float(2 * score.usual_threshold)).clip(0, 1)
        return both(1 - shares, shares)

    if score.usual_threshold == 0:
        return lambda rows: _softmax(both(np.zeros(len(rows)), shown(rows)))
    if score.usual_threshold is not None:
        return as_given
    ranked = _rank_logits(keys(sample))
    # Even odds lie where as many rows score higher as are positive.
    even = np.log(((truth[sample] != positive).sum() + 0.5) / ((truth[sample] == positive).sum() + 0.5))
    return _calibrated(lambda rows: both(np.full(len(rows), even), ranked(keys(rows))), truth, sample, classes=2)


def _of_many(scores: ClassScores, direction: Direction, dataset: Dataset, sample: Ints) -> Probabilities:
    classes = len(dataset.classes)
    usual_threshold = scores.kind.usual_threshold(direction)

    def keys(rows: Ints) -> Floats:
        return ScoreAxis(direction).keys(scores.values.take(rows, axis=1).astype(float))

    def by_class(columns: Floats, absent: float) -> Floats:
        if len(columns) == classes:
            return columns
        values = np.full((classes, columns.shape[1]), absent)
        values[list(scores.owners)] = columns
        return values

    if usual_threshold is None:
        ranked = _rank_logits(keys(sample).ravel())
        return _calibrated(lambda rows: by_class(ranked(keys(rows)), -np.inf), dataset.truth, sample, classes)
    if scores.kind is ScoreKind.LOGIT:
        return lambda rows: _softmax(by_class(keys(rows), -np.inf))
    return lambda rows: by_class((keys(rows) / float(2 * usual_threshold)).clip(0, 1), 0)


def _rank_logits(reference: Floats) -> Callable[[Floats], Floats]:
    """The log-odds of a key's rank among `reference`, which no scale, skew or infinity disturbs."""
    ascending = np.sort(reference)

    def ranked(keys: Floats) -> Floats:
        below = (ascending.searchsorted(keys, "left") + ascending.searchsorted(keys, "right")) / 2
        logits: Floats = np.log((below + 0.5) / (len(ascending) - below + 0.5))
        return logits

    return ranked


def _calibrated(logits: Probabilities, truth: Ints, sample: Ints, classes: int) -> Probabilities:
    """With the sharpness that has the least squared error, which wrong labels sway less than they do the log loss."""
    rows = np.random.default_rng(0).permutation(sample)[: max(_FITTED_CELLS // classes, 200)]
    fitted = logits(rows)
    one_hot = np.arange(classes)[:, None] == truth[rows]
    sharpness = min(_SHARPNESSES, key=lambda factor: np.square(_softmax(factor * fitted) - one_hot).sum())
    return lambda rows: _softmax(sharpness * logits(rows))


def _softmax(logits: Floats) -> Floats:
    finite = logits.clip(-_HUGE_LOGIT, _HUGE_LOGIT)
    odds = np.exp(finite - finite.max(axis=0))
    probabilities: Floats = odds / odds.sum(axis=0)
    return probabilities
