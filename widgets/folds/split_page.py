"""Whether the folds can be trusted: ways to split side by side, the luck of the seed, and the exports."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from ...engine import Analysis, Folding
from ...engine.base.declarations import SPLITTING
from ...engine.base.formatting import counted, fraction
from ...engine.base.lazy import PROGRESS, Fetch, Request, if_ready
from ...engine.base.settings import Changes
from ...engine.experiments import USUAL_REPEATS, Experiment
from ...engine.folds.candidates import Candidate, candidates
from ..common import theme
from ..common.class_legend import ClassLegend
from ..common.view_input import fold_title
from .experiment_plot import ExperimentPlot
from .fold_chart import FoldChart
from .fold_strip import FoldStrip

_MOST_CANDIDATES, _MOST_FOLDS_OFFERED = 4, 100


class CandidateCard(theme.Card):
    def __init__(self) -> None:
        use = theme.tool_button("Use")
        super().__init__("", use)
        self.use, self.figures, self.chart, self.strip = (
            use,
            theme.label(wraps=True),
            FoldChart("candidate_chart"),
            FoldStrip(),
        )
        self.candidate: Candidate | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.figures.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(self.figures)
        self.body.addWidget(self.chart, 1)
        self.body.addWidget(self.strip)

    def show_candidate(self, candidate: Candidate, in_force: Folding, colours: theme.ClassColours) -> None:
        folding, is_new, self.candidate = candidate.folding, candidate is not self.candidate, candidate
        is_in_force = folding is not None and folding.split.divides_like(in_force.split)
        self.heading.setText(candidate.title)
        self.use.setText("In use" if is_in_force else "Use")
        self.use.setEnabled(not is_in_force)
        for widget in self.use, self.chart, self.strip:
            widget.setVisible(folding is not None)
        self.body.setStretchFactor(self.figures, folding is None)
        if folding is None or candidate.strip is None:
            self.figures.setText(candidate.why_none)
        elif is_new:
            leaks = f"⚠ On both sides: {counted(candidate.leaking or 0, 'group or picture', 'groups or pictures')}"
            verdict = (
                "" if candidate.leaking is None else leaks if candidate.leaking else "No group or copy is on both sides"
            )
            self.figures.setText(f"Imbalance {fraction(folding.balance.imbalance)}\n{verdict}")
            self.chart.setAccessibleName(f"Classes in each fold, {candidate.title.lower()}")
            self.chart.show_folding(folding, colours)
            self.strip.show_strip(candidate.strip, folding.dataset.classes, colours)


class SplitPage(QWidget):
    changed = Signal(Changes)
    folders_requested = Signal(str)  # the name of the fold that goes to val

    def __init__(self) -> None:
        super().__init__()
        self.cards, self._legend = [CandidateCard() for _ in range(_MOST_CANDIDATES)], ClassLegend()
        self.luck = theme.tool_button(f"Repeat over {USUAL_REPEATS} seeds", "How far a holdout's score moves by luck.")
        self.leak = theme.tool_button(
            "What is the leak worth?", "Train with and without groups and copies kept together."
        )
        self.verdict, self._trials = theme.label("", "muted", wraps=True), theme.Card("Luck", self.luck, self.leak)
        self.plot: ExperimentPlot | None = None  # made when first needed
        self.export_table, self.export_folders = (
            QPushButton("CSV, with code that uses it…"),
            QPushButton("train and val folders…"),
        )
        self.val_fold, self._waiting = QComboBox(), theme.label("", "muted", wraps=True)
        self.val_fold.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.val_fold.setAccessibleName("The fold that goes to val")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._trials.body.addWidget(self.verdict, 1)
        exports, lower = theme.Card("Export these folds"), QHBoxLayout()
        exports.body.addWidget(self.export_table)
        exports.body.addLayout(theme.row((self.export_folders, 1), (self.val_fold, 0)))
        exports.body.addWidget(self._waiting)
        exports.body.addStretch()
        lower.addWidget(self._trials, 1)
        lower.addWidget(exports)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(theme.row(*((card, 1) for card in self.cards)), 3)
        column.addWidget(self._legend)
        column.addLayout(lower, 2)
        for card in self.cards:
            card.use.clicked.connect(partial(self._use, card))
        self.export_folders.clicked.connect(lambda: self.folders_requested.emit(self.val_fold.currentData()))

    def _use(self, card: CandidateCard) -> None:
        if card.candidate is not None:
            self.changed.emit(card.candidate.changes)

    def show_splits(
        self, folding: Folding, analysis: Analysis, colours: theme.ClassColours, fetch: Fetch, trial: Experiment | None
    ) -> None:
        dataset = folding.dataset
        # Each candidate has its own method, so choosing one of them makes none again.
        settings = analysis.settings.only(SPLITTING).changed(Changes.resetting(["method", "test_size", "split_copies"]))
        found = if_ready(lambda: fetch(Request(candidates, (dataset, settings, PROGRESS)))) or None
        for index, card in enumerate(self.cards):
            card.setEnabled(found is not None)
            if found is not None:
                card.setVisible(index < len(found))
                if index < len(found):
                    card.show_candidate(found[index], folding, colours)
        self._legend.show_classes(dataset.classes, colours, "" if found else "Making the folds…")
        self._show_exports(folding)
        self.luck.setEnabled(analysis.outcome is not None)
        self.leak.setVisible(analysis.training is not None and bool(dataset.copies or dataset.groups or folding.groups))
        hint = "One holdout can flatter or wrong a model by luck. Repeats show by how much, beside k-fold."
        self.verdict.setText(trial.summary if trial else hint if analysis.outcome else "This needs scores.")
        if trial is not None:
            if self.plot is None:
                self._trials.body.addWidget(plot := ExperimentPlot(), 9)
                self.plot = plot
            self.plot.show_experiment(trial)
        if self.plot is not None:
            self.plot.setVisible(trial is not None)

    def _show_exports(self, folding: Folding) -> None:
        is_final, names = not folding.dataset.source.is_provisional, list(folding.split.names[:_MOST_FOLDS_OFFERED])
        self._waiting.setText("" if is_final else "The folds are provisional until the search for copies ends.")
        for widget in self.export_table, self.export_folders:
            widget.setEnabled(is_final and bool(names))
        for control in self.export_folders, self.val_fold:
            control.setVisible(folding.dataset.source.has_row_files)
        if names != [self.val_fold.itemData(index) for index in range(self.val_fold.count())]:
            self.val_fold.clear()
            for name in names:
                self.val_fold.addItem(f"val: {fold_title(name)}", name)
