"""The main window, which only wires the session, the views and the dialogs together."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from ..engine import InputError, notices
from ..engine.examples import Example
from ..widgets.activity_bar import ActivityBar
from ..widgets.notice_bar import Banner, NoticeBar
from ..widgets.source_bar import SourceBar
from ..widgets.welcome import Welcome
from ..widgets.workspace import Workspace
from .dialogs.crash import show_crash
from .dialogs.skipped import SkippedDialog
from .loading import Loaded
from .open_menu import OpenMenu, local_paths
from .presenter import Presenter
from .prompts import ask_about, review_columns, review_refused
from .recent import remember
from .session import Session

_NOTICE_BUTTONS = {notices.SKIPPED: "List them", notices.STALE: "Train again", notices.RECALLED: "Ask again"}


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("rocfold")
        self.setAcceptDrops(True)
        self.session, self.open_menu = Session(self), OpenMenu(self)
        self.welcome = Welcome(self.open_menu.openers, self.open_menu.examples)
        self.views = Workspace(SourceBar(self.open_menu), NoticeBar(_NOTICE_BUTTONS))
        self.error, self.activity, self._pages = Banner("error"), ActivityBar(), QStackedWidget()
        self._presenter = Presenter(self.session, self.views)

        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.views)
        centre = QWidget()
        self.setCentralWidget(centre)
        column = QVBoxLayout(centre)
        column.setContentsMargins(8, 5, 8, 0)
        column.addWidget(self.error)
        column.addWidget(self._pages, 1)
        self.setStatusBar(self.activity)
        self._refused: Loaded | None = None
        self._other_columns = self.error.add_button("Choose columns…")
        self._other_columns.clicked.connect(self._review_refused)
        self.error.add_button("Dismiss").clicked.connect(self.error.hide)
        self.error.hide()
        self.welcome.show_recent(self.open_menu.refresh_recent())
        self._add_menus()
        self._connect()

    def _add_menus(self) -> None:
        file, view = self.menuBar().addMenu("&File"), self.menuBar().addMenu("&View")
        file.addActions(self.open_menu.actions())
        file.addSeparator()
        self._reload = file.addAction("Re&load", QKeySequence("F5"), self.session.reload)
        self._reload.setEnabled(False)
        file.addAction("&Close window", QKeySequence("Ctrl+W"), self.close)
        view.addAction("Show &all folds", QKeySequence("Esc"), partial(self.session.select_fold, None))
        view.addAction("Zoom to &point", QKeySequence("Ctrl+1"), self.views.roc.zoom.click)
        view.addAction("Reset &zoom", QKeySequence("Ctrl+0"), self.views.roc.reset.click)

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
            (views.split.train_requested, session.train),
            (views.threshold.rule_chosen, session.set_rule),
            (views.threshold.threshold_chosen, session.set_threshold),
            (views.roc.threshold_chosen, session.set_threshold),
            (views.roc.stepped, session.step),
            (views.notices.pressed, self._act_on),
        ]
        for signal, slot in requests:
            signal.connect(self._clear_error)
            signal.connect(slot)
        views.threshold.refused.connect(self._show_refusal)
        views.confusion.fold_selected.connect(session.select_fold)
        views.tables.fold_selected.connect(session.select_fold)
        views.folds.chart.fold_selected.connect(self._presenter.select_from_chart)
        views.source.pooled.clicked.connect(lambda: session.select_fold(None))
        views.source.columns.clicked.connect(lambda: review_columns(self, session))

    def _clear_error(self) -> None:
        self.error.hide()

    def _show_opened(self) -> None:
        request, analysis = self.session.request, self.session.analysis
        assert request is not None
        assert analysis is not None
        self.setWindowTitle(f"{analysis.dataset.name} – rocfold")
        self.activity.show_reading(analysis.dataset.source.reading)
        self._pages.setCurrentWidget(self.views)
        self.views.roc.plot.setFocus()
        self._reload.setEnabled(True)
        self._clear_error()
        for source in () if isinstance(request.source, Example) else request.source:
            if isinstance(source, Path):
                remember(source)
        self.open_menu.refresh_recent()

    def _show_refusal(self, error: InputError, loaded: Loaded | None = None) -> None:
        if loaded is None or not ask_about(self, self.session, error, loaded.request):
            self._refused = loaded
            self._other_columns.setVisible(loaded is not None and loaded.preview is not None)
            self.error.message.setText(error.cause)
            self.error.show()

    def _review_refused(self) -> None:
        if self._refused is not None:
            review_refused(self, self.session, self._refused)

    def _act_on(self, notice: notices.Notice) -> None:
        if notice.mend is not None:
            self.session.change(notice.mend.changes)
        elif notice.code == notices.STALE:
            self.session.train()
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
