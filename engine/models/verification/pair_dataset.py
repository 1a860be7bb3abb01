"""From samples with identities to a dataset of pairs, with their distance as its score."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...base import notices
from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...base.formatting import Unit
from ...base.progress import Progress
from ...base.questions import Alternatives, Answer
from ...base.score_axis import Direction
from ...base.settings import Changes, Settings
from ...data.dataset import Dataset
from ...data.row_source import RowSource
from ...data.scores import Model, OneScore, ScoreKind
from ...data.skipped_rows import SkippedRows
from ...data.split import OWN, Split
from ...reading.images.image_folder import ImageFolder, tasks
from ..learners.catalogue import LEARNERS, learner_called
from .pairs import ALL, Pairs, distances, made_pairs, unit_length


@dataclass(frozen=True, eq=False)
class PairSource(RowSource):
    samples: Dataset
    pairs: Pairs
    distance: str  # in words
    choices: tuple[Alternatives, ...]

    row_unit = Unit.PAIR

    @property
    def reading(self) -> str:
        counts = f"{len(self.samples):,} {self.samples.source.row_unit}s of {len(self.samples.classes):,} identities"
        return f"{self.pairs.how}, from {counts}; {self.distance}; {self.samples.source.reading}"

    @property
    def alternatives(self) -> tuple[Alternatives, ...]:
        return self.choices

    def _sides(self, positions: Ints | int) -> list[Ints]:
        return [self.samples.positions[side[positions]] for side in (self.pairs.first, self.pairs.second)]

    def ids(self, positions: Ints) -> list[str]:
        return [
            f"{one} | {two}" for one, two in zip(*map(self.samples.source.ids, self._sides(positions)), strict=True)
        ]

    @property
    def has_pictures(self) -> bool:
        return self.samples.source.has_pictures

    def picture_paths(self, position: int) -> list[Path]:
        return [path for side in self._sides(position) for path in self.samples.source.picture_paths(int(side))]


def pairs_of_images(samples: Dataset, settings: Settings, progress: Progress) -> Dataset:
    assert isinstance(samples.source, ImageFolder)
    name, able = settings.image_models[-1], [name for name, each in LEARNERS.items() if each.embeddings]
    if (embed := learner_called(name).embeddings) is None or len(settings.image_models) > 1:
        cause = "Verification takes one model, which must not have been trained on these identities."
        raise InputError(cause, f"Use --model {' or '.join(able)}.")
    listed = samples.source.root / "pairs.txt"
    pairs = _pairs(samples, settings.pairs or (str(listed) if listed.is_file() else None), settings.seed)
    answers = [Answer(each, Changes(image_models=(each,))) for each in able]
    choices = tasks(verify=True), Alternatives("Embedding", answers, able.index(name))
    embeddings = unit_length(embed(samples.source, settings, progress))
    return _paired(samples, embeddings, pairs, f"{name} embeddings of length 1", choices, settings, progress)


def pairs_of_embeddings(samples: Dataset, embeddings: Floats, settings: Settings, progress: Progress) -> Dataset:
    answers = Answer("Euclidean", Changes(metric="euclidean")), Answer("Cosine", Changes(metric="cosine"))
    choices = (Alternatives("Distance", answers, int(settings.metric == "cosine")),)
    pairs = _pairs(samples, settings.pairs, settings.seed)
    return _paired(samples, embeddings, pairs, "the embeddings as they are", choices, settings, progress)


def _pairs(samples: Dataset, wanted: str | None, seed: int) -> tuple[Pairs, Sequence[tuple[str, str]]]:
    if wanted is not None and wanted != ALL and not wanted.isdecimal():
        from .lfw import listed_pairs

        return listed_pairs(Path(wanted), samples.ids())
    if samples.class_sizes.max(initial=0) < 2 or np.count_nonzero(samples.class_sizes) < 2:
        raise InputError(f"Verification needs two identities, and two samples of one; {samples.name} has fewer.")
    return made_pairs(samples.truth, wanted, seed), ()


def _paired(
    samples: Dataset,
    embeddings: Floats,
    chosen: tuple[Pairs, Sequence[tuple[str, str]]],
    between: str,
    choices: tuple[Alternatives, ...],
    settings: Settings,
    progress: Progress,
) -> Dataset:
    (pairs, left_out), picture = chosen, np.arange(len(samples))
    for rows in samples.copies:
        picture[rows] = rows[0]
    # Two copies of one picture are a genuine pair that any model gets right.
    kept = np.flatnonzero((picture[pairs.first] != picture[pairs.second]) | pairs.is_given)
    if not len(kept):
        raise InputError(f"All pictures in {samples.name} are copies of one.")
    scores = OneScore(
        "distance",
        distances(embeddings, pairs, settings.metric, progress)[kept],
        ScoreKind.OTHER,
        Direction.LOWER,
        None,
        2,
    )
    sides = samples.truth[pairs.first[kept]], samples.truth[pairs.second[kept]]
    own_split = None
    if pairs.fold is not None:
        folds, fold = np.unique(pairs.fold, return_inverse=True)
        own_split = Split(OWN, f"the list's own {len(folds)} folds", [str(each + 1) for each in folds.tolist()], fold)
    return Dataset(
        name=samples.name,
        source=PairSource(samples, pairs, f"{settings.metric} distance between {between}", choices),
        positions=kept,
        classes=("genuine", "impostor"),
        truth=(sides[0] != sides[1]).astype(np.int8),
        models=(Model("distance", None, scores, 0),),
        identities=sides,
        own_split=own_split,
        skipped=SkippedRows.joined([samples.skipped, SkippedRows.of_files(left_out)]),
        notices=(notices.copy_pairs_dropped(len(pairs.first) - len(kept)),) if len(kept) < len(pairs.first) else (),
    )
