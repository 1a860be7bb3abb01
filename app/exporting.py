"""The window's exports: ask where, then write on the engine thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ..engine import Cell, InputError
from ..engine.display import counted
from ..engine.examples import Example
from ..engine.progress import Progress
from .dialogs.files import choose_destination, choose_paths
from .dialogs.snippet import SnippetDialog
from .exports.files import check_destination, write_atomically
from .exports.fold_folders import copy_folds
from .exports.folds_csv import folds_csv
from .exports.snippets import LIBRARIES, snippet
from .session import Session


class Exporter(QObject):
    done = Signal(str)

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session

    def samples(self, cell: Cell) -> None:
        if (outcome := self._session.outcome) is None:
            return

        def content(_: Progress) -> tuple[bytes, str]:
            from .exports.rows_csv import frame_csv, samples_frame

            frame = samples_frame(outcome, [cell])
            return frame_csv(frame), f"{counted(frame.height, 'sample')}."

        self._save("Export the samples", "samples.csv", content)

    def decisions(self) -> None:
        if (analysis := self._session.analysis) is None:
            return

        def apply(paths: list[Path]) -> None:
            def content(progress: Progress) -> tuple[bytes, str]:
                from .exports.rows_csv import frame_csv

                applied = analysis.apply_to(paths[0], progress)
                return frame_csv(applied.frame), applied.summary

            self._save("Save the decisions", str(paths[0].with_name(f"{paths[0].stem} decisions.csv")), content, *paths)

        choose_paths(self._window, "Apply the threshold to new scores", "file", apply)

    def predictions(self) -> None:
        if (analysis := self._session.analysis) is None:
            return

        def content(_: Progress) -> tuple[bytes, str]:
            from .exports.rows_csv import predictions_csv

            return predictions_csv(analysis), "Each image's scores come from the fold that did not train on it."

        self._save("Export the out-of-fold predictions", "predictions.csv", content)

    def folds(self) -> None:
        if (folding := self._session.folding) is None:
            return

        def show_use(destination: Path) -> None:
            with suppress(InputError):  # some folds have no snippet
                SnippetDialog(self._window, {name: snippet(name, folding, destination) for name in LIBRARIES}).open()

        self._save("Export the folds", "folds.csv", lambda _: (folds_csv(folding), ""), then=show_use)

    def fold_folders(self, name: str) -> None:
        if (folding := self._session.folding) is None:
            return

        def copy(paths: list[Path]) -> None:
            destination = paths[0] / f"{folding.dataset.name} fold {name}".replace("/", "_")
            self._session.run(f"export {destination}", partial(copy_folds, folding, destination, name), self.done.emit)

        choose_paths(self._window, f"Where to make the folder of copies, with fold {name} as val", "folder", copy)

    def _save(
        self,
        title: str,
        name: str,
        content: Callable[[Progress], tuple[bytes, str]],
        *inputs: Path,
        then: Callable[[Path], None] = lambda destination: None,
    ) -> None:
        """`content` gives the file's bytes, and a sentence about them."""
        request, settings = self._session.request, self._session.settings
        opened = () if request is None or isinstance(request.source, Example) else request.source
        named = [Path(each) for each in (settings.truth_file, settings.impostor) if each is not None]
        kept = [*inputs, *named, *(each for each in opened if isinstance(each, Path))]

        def write(destination: Path) -> None:
            def work(progress: Progress) -> str:
                check_destination(destination, [".csv"], kept)
                progress(f"Writing {destination.name}", None)
                written, summary = content(progress)
                progress(f"Writing {destination.name}", None)
                write_atomically(destination, written)
                return f"Wrote {destination.name}. {summary}"

            def finish(report: str) -> None:
                self.done.emit(report)
                then(destination)

            self._session.run(f"export {destination}", work, finish)

        choose_destination(self._window, title, name, write)
