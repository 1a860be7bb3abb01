"""The menu bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ..engine.images import cache
from ..widgets.workspace import Workspace
from .exporting import Exporter
from .session import Session

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, opener: QMenu, session: Session, views: Workspace, exporter: Exporter
    ) -> None:
        super().__init__(window)
        self._conditions: dict[QAction, Callable[[], object]] = {}
        file, edit, view = map(window.menuBar().addMenu, ("&File", "&Edit", "&View"))

        def has_threshold() -> bool:
            return session.outcome is not None and session.outcome.evaluation.ranking is not None

        file.addActions(opener.actions())
        file.addSeparator()
        self._add(file, "Re&load", "F5", session.reload, lambda: session.request)
        applies = "&Apply threshold to new scores…"
        self._add(file, applies, "Ctrl+E", exporter.decisions, lambda: has_threshold() and not session.can_train)
        self._add(file, "Export fol&ds…", "", exporter.folds, lambda: session.folding and not session.is_provisional)
        self._add(file, "Clear the ima&ge cache", "", lambda: cache.shrink(0))
        self._add(file, "&Close window", "Ctrl+W", window.close)
        for text, key, steps in ("&Undo", Key.Undo, -1), ("&Redo", Key.Redo, 1):
            self._add(edit, text, key, partial(session.move_in_history, steps), partial(session.can_move, steps))
        edit.addSeparator()
        self._add(edit, "&Copy threshold", "Ctrl+Shift+C", views.threshold.copy.click, has_threshold)
        self._add(edit, "&Pin or unpin this point", "Ctrl+D", session.toggle_pin, has_threshold)
        self._add(edit, "U&npin all", "", partial(session.change, {"pins": ()}), lambda: session.settings.pins)
        self._add(view, "Show &all folds", "Esc", partial(session.select_fold, None))
        self._add(view, "Zoom to &point", "Ctrl+1", views.roc.zoom.click)
        self._add(view, "Reset &zoom", "Ctrl+0", views.roc.reset.click)
        view.addMenu(views.roc.show_menu)
        session.changed.connect(self._enable)
        session.point_changed.connect(self._enable)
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
