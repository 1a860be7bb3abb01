"""What can be drawn behind the main curve. The Show menu lists whatever is in `LAYERS`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from ...engine.base.arrays import Floats
from ...engine.base.formatting import exact_percent, fraction
from ...engine.base.lazy import Pending
from ...engine.data.scores import ClassScores
from ...engine.details import Details
from ...engine.metrics.fold_curves import MOST_AVERAGED
from ...engine.metrics.roc import RocCurve
from ...engine.metrics.roc_figures import FPR_GRID
from ...engine.presentation.curve_kinds import CurveKind
from ...engine.results.evaluation import Ranking
from ..common import theme
from ..common.view_input import ViewInput

MOST_FOLD_CURVES, MOST_MODEL_CURVES = 30, 11
_MOST_NAMED = 6


@dataclass(frozen=True, eq=False)
class LayerLine:
    """A curve, or TPRs above some FPRs; with two rows of TPRs, the area between them."""

    source: RocCurve | tuple[Floats, Floats]
    colour: QColor
    width: float = 1
    style: Qt.PenStyle = Qt.PenStyle.SolidLine
    title: str = ""  # for the legend


@dataclass(frozen=True)
class Layer:
    title: str
    applies: Callable[[ViewInput, Ranking, CurveKind], bool]
    needs: Callable[[Details], object]  # what it is drawn from
    lines: Callable[[ViewInput, Ranking, CurveKind], Iterator[LayerLine]]


def _of_folds(shown: ViewInput, drawn: int) -> str:
    count = len(shown.outcome.evaluation.split)
    return f"{count:,} folds" if drawn == count else f"{drawn} of {count:,} folds"


def _folds(shown: ViewInput, ranking: Ranking, kind: CurveKind) -> Iterator[LayerLine]:
    curves = ranking.folds.whole_curves(MOST_FOLD_CURVES)
    for curve in curves:
        title = f"Each of {_of_folds(shown, len(curves))}" if curve is curves[0] else ""
        yield LayerLine(curve, theme.with_alpha(theme.REST, 170), title=title)


def _mean(shown: ViewInput, ranking: Ranking, kind: CurveKind) -> Iterator[LayerLine]:
    if found := shown.ask(lambda details: details.mean_of_folds):
        mean, sd = found[0], np.nan_to_num(found[1])
        covered = _of_folds(shown, min(len(ranking.folds.with_both_classes), MOST_AVERAGED))
        yield LayerLine((FPR_GRID, np.clip([mean - sd, mean + sd], 0, 1)), theme.with_alpha(theme.MEAN, 50))
        yield LayerLine((FPR_GRID, mean), theme.MEAN, 1.6, title=f"Mean ± SD of {covered}")


def _band(shown: ViewInput, ranking: Ranking, kind: CurveKind) -> Iterator[LayerLine]:
    if (found := shown.ask(lambda details: details.band)) and (
        resampler := shown.ask(lambda details: details.resampler)
    ):
        colour = theme.with_alpha(shown.colours[shown.outcome.evaluation.positive_name], 70)
        title = f"{exact_percent(resampler.confidence)} band, resampling {resampler.units}"
        yield LayerLine(
            (found[0], np.array(found[1:])), colour, title=title if len(found[0]) else "The band is undefined"
        )


def model_colour(shown: ViewInput, name: str) -> QColor:
    """The model in view has its positive class's colour, and the others have none that two classes would."""
    evaluation, names = shown.outcome.evaluation, [model.name for model in shown.analysis.scored.models]
    if name == evaluation.model.name:
        return shown.colours[evaluation.positive_name]
    return theme.series_colour(max(evaluation.positive, 1) + 1 + names.index(name))


def _models(shown: ViewInput, ranking: Ranking, kind: CurveKind) -> Iterator[LayerLine]:
    for other in (shown.ask(lambda details: details.other_evaluations) or [])[:MOST_MODEL_CURVES]:
        if other.ranking is not None and other.ranking.curve.has_both_classes:
            name, (auc, precision) = other.model.name, map(fraction, other.areas.pooled[other.positive].tolist())
            figure = f"average precision {precision}" if kind.follows_use else f"AUC {auc}"
            yield LayerLine(other.ranking.curve, model_colour(shown, name), 1.4, title=f"{name}: {figure}")


def _classes(shown: ViewInput, ranking: Ranking, kind: CurveKind) -> Iterator[LayerLine]:
    found = shown.ask(lambda details: details.class_curves)
    if isinstance(found, Pending):
        return
    evaluation = shown.outcome.evaluation
    for index, (name, curve) in enumerate(found.curves.items()):
        if found.count > _MOST_NAMED:
            some = "All" if len(found.curves) == found.count else f"{len(found.curves)} of"
            yield LayerLine(
                curve, shown.colours[name], title="" if index else f"{some} {found.count:,} classes, by colour"
            )
        elif name != evaluation.positive_name:
            auc = fraction(float(evaluation.areas.pooled[evaluation.classes.index(name), 0]))
            yield LayerLine(curve, shown.colours[name], title=f"{name}: AUC {auc}")
    if found.micro.has_both_classes:
        title = f"Micro average: AUC {fraction(found.micro_auc)}, dashed"
        yield LayerLine(found.micro, theme.INK, 1.6, Qt.PenStyle.DashLine, title)
    if kind.is_over_fpr:
        title = f"Macro average: AUC {fraction(evaluation.macro_auc)}, dotted"
        yield LayerLine((FPR_GRID, found.macro), theme.INK, 1.6, Qt.PenStyle.DotLine, title)


FOLDS = Layer("Fold curves", lambda _, ranking, __: len(ranking.folds.with_both_classes) > 0, lambda _: True, _folds)
MODELS = Layer(
    "Other models",
    lambda shown, *_: len(shown.analysis.scored.models) > 1,
    lambda details: details.other_evaluations,
    _models,
)
CLASSES = Layer(
    "All classes",
    lambda shown, *_: not (each := shown.outcome.evaluation).is_binary and isinstance(each.model.scores, ClassScores),
    lambda details: details.class_curves,
    _classes,
)
LAYERS = (
    Layer(
        "Confidence band",
        lambda _, ranking, kind: kind.is_over_fpr and min(map(len, ranking.curve.candidates)) > 1,
        lambda details: details.band,
        _band,
    ),
    Layer(
        "Mean of folds",
        lambda _, ranking, kind: kind.is_over_fpr and len(ranking.folds.with_both_classes) > 1,
        lambda details: details.mean_of_folds,
        _mean,
    ),
    FOLDS,
    MODELS,
    CLASSES,
)
