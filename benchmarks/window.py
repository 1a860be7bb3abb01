"""Dragging the threshold and opening a file in the real window, beside Orange."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from inputs import Result, scores_csv
from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from rocfold.app.launch import start_qt
from rocfold.app.main_window import MainWindow

_STEPS = 200


def measure(folder: Path, orange: list[str] | None) -> Iterator[Result]:
    """`orange` is the command that runs Orange's benchmark script."""
    start_qt(without_display=lambda reason: print(reason) or 2)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    opening, stall, drag = {}, {}, {}
    for rows in 10**4, 10**6, 10**7:
        opening[rows], stall[rows] = _open(window, scores_csv(folder, rows))
        drag[rows] = _drag_step(window)
    window.close()

    yield Result("One drag step, 10 million rows", "the same at 10,000 rows", drag[10**7], drag[10**4])
    if orange is None:
        return
    command = [*orange, str(scores_csv(folder, 10**6)), "--widget", "calibration"]
    peer = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    stages = {name: stage["wall_s"] for name, stage in peer["stages"].items()}
    first_plot = sum(stages[name] for name in ("read_csv", "build_results", "set_results", "first_paint"))
    yield Result("One drag step, 1 million rows", "Orange", drag[10**6], stages["move_threshold_and_paint"])
    yield Result("Open a file and draw it, 1 million rows", "Orange", opening[10**6], first_plot)
    yield Result("Longest stall while opening 1 million rows", "Orange", stall[10**6], peer["gui_freeze_s"])
    yield Result(
        "Longest stall while opening 10 million rows",
        "Orange at 1 million",
        stall[10**7],
        peer["gui_freeze_s"],
    )


def _open(window: MainWindow, path: Path) -> tuple[float, float]:
    """The time until the views are painted, and the longest gap between ticks of a 10 ms timer."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    heartbeat = QTimer(interval=10, timeout=lambda: ticks.append(time.perf_counter()))
    window.session.opened.connect(loop.quit)
    heartbeat.start()
    window.open_menu.open_paths([path])
    loop.exec()
    QApplication.processEvents()
    window.repaint()
    ticks.append(time.perf_counter())
    heartbeat.stop()
    return ticks[-1] - ticks[0], float(np.diff(ticks).max())


def _drag_step(window: MainWindow) -> float:
    """The median time from a mouse move on the curve until the whole window has been painted again."""
    plot, times, thresholds = window.views.roc.plot, [], set()
    fprs = np.linspace(0.05, 0.9, _STEPS)
    tprs = np.interp(fprs, *plot.pooled_curve.getData())
    pixels = [plot.pixel_of(*point).toPoint() for point in zip(fprs, tprs, strict=True)]
    QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=pixels[0])
    for pixel in pixels[1:]:
        start = time.perf_counter()
        QTest.mouseMove(plot.viewport(), pixel)
        _paint_everything(window)
        times.append(time.perf_counter() - start)
        thresholds.add(window.views.threshold.field.text())
    assert _repainted(window, lambda: QTest.mouseMove(plot.viewport(), pixels[0])), "a view was not painted"
    QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=pixels[-1])
    assert len(thresholds) > 0.9 * _STEPS, "the drag did not move the threshold"
    return statistics.median(times)


def _paint_everything(window: MainWindow) -> None:
    """More than a drag needs: even the views that it leaves unchanged."""
    for widget in window, *window.findChildren(QWidget):
        widget.update()
    QApplication.processEvents()


def _repainted(window: MainWindow, move: Callable[[], None]) -> bool:
    """Whether a step paints every view. It is checked apart, because watching takes time."""
    views = window.views
    scrolling = (
        views.roc.plot,
        views.roc.histogram,
        views.confusion.folds,
        views.folds.chart,
        views.tables.by_class,
    )
    unpainted = {views.confusion.matrix, *(view.viewport() for view in scrolling)}

    class Watcher(QObject):
        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint:
                unpainted.discard(watched)
            return False

    watcher = Watcher()
    for view in unpainted:
        view.installEventFilter(watcher)
    move()
    _paint_everything(window)
    return not unpainted
