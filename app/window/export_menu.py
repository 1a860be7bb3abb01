"""Every way to take something out of the window: the Export menu, the right-click menu and Copy."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from ...widgets.common.theme import CELLS, PICTURE, menu_text
from ..exports.spreadsheet_text import tab_separated
from ..exports.tables import TABLES
from ..state.session import Session
from .exporter import Exporter

_REPORTS = {
    "Report as &HTML…": ".html",
    "Report as &PDF…": ".pdf",
    "All tables as &xlsx…": ".xlsx",
    "All figures as &JSON…": ".json",
}
_COPIED_DPI = 300
_MOST_COPIED_ROWS = 5000


def _shareable(widget: QWidget | None) -> QWidget | None:
    """A view says by a property that it is a picture, or has `cell_rows`."""
    while widget is not None and not (widget.property(PICTURE) or widget.property(CELLS)):
        widget = widget.parentWidget()
    return widget


class ExportMenu(QMenu):
    def __init__(self, window: QWidget, session: Session, exporter: Exporter) -> None:
        super().__init__("E&xport", window)
        self._window, self._session, self._exporter = window, session, exporter
        self._of_scores = [self.addAction(text, partial(exporter.report, suffix)) for text, suffix in _REPORTS.items()]
        tables, self._plots = self.addMenu("One &table as CSV"), self.addMenu("P&lot")
        for name in TABLES:
            tables.addAction(f"{name.capitalize()}…", partial(exporter.report, ".csv", name))
        self._of_scores.append(tables.menuAction())
        self.addSeparator()
        self._folds = self.addAction("&Folds…", exporter.folds)
        self._predictions = self.addAction("Out-of-fold p&redictions…", exporter.predictions)
        self.aboutToShow.connect(self._refresh)

    def _refresh(self) -> None:
        session, analysis = self._session, self._session.analysis
        for action in self._of_scores:
            action.setEnabled(session.outcome is not None)
        self._folds.setEnabled(session.folding is not None and not session.is_provisional)
        self._predictions.setEnabled(analysis is not None and analysis.training is not None)
        for menu in self._plots.findChildren(QMenu):
            menu.deleteLater()
        self._plots.clear()
        for view in self._window.findChildren(QWidget):
            if view.property(PICTURE) and view.isVisible():
                self._fill(self._plots.addMenu(menu_text(view.accessibleName())), view)

    def _fill(self, menu: QMenu, view: QWidget) -> None:
        if view.property(CELLS):
            menu.addAction("Copy the &table", partial(self._copy_cells, view))
        if view.property(PICTURE):
            menu.addAction("&Copy the picture", partial(self._copy_picture, view))
            for suffix in "PNG", "SVG", "PDF":
                menu.addAction(f"Save as {suffix}…", partial(self._exporter.plot, view, f".{suffix.lower()}"))

    def pop_up_for(self, widget: QWidget | None, place: QPoint) -> None:
        if (view := _shareable(widget)) is not None:
            self._fill(menu := QMenu(self._window), view)
            menu.aboutToHide.connect(menu.deleteLater, Qt.ConnectionType.QueuedConnection)
            menu.popup(place)

    def copy_focused(self) -> None:
        if (view := _shareable(self._window.focusWidget())) is not None:
            (self._copy_cells if view.property(CELLS) else self._copy_picture)(view)

    def _copy_picture(self, view: QWidget) -> None:
        from ..exports.plot_files import as_image

        QApplication.clipboard().setImage(as_image(view, _COPIED_DPI))

    def _copy_cells(self, view: QWidget) -> None:
        rows, is_whole = view.cell_rows(_MOST_COPIED_ROWS)  # type: ignore[attr-defined]
        QApplication.clipboard().setText(tab_separated(rows))
        if not is_whole:
            self._exporter.done.emit(f"Copied the first {len(rows) - 1:,} rows. Export the table to get them all.")
