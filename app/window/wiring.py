"""Connecting what the views ask for to the session."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ...engine import Analysis
from ...engine.base import notices
from ...engine.base.progress import Progress
from ...engine.base.settings import Changes
from ...engine.experiments import Experiment, fits_for_leak, fits_for_luck, leak_worth, luck
from ...widgets.bars.notice_bar import NoticeBar
from ...widgets.bars.source_bar import SourceBar
from ...widgets.workspace import Workspace
from ..dialogs.skipped import SkippedDialog
from .presenter import Presenter
from .prompts import choose_groups, confirm_fits, review_columns

if TYPE_CHECKING:
    from .main_window import MainWindow


def wired_workspace(window: MainWindow) -> Workspace:
    session, exporter = window.session, window.exporter

    def list_skipped() -> None:
        if session.analysis is not None:
            SkippedDialog(window, session.analysis.dataset).open()

    def try_out(fits: Callable[[Analysis], int], experiment: Callable[[Analysis, Progress], Experiment]) -> None:
        if session.analysis is not None:
            confirm_fits(window, fits(session.analysis), partial(session.try_out, experiment))

    # For notices that no change of settings mends.
    buttons: dict[str, tuple[str, Callable[[], None]]] = {
        notices.rows_skipped.code: ("List them", list_skipped),
        notices.stale_scores.code: ("Train again", session.train_again),
        notices.answers_recalled.code: ("Ask again", session.ask_again),
        notices.label_conflict.code: ("Show them", lambda: views.show_copies()),
        notices.source_changed.code: ("Read it again", lambda: window.document.open(session.request_with(Changes()))),
    }
    source = SourceBar(window.open_menu, window.menus.exports)
    views = Workspace(source, NoticeBar({code: text for code, (text, _) in buttons.items()}))
    presenter = Presenter(session, views)

    def act_on(notice: notices.Notice) -> None:
        session.change(notice.fix.changes) if notice.fix is not None else buttons[notice.code][1]()

    for signal, slot in [
        *(
            (each.changed, session.change)
            for each in (source, views.split, views.splits, views.tables, views.threshold.rules)
        ),
        (source.reading_chosen, session.read_otherwise),
        (views.split.train_requested, session.train_again),
        (views.training.train_requested, session.train),
        (views.threshold.rules.rule_chosen, session.set_rule),
        (views.threshold.threshold_chosen, session.set_threshold),
        (views.roc.threshold_chosen, session.set_threshold),
        (views.roc.stepped, session.step),
        (views.tables.pin_chosen, session.go_to_pin),
        (views.notices.pressed, act_on),
    ]:
        signal.connect(window.messages.clear_error)
        signal.connect(slot)
    views.threshold.refused.connect(window.messages.show_refusal)
    views.threshold.pin.clicked.connect(session.toggle_pin)
    views.confusion.fold_selected.connect(session.select_fold)
    views.tables.fold_selected.connect(session.select_fold)
    views.folds.chart.item_selected.connect(presenter.select_from_chart)
    source.pooled.clicked.connect(lambda: session.select_fold(None))
    source.columns.clicked.connect(lambda: review_columns(window, session))
    views.split.groups.clicked.connect(lambda: choose_groups(window, session))
    views.splits.luck.clicked.connect(lambda: try_out(fits_for_luck, lambda each, step: luck(each, progress=step)))
    views.splits.leak.clicked.connect(lambda: try_out(fits_for_leak, leak_worth))
    views.splits.export_table.clicked.connect(exporter.folds)
    views.splits.folders_requested.connect(exporter.fold_folders)
    views.tables.samples.export_requested.connect(exporter.samples)
    views.training.export.clicked.connect(exporter.predictions)
    session.trainer.asks.connect(lambda fits: confirm_fits(window, fits, lambda: session.train(is_confirmed=True)))
    window.menus.add_view_actions(views)
    return views
