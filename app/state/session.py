"""The window's one state: what is open, the settings, and the results that follow from them."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from ...engine import Analysis, Folding, InputError, Roles, Settings
from ...engine.amending import amended, on_other_scores
from ...engine.analysis import FOR_ONE_CLASS, reanalyse
from ...engine.base.errors import UnmetRule, out_of_memory
from ...engine.base.progress import Progress
from ...engine.base.settings import Changes
from ...engine.data.dataset import Dataset
from ...engine.examples import Example
from ...engine.experiments import Experiment
from ...engine.opening import scanned
from ...engine.results.evaluation import Evaluation
from ...engine.results.operating_point import as_pinned
from ...engine.results.outcome import Outcome
from ...engine.thresholds.shortest import shortest_threshold
from ..preferences import remembered_answers
from .deferred_jobs import DeferredJobs
from .history import History
from .jobs import Job, Jobs
from .loading import LoadResult, OpenRequest, load
from .trainer import TRAIN, Trainer

Result = TypeVar("Result")

# Chosen for one reading of the columns, and perhaps absent from another.
_FOR_ANOTHER_READING = Changes.resetting(["model_name", "positive", "direction", "subgroup"])
LOAD, ANALYSE, FOLD, TRY = "load", "analyse", "fold", "experiment"


class Session(QObject):
    """Lives on the GUI thread. Whatever fails or is cancelled leaves the last good result in place."""

    opened = Signal(bool)  # whether it is another source than before
    restored = Signal(object)  # the view of a saved analysis, once that is shown
    changed = Signal()  # anything may be different
    point_changed = Signal()  # only the threshold, the selected fold or a further figure is
    refused = Signal(object, object)  # an InputError, and what was Loaded if it came from opening
    crashed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs, self.later = Jobs(self), DeferredJobs(self)
        self.later.arrived.connect(self.point_changed)
        self.later.crashed.connect(self.crashed)
        self.request: OpenRequest | None = None
        self._header: tuple[str, ...] = ()
        self.settings = Settings()  # as last asked for; `analysis.settings` are those shown
        self._refused_settings = self.settings
        self.history = History(self.settings)
        self.analysis: Analysis | None = None
        self.folding: Folding | None = None  # arrives ahead of the rest of a new analysis
        self.fold: int | None = None
        self._fold_evaluation: Evaluation | None = None
        self._dataset: Dataset | None = None
        self.trainer = Trainer(self, self.jobs, self._fail)
        self.trainer.advanced.connect(self._show_training)
        self.experiment: Experiment | None = None
        self._examples: TemporaryDirectory[str] | None = None

    @property
    def outcome(self) -> Outcome | None:
        return self.analysis.outcome if self.analysis else None

    @property
    def fold_outcome(self) -> Outcome | None:
        return Outcome(self._fold_evaluation, self.outcome.point) if self.outcome and self._fold_evaluation else None

    @property
    def can_train(self) -> bool:
        return self._dataset is not None and self._dataset.source.can_train

    @property
    def is_exporting(self) -> bool:
        return any(key.startswith("export") for key in self.jobs.running)

    @property
    def is_provisional(self) -> bool:
        return self.folding is not None and self.folding.dataset.source.is_provisional

    def open(self, request: OpenRequest) -> None:
        if isinstance(request.source, Example) and self._examples is None:
            self._examples = TemporaryDirectory(prefix="rocfold-", ignore_cleanup_errors=True)
        work = partial(load, request, remembered_answers.snapshot(), self._examples.name if self._examples else None)
        self.jobs.submit(LOAD, lambda job: work(job.progress), self._adopt, partial(self._fail_to_open, request))

    def reload(self) -> None:
        if self.request is not None:
            self.open(replace(self.request, settings=self.settings, answers={}))

    def request_with(self, changes: Changes) -> OpenRequest:
        """What is open, to be read in another way."""
        assert self.request is not None
        assert self.analysis is not None
        source = self.request.source
        if self.request.saved:  # it holds only what was read, so its source is needed
            settings = self.settings
            named = {Path(each).absolute() for each in (settings.truth_file, settings.impostor, settings.pairs) if each}
            source = [each.path for each in self.analysis.dataset.inputs if each.path and each.path not in named]
        return OpenRequest(source, on_other_scores(self.settings)).changed(
            _FOR_ANOTHER_READING | changes if changes.values else changes
        )

    def read_otherwise(self, changes: Changes) -> None:
        """Another sheet, label or meaning of the files, whose columns may be other ones too."""
        if "verify" in changes.values:  # another task, whose points and folds are others too
            changes = Changes.resetting(["rule", "pins", "pairs", "image_models"]) | changes
        self.open(self.request_with(Changes(roles=Roles(), classes=()) | changes))

    def ask_again(self) -> None:
        remembered_answers.forget(self._header)
        self.read_otherwise(Changes(label=None, order=(), unlabelled=None))

    def change(self, changes: Changes) -> None:
        if changes.affect(FOR_ONE_CLASS):
            self._name_positive()
        settings = amended(self.settings, changes)
        if settings.for_reading != self.settings.for_reading:
            self.open(self.request_with(changes))
            return
        self.settings = settings
        self._analyse()

    def set_rule(self, rule: str | None) -> None:
        self.change(Changes(rule=rule, threshold=None))

    def set_threshold(self, threshold: Decimal, is_drag: bool = False) -> None:
        """Takes effect at once, by look-ups alone."""
        if self.analysis is not None and self.outcome is not None and self.outcome.evaluation.ranking is not None:
            self._name_positive()
            self.settings = replace(self.settings, threshold=threshold, rule=None)
            self.analysis = self.analysis.with_positive_named().at_threshold(threshold)
            self.history.note(self.analysis.settings, continues=is_drag)
            self.point_changed.emit()

    def _name_positive(self) -> None:
        if self.analysis is not None and self.settings.positive is None:
            positive = self.analysis.with_positive_named().settings.positive
            self.settings = self.settings.changed(Changes(positive=positive))

    def toggle_pin(self) -> None:
        if self.outcome is not None and self.outcome.evaluation.ranking is not None:
            pin, pins = self.outcome.point.as_pin, self.settings.pins
            self.change(Changes(pins=tuple(each for each in pins if each != pin) if pin in pins else (*pins, pin)))

    def go_to_pin(self, pin: str) -> None:
        self.settings = as_pinned(pin, self.settings)
        self._analyse()

    def can_move(self, steps: int) -> bool:
        return self.history.can_move(steps)

    def move_in_history(self, steps: int) -> None:
        """−1 is undo, and 1 is redo."""
        self.settings = self.history.move(steps)
        self._analyse()

    def use_nearest_rule(self, error: UnmetRule) -> None:
        """With whatever else the refused settings changed."""
        self.settings = replace(self._refused_settings, rule=error.nearest)
        self._analyse()

    def step(self, accept_more: bool) -> None:
        outcome = self.outcome
        if outcome and outcome.evaluation.ranking and outcome.cut is not None:
            curve = outcome.evaluation.ranking.curve
            self.set_threshold(shortest_threshold(curve, curve.next_cut(outcome.cut, accept_more=accept_more)))

    def select_fold(self, fold: int | None) -> None:
        self.fold, self._fold_evaluation = fold, None
        self.jobs.cancel(FOLD)
        if fold is not None and self.outcome is not None:
            evaluation = self.outcome.evaluation
            self.jobs.submit(FOLD, lambda job: evaluation.of_fold(fold, job.progress), self._show_fold, self._report)
        self.point_changed.emit()

    def train(self, changes: Changes | None = None, *, is_confirmed: bool = False) -> None:
        """Scan the folder if need be, then train the settings' models on the folds that are set by then."""
        dataset, self.settings = self._dataset, self.settings.changed(changes or Changes())
        self.trainer.want(is_confirmed=is_confirmed)
        if dataset is not None and dataset.source.is_provisional:
            self.jobs.submit(TRAIN, lambda job: scanned(dataset, job.progress), self._adopt_scan, self._fail)
        else:
            self._analyse()
        self.changed.emit()

    def train_again(self) -> None:
        """Every model that has been trained, so that they can still be compared."""
        self.train(
            Changes(image_models=training.settings.image_models) if (training := self.trainer.training) else None
        )

    def try_out(self, experiment: Callable[[Analysis, Progress], Experiment]) -> None:
        if (analysis := self.analysis) is not None:
            self.jobs.submit(TRY, lambda job: experiment(analysis, job.progress), self._show_experiment, self._report)

    def _show_experiment(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.changed.emit()

    def run(self, key: str, work: Callable[[Job], Result], on_done: Callable[[Result], None]) -> None:
        """A job that changes no state, such as an export."""
        self.jobs.submit(key, work, on_done, self._report)

    def cancel(self) -> None:
        self.jobs.cancel()
        self._back_to_shown()

    def close(self) -> None:
        self.later.shut_down()
        self.jobs.shut_down()
        if self._examples is not None:
            self._examples.cleanup()

    def _adopt(self, loaded: LoadResult) -> None:
        request, analysis = loaded.request, loaded.result
        if isinstance(analysis, InputError):
            self.changed.emit()  # a box that chose another reading goes back
            self.refused.emit(analysis, loaded)
            return
        self.jobs.cancel(ANALYSE, TRAIN, FOLD, TRY)
        self.later.forget()
        is_same_source = self.request is not None and self.request.source == request.source
        if not is_same_source or self.settings.for_reading != analysis.settings.for_reading:
            self.history = History(analysis.settings)
        self.history.note(analysis.settings)
        self._header = loaded.header
        remembered_answers.remember(loaded.header, request.answers)
        self.request, self.settings, self._dataset = request, analysis.settings, analysis.dataset
        self.analysis, self.folding = analysis, analysis.folding
        self.trainer.start_from(analysis.training)
        self.experiment = self.fold = self._fold_evaluation = None
        self.opened.emit(not is_same_source)
        if self.can_train and not request.saved:
            self.train()
        else:
            self.changed.emit()
        if loaded.view is not None:
            self.restored.emit(loaded.view)

    def _adopt_scan(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._analyse()

    def _show_training(self) -> None:
        training = self.trainer.training
        if training is not None and training.is_finished and len(training.whole.models) > 1:
            self.settings = replace(self.settings, model_name=self.settings.image_models[-1])
        # A rule that the first folds cannot meet is no news.
        self._analyse(is_quiet=training is not None and not training.is_finished)

    def _analyse(self, *, is_quiet: bool = False) -> None:
        training = self.trainer.training
        if training is not None and self.settings.model_name not in [model.name for model in training.whole.models]:
            self.settings = replace(self.settings, model_name=None)
        dataset, settings, previous = self._dataset, self.settings, self.analysis
        if dataset is None:
            return

        def work(job: Job) -> Analysis:
            on_folds = partial(job.deliver, self._show_folds)
            return reanalyse(
                dataset,
                settings,
                training=training,
                previous=previous,
                on_folds=on_folds,
                progress=job.progress,
            )

        self.jobs.submit(ANALYSE, work, self._show_analysis, (lambda error: None) if is_quiet else self._fail)

    def _show_folds(self, folding: Folding) -> None:
        self.folding = folding
        self.changed.emit()

    def _show_analysis(self, analysis: Analysis) -> None:
        earlier = self.outcome.evaluation if self.outcome else None
        if self.settings.threshold is not None:
            analysis = analysis.with_positive_named().at_threshold(
                self.settings.threshold
            )  # it may have moved meanwhile
        self.analysis, self.folding = analysis, analysis.folding
        self.history.note(analysis.settings)
        evaluation = analysis.outcome.evaluation if analysis.outcome else None
        if evaluation is None or earlier is None or evaluation.split is not earlier.split:
            self.fold = None
        if not analysis.dataset.source.is_provisional:
            self.trainer.start_if_wanted(analysis)
        if evaluation is not earlier:
            self.select_fold(self.fold)
        self.changed.emit()

    def _show_fold(self, evaluation: Evaluation) -> None:
        self._fold_evaluation = evaluation
        self.point_changed.emit()

    def _back_to_shown(self) -> None:
        if self.analysis is not None:
            self.settings, self.folding = self.analysis.settings, self.analysis.folding
            self.history.note(self.settings)
            if self._fold_evaluation is None and not self.jobs.is_running(FOLD):
                self.fold = None
            self.trainer.give_up_if_idle()
            self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self._refused_settings = self.settings
        self._back_to_shown()
        self._report(error)

    def _fail_to_open(self, request: OpenRequest, error: Exception) -> None:
        if isinstance(error, InputError):
            self._adopt(LoadResult(request, error))
        else:
            self._report(error)

    def _report(self, error: Exception) -> None:
        if isinstance(error, MemoryError):
            error = out_of_memory()
        if isinstance(error, InputError):
            self.refused.emit(error, None)
        else:
            self.crashed.emit(error)
