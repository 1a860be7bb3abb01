"""Each metric on one worked example, and each way to split in a picture. The figures are computed, not written."""

import html

import numpy as np
from PySide6.QtWidgets import QScrollArea, QTabWidget, QTextBrowser, QVBoxLayout, QWidget

from ...engine import RocCurve
from ...engine.base.formatting import fraction, percent
from ...engine.base.settings import Settings
from ...engine.data.dataset import Dataset
from ...engine.data.row_source import RowSource
from ...engine.folds.candidates import strip
from ...engine.folds.folding import make_folding
from ...engine.metrics.calibration import BRIER, LOG_LOSS
from ...engine.metrics.confusion import Confusion
from ...engine.metrics.many_classes import BALANCED_ACCURACY, KAPPA, MICRO_AUC, ONE_VS_ONE, TOP_K, agreement
from ...engine.metrics.rates import AUC, AVERAGE_PRECISION, EER, RATES, Metric
from ...engine.metrics.roc_figures import equal_error_rate
from ...engine.presentation.text_tables import rate_text
from ...widgets.common import theme
from ...widgets.folds.fold_strip import FoldStrip
from .base import Button, Dialog

_SAME, _DIFFERENT, _THRESHOLD = [0.3, 0.4, 0.6, 0.7, 0.9, 1.1], [0.5, 1.0, 1.2, 1.3, 1.4], 0.8
_SPLITS = {
    "Holdout: one part tests and the rest trains. It is quick, but its score moves by luck.": Settings(
        method="holdout", shuffle=False
    ),
    "k-fold: each row is tested once. In a sorted file a plain fold can hold one class only.": Settings(
        method="kfold", shuffle=False
    ),
    "Stratified k-fold: each fold gets the same share of every class.": Settings(method="stratified", shuffle=False),
}


class _Drawn(RowSource):
    reading = "an illustration"

    def ids(self, positions: np.ndarray) -> list[str]:
        return list(map(str, positions))


def worked_example() -> str:
    curve = RocCurve.from_scores([1] * len(_SAME) + [0] * len(_DIFFERENT), _SAME + _DIFFERENT, direction="lower")
    counts = curve.counts_at(_THRESHOLD)
    balanced, kappa = agreement(matrix := Confusion.from_counts(counts, 1), matrix.counts[None])[0].tolist()
    values: dict[Metric, str] = {rate: rate_text(rate, counts) for rate in RATES}
    values |= {BALANCED_ACCURACY: percent(balanced), KAPPA: fraction(kappa), AUC: fraction(curve.auc or 0)}
    values |= {AVERAGE_PRECISION: fraction(curve.average_precision or 0), EER: percent(equal_error_rate(curve))}
    values |= dict.fromkeys([BRIER, LOG_LOSS], "needs probabilities") | dict.fromkeys(
        [ONE_VS_ONE, MICRO_AUC, TOP_K], "needs more classes"
    )
    cells = ((each.title, value, each.formula, each.other_names) for each, value in values.items())
    rows = "".join(f"<tr>{''.join(f'<td>{html.escape(str(cell))}</td>' for cell in row)}</tr>" for row in cells)
    same, different = (", ".join(map(str, distances)) for distances in (_SAME, _DIFFERENT))
    return f"""
        <p>A face model measures the distance of {len(_SAME) + len(_DIFFERENT)} pairs of photos. Those of one person
        are the positives, at {same}. Those of two people are at {different}.
        A pair is accepted when distance &lt; {_THRESHOLD}.</p>
        <table cellpadding=4><tr><td></td><th>Accepted</th><th>Turned away</th></tr>
        <tr><th>Same person</th><td>TP {counts.tp}</td><td>FN {counts.fn}</td></tr>
        <tr><th>Two people</th><td>FP {counts.fp}</td><td>TN {counts.tn}</td></tr></table>
        <p>P and N name the decision; T and F say whether it was right. A looser threshold raises both TPR and FPR,
        and the ROC curve shows every such trade.</p>
        <table cellpadding=3><tr><th align=left>Metric</th><th align=left>Here</th><th align=left>Formula</th>
        <th align=left>Also called</th></tr>{rows}</table>
    """


def _splits() -> QWidget:
    rows = np.arange(30)
    dataset = Dataset(name="", source=_Drawn(), positions=rows, classes=("a", "b", "c"), truth=rows // 10)
    column = QVBoxLayout(page := QWidget())
    column.addWidget(
        theme.label(
            "Thirty rows of three classes. Each line is a fold, dark where it tests; it trains on the rest.", wraps=True
        )
    )
    for text, settings in _SPLITS.items():
        column.addWidget(theme.label(text, "heading", wraps=True))
        column.addWidget(picture := FoldStrip())
        picture.show_strip(strip(make_folding(dataset, settings)), dataset.classes, theme.ClassColours(dataset.classes))
    column.addWidget(
        theme.label(
            "Rows of one patient, and copies of one picture, must stay in one fold, or the score is too good.",
            wraps=True,
        )
    )
    column.addStretch()
    area = QScrollArea(widgetResizable=True)
    area.setWidget(page)
    return area


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "What the numbers mean", "", tabs := QTabWidget(), Button.Close)
        self.message.hide()
        self.example = QTextBrowser()
        self.example.setAccessibleName("A worked example")
        self.example.setHtml(worked_example())
        tabs.addTab(self.example, "Metrics")
        tabs.addTab(_splits(), "Folds")
        self.resize(940, 660)
