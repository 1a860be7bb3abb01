"""The report's plots: the window's own widgets, drawn where nobody sees them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from PIL import Image
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QWidget

from ...engine import Analysis
from ...engine.base.progress import Progress
from ...engine.metrics.calibration import has_probabilities
from ...engine.presentation.curve_kinds import CURVE_KINDS
from ...widgets.common import theme
from ...widgets.common.deferred_details import Further
from ...widgets.common.view_input import ViewInput
from ...widgets.curves.calibration_plot import CalibrationPlot
from ...widgets.curves.curve_layers import CLASSES, MODELS
from ...widgets.curves.curve_plot import CurvePlot
from ...widgets.curves.score_histogram import ScoreHistogram
from ...widgets.folds.fold_chart import FoldChart
from ...widgets.matrices.matrix_cells import MatrixCells, Units
from ...widgets.matrices.matrix_view import MatrixView
from ..state.drawing import Steps
from .plot_files import SCREEN_DPI, as_pixels

Result = TypeVar("Result")
WIDTH, HEIGHT = 460, 340
_KINDS = {"roc": "ROC curve", "log_roc": "ROC curve, on a logarithmic FPR axis", "pr": "Precision and recall"}


@dataclass(frozen=True, eq=False)
class ReportPlot:
    title: str
    image: Image.Image


class _AtOnce:
    """Does what a view asks for on the spot, and keeps the result."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._results: dict[str, Any] = {}

    def get(self, slot: str, key: object, work: Callable[[Progress], Result], *, settles: bool = False) -> Result:
        if slot not in self._results:
            self._results[slot] = work(self._progress)
        result: Result = self._results[slot]
        return result

    def failure(self, slot: str) -> str:
        return ""


def prepared(analysis: Analysis, progress: Progress) -> ViewInput:
    """Works out all that the plots will ask for, so that this can be left to the engine thread."""
    outcome = analysis.details.outcome
    shown = ViewInput(Further(analysis, outcome, _AtOnce(progress)), theme.ClassColours(analysis.dataset.classes))
    if (ranking := outcome.evaluation.ranking) is not None:
        shown.further.auc_interval(), shown.further.calibration(), shown.further.other_outcomes()
        if CLASSES.applies(shown, ranking, CURVE_KINDS[0]):
            CLASSES.needs(shown)
    return shown


def report_plots(shown: ViewInput) -> Steps[list[ReportPlot]]:
    drawn = []
    for figure in _each_figure(shown):
        drawn.append(figure)
        yield
    return drawn


def _each_figure(shown: ViewInput) -> Iterator[ReportPlot]:
    evaluation, folding = shown.outcome.evaluation, shown.further.analysis.folding
    ranking = evaluation.ranking
    if ranking is not None and ranking.curve.has_both_classes:
        for kind in (each for each in CURVE_KINDS if each.key in _KINDS):
            (plot := _laid_out(CurvePlot())).show_result(
                shown, "", kind, [MODELS, CLASSES] if kind.key == "roc" else [MODELS]
            )
            yield _figure(_KINDS[kind.key], plot)
    if ranking is not None:
        for title, make in [("Scores by class", ScoreHistogram), ("Calibration", CalibrationPlot)][
            : 1 + has_probabilities(ranking.score)
        ]:
            (along_scores := _laid_out(make())).show_result(shown)
            yield _figure(title, along_scores)
    cells = MatrixCells(shown.outcome.confusion(), Units.COUNTS, evaluation.positive if evaluation.is_binary else None)
    (matrix := _laid_out(MatrixView("Confusion matrix"))).show_matrix(cells, evaluation.classes, shown.colours)
    yield _figure("Confusion matrix", matrix)
    if len(folding.split):
        (chart := _laid_out(FoldChart())).show_folding(folding, shown.colours)
        yield _figure("Classes in each fold", chart)


View = TypeVar("View", bound=QWidget)


def _laid_out(view: View) -> View:
    view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    view.resize(WIDTH, HEIGHT)
    view.show()
    return view


def _figure(title: str, view: QWidget) -> ReportPlot:
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    image = as_pixels(view, 2 * SCREEN_DPI)
    view.hide()
    view.deleteLater()
    return ReportPlot(title, image)
