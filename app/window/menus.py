"""The menu bar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from ...engine.base.settings import Changes
from ..preferences import appearance
from .export_menu import ExportMenu

if TYPE_CHECKING:
    from ...widgets.workspace import Workspace
    from .main_window import MainWindow

Key = QKeySequence.StandardKey


def _clear_cache() -> None:
    from ...engine.reading.images import cache

    cache.shrink(0)


def _show_help(window: MainWindow) -> None:
    from ..dialogs.help import HelpDialog

    HelpDialog(window).show()


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._session = session = window.session
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self.exports = ExportMenu(window, session, window.exporter)
        file, self._edit, self._view, about = map(window.menuBar().addMenu, ("&File", "&Edit", "&View", "&Help"))

        def is_final() -> bool:
            return session.analysis is not None and not session.is_provisional

        file.addActions(window.open_menu.actions())
        self._add(file, "Re&load", "F5", session.reload, lambda: session.request and not session.request.saved)
        file.addSeparator()
        self._add(file, "&Save", Key.Save, window.document.save, is_final)
        self._add(file, "Save &as…", "Ctrl+Shift+S", window.document.save_as, is_final)
        file.addMenu(self.exports)
        applies = "Apply &threshold to new scores…"
        self._add(
            file, applies, "Ctrl+E", window.exporter.decisions, lambda: self._has_threshold() and not session.can_train
        )
        file.addSeparator()
        self._add(file, "Clear the ima&ge cache", "", _clear_cache)
        self._add(file, "&Close window", "Ctrl+W", window.close)
        self._add(file, "&Quit", "Ctrl+Q", QApplication.closeAllWindows)
        for text, key, steps in ("&Undo", Key.Undo, -1), ("&Redo", Key.Redo, 1):
            self._add(self._edit, text, key, partial(session.move_in_history, steps), partial(session.can_move, steps))
        self._add(self._edit, "&Copy table or plot", Key.Copy, self.exports.copy_focused, lambda: session.analysis)
        self._add_themes(self._view.addMenu("&Theme"))
        self._add(about, "&What the numbers mean", "F1", partial(_show_help, window))
        session.changed.connect(self._enable)
        session.point_changed.connect(self._enable)
        self._enable()

    def _has_threshold(self) -> bool:
        return self._session.outcome is not None and self._session.outcome.evaluation.ranking is not None

    def _add_themes(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for name in appearance.CHOICES:
            action = group.addAction(menu.addAction(f"&{name}", partial(appearance.choose, name)))
            action.setCheckable(True)
            action.setChecked(name == appearance.chosen())

    def add_view_actions(self, views: Workspace) -> None:
        session, edit, view = self._session, self._edit, self._view
        edit.addSeparator()
        self._add(edit, "Copy &threshold", "Ctrl+Shift+C", views.threshold.copy.click, self._has_threshold)
        self._add(edit, "&Pin or unpin this point", "Ctrl+D", session.toggle_pin, self._has_threshold)
        self._add(edit, "U&npin all", "", partial(session.change, Changes(pins=())), lambda: session.settings.pins)
        self._add(edit, "Cancel the &work in progress", "Ctrl+.", session.cancel)
        view.addSeparator()
        self._add(view, "&Next page", "Ctrl+PgDown", partial(views.turn_by, 1))
        self._add(view, "P&revious page", "Ctrl+PgUp", partial(views.turn_by, -1))
        self._add(view, "Show &all folds", "Esc", partial(session.select_fold, None))
        self._add(view, "Zoom to &point", "Ctrl+1", views.roc.zoom.click)
        self._add(view, "Reset &zoom", "Ctrl+0", views.roc.reset.click)
        view.addMenu(views.roc.show_menu)
        self._enable()

    def _add(
        self, menu: QMenu, text: str, keys: str | Key, act: Callable[[], object], when: Callable[[], object] = lambda: 1
    ) -> None:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
        action.triggered.connect(lambda: act())
        self._conditions[action] = when

    def _enable(self) -> None:
        for action, when in self._conditions.items():
            action.setEnabled(bool(when()))
