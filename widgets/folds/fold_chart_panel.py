"""The fold chart with its legend and its choice of units."""

from PySide6.QtWidgets import QComboBox

from ...engine.base.formatting import fraction
from ...engine.folds.folding import Folding
from ..common import theme
from ..common.class_legend import ClassLegend
from .fold_chart import FoldChart


class FoldChartPanel(theme.Card):
    def __init__(self) -> None:
        imbalance, units = theme.label("", "muted"), QComboBox()
        super().__init__("Classes per fold", imbalance, units)
        self.imbalance, self.units, self.chart, self._legend = imbalance, units, FoldChart(), ClassLegend()
        self.body.addWidget(self.chart, 1)
        self.body.addWidget(self._legend)
        units.addItems(["Counts", "Shares"])
        units.setAccessibleName("Units of the fold chart")
        units.currentIndexChanged.connect(self.chart.show_as_shares)
        imbalance.setToolTip(
            theme.tooltip(
                "The root mean square, over folds and classes, of (the fold's share of the class − 1/k).",
                "0 means that every class is shared evenly.",
            )
        )

    def show_folding(self, folding: Folding, colours: theme.ClassColours, *, remark: str) -> None:
        self.heading.setText(f"Classes per fold{remark}")
        self.imbalance.setText(f"Imbalance {fraction(folding.balance.imbalance)}")
        self.chart.show_folding(folding, colours)
        self._legend.show_classes(folding.dataset.classes, colours, "│ overall share" * self.chart.has_marks)
