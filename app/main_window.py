"""The main window, which only wires the session, the views and the dialogs together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from ..engine import Analysis, InputError, notices
from ..engine.errors import NeedsWeights, UnmetRule
from ..engine.examples import Example
from ..engine.experiments import Experiment, fits_for_leak, fits_for_luck, leak_worth, luck
from ..engine.progress import Progress
from ..widgets.activity_bar import ActivityBar
from ..widgets.notice_bar import Banner, NoticeBar
from ..widgets.source_bar import SourceBar
from ..widgets.welcome import Welcome
from ..widgets.workspace import Workspace
from .dialogs.crash import show_crash
from .dialogs.skipped import SkippedDialog
from .exporting import Exporter
from .loading import Loaded
from .menus import Menus
from .open_menu import OpenMenu, local_paths
from .presenter import Presenter
from .prompts import ask_about, ask_for_weights, choose_groups, confirm_fits, review_columns, review_refused
from .recent import remember
from .session import Session

_NOTICE_BUTTONS = {
    notices.SKIPPED: "List them",
    notices.STALE: "Train again",
    notices.RECALLED: "Ask again",
    notices.CONFLICT: "Show them",
}


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("rocfold")
        self.setAcceptDrops(True)
        self.session, self.open_menu = Session(self), OpenMenu(self)
        self.welcome = Welcome(self.open_menu.openers, self.open_menu.examples)
        self.views = Workspace(SourceBar(self.open_menu), NoticeBar(_NOTICE_BUTTONS))
        self.error, self.activity, self._pages = Banner("error"), ActivityBar(), QStackedWidget()
        self.report = Banner("note")
        self._presenter = Presenter(self.session, self.views)

        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.views)
        centre = QWidget()
        self.setCentralWidget(centre)
        column = QVBoxLayout(centre)
        column.setContentsMargins(8, 5, 8, 0)
        column.addWidget(self.error)
        column.addWidget(self.report)
        column.addWidget(self._pages, 1)
        self.setStatusBar(self.activity)
        self._refused: Loaded | None = None
        self._unmet: UnmetRule | None = None
        self._other_columns, self._nearest = map(self.error.add_button, ("Choose columns…", "Use the nearest"))
        self._other_columns.clicked.connect(self._review_refused)
        self._nearest.clicked.connect(self._use_nearest_rule)
        for banner in self.error, self.report:
            banner.add_button("Dismiss").clicked.connect(banner.hide)
            banner.hide()
        self.welcome.show_recent(self.open_menu.refresh_recent())
        self._exporter = Exporter(self, self.session)
        Menus(self, self.open_menu, self.session, self.views, self._exporter)
        self._connect()

    def _connect(self) -> None:
        session, views = self.session, self.views
        session.opened.connect(self._show_opened)
        session.refused.connect(self._show_refusal)
        session.crashed.connect(show_crash)
        session.jobs.activity_changed.connect(self.activity.show_activity)
        self.activity.cancel.clicked.connect(session.cancel)

        requests = [
            (self.open_menu.requested, session.open),
            (views.source.changed, session.change),
            (views.source.reading_chosen, session.read_otherwise),
            (views.split.changed, session.change),
            (views.split.train_requested, session.train_again),
            (views.training.train_requested, session.train),
            (views.splits.changed, session.change),
            (views.threshold.rules.rule_chosen, session.set_rule),
            (views.threshold.rules.changed, session.change),
            (views.tables.changed, session.change),
            (views.tables.pin_chosen, session.go_to_pin),
            (views.threshold.threshold_chosen, session.set_threshold),
            (views.roc.threshold_chosen, session.set_threshold),
            (views.roc.stepped, session.step),
            (views.notices.pressed, self._act_on),
        ]
        for signal, slot in requests:
            signal.connect(self._clear_error)
            signal.connect(slot)
        self._exporter.done.connect(self._show_report)
        views.tables.samples.export_requested.connect(self._exporter.samples)
        views.threshold.pin.clicked.connect(session.toggle_pin)
        session.trainer.asks.connect(lambda fits: confirm_fits(self, fits, lambda: session.train(is_confirmed=True)))
        views.split.groups.clicked.connect(lambda: choose_groups(self, session))
        views.splits.luck.clicked.connect(
            lambda: self._try_out(fits_for_luck, lambda each, step: luck(each, progress=step))
        )
        views.splits.leak.clicked.connect(lambda: self._try_out(fits_for_leak, leak_worth))
        views.splits.export_table.clicked.connect(self._exporter.folds)
        views.splits.folders_requested.connect(self._exporter.fold_folders)
        views.training.export.clicked.connect(self._exporter.predictions)
        views.threshold.refused.connect(self._show_refusal)
        views.confusion.fold_selected.connect(session.select_fold)
        views.tables.fold_selected.connect(session.select_fold)
        views.folds.chart.item_selected.connect(self._presenter.select_from_chart)
        views.source.pooled.clicked.connect(lambda: session.select_fold(None))
        views.source.columns.clicked.connect(lambda: review_columns(self, session))

    def _try_out(self, fits: Callable[[Analysis], int], experiment: Callable[[Analysis, Progress], Experiment]) -> None:
        if self.session.analysis is not None:
            confirm_fits(self, fits(self.session.analysis), partial(self.session.try_out, experiment))

    def _clear_error(self) -> None:
        self.error.hide()

    def _show_report(self, text: str) -> None:
        self._clear_error()
        self.report.message.setText(text)
        self.report.show()

    def _show_opened(self, is_other: bool) -> None:
        request, analysis = self.session.request, self.session.analysis
        assert request is not None
        assert analysis is not None
        self.setWindowTitle(f"{analysis.dataset.name} – rocfold")
        self.activity.show_reading(analysis.dataset.source.reading)
        self._pages.setCurrentWidget(self.views)
        if is_other:
            has_results = analysis.outcome is not None or self.session.can_train
            self.views.turn_to(self.views.results if has_results else self.views.splits)
        self.views.roc.current.setFocus()
        self.report.hide()
        self._clear_error()
        for source in () if isinstance(request.source, Example) else request.source:
            if isinstance(source, Path):
                remember(source)
        self.open_menu.refresh_recent()

    def _show_refusal(self, error: InputError, loaded: Loaded | None = None) -> None:
        if loaded is None and isinstance(error, NeedsWeights):
            again = {"image_models": self.session.trainer.models}
            ask_for_weights(
                self, error, self.session.settings, lambda changes: self.session.train({**again, **changes})
            )
        elif loaded is None or not ask_about(self, self.session, error, loaded.request):
            self._refused, self._unmet = loaded, error if isinstance(error, UnmetRule) else None
            self._other_columns.setVisible(loaded is not None and loaded.preview is not None and not self._unmet)
            self._nearest.setVisible(self._unmet is not None)
            self.error.message.setText(error.cause)
            self.error.show()

    def _review_refused(self) -> None:
        if self._refused is not None:
            review_refused(self, self.session, self._refused)

    def _use_nearest_rule(self) -> None:
        self._clear_error()
        if self._unmet is not None and self._refused is not None:
            self.session.open(self._refused.request.changed({"rule": self._unmet.nearest}))
        elif self._unmet is not None:
            self.session.use_nearest_rule(self._unmet)

    def _act_on(self, notice: notices.Notice) -> None:
        if notice.mend is not None:
            self.session.change(notice.mend.changes)
        elif notice.code == notices.STALE:
            self.session.train_again()
        elif notice.code == notices.CONFLICT:
            self.views.pictures.choose_copies()
            self.views.turn_to(self.views.pictures)
        elif notice.code == notices.RECALLED:
            self.session.ask_again()
        elif self.session.analysis is not None:
            SkippedDialog(self, self.session.analysis.dataset).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_menu.open_paths(local_paths(event.mimeData()))
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()  # at once, even if a job takes a moment to notice
        self.session.close()
        super().closeEvent(event)
