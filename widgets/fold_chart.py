"""The classes in each fold's training and test part, against the overall share."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from ..engine.arrays import Floats, Ints
from ..engine.display import percent, quoted_list
from ..engine.folds.folding import Folding
from . import theme
from .fold_list import FoldList
from .shown import fold_title

_MOST_MARKED_CLASSES = 12
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class FoldChart(FoldList):
    """A row for each fold with two stacked bars. Marks show where the classes would meet at their overall shares."""

    def __init__(self) -> None:
        super().__init__("Classes in each fold")
        self.setObjectName("fold_chart")
        self.folding: Folding | None = None
        self._colours = theme.ClassColours()
        self._as_shares = False
        self._largest = [1, 1]
        self._name_width = 0

    def minimumSizeHint(self) -> QSize:
        return QSize(16, 5) * self.fontMetrics().height()

    def show_folding(self, folding: Folding, colours: theme.ClassColours) -> None:
        if folding is self.folding:
            return
        self.folding, self._colours, self.selected = folding, colours, None
        self._largest = [int(part.sum(axis=1).max(initial=1)) for part in self._parts()]
        metrics, names = QFontMetrics(self.small_font()), folding.split.names
        widest = max(metrics.horizontalAdvance(fold_title(name)) for name in ["Overall %", *names[-1:], *names[:20]])
        self._name_width = min(widest, 8 * metrics.height()) + metrics.height() + 8
        self.rearrange()

    def show_as_shares(self, as_shares: bool) -> None:
        self._as_shares = as_shares
        self.viewport().update()

    @property
    def has_marks(self) -> bool:
        return self.folding is not None and len(self.folding.dataset.classes) <= _MOST_MARKED_CLASSES

    def _parts(self) -> tuple[Ints, Ints]:
        assert self.folding is not None
        return self.folding.balance.train, self.folding.balance.test

    def arrangement(self, room: QSize) -> tuple[int, int, QSize]:
        count, line = len(self.folding.split) if self.folding else 0, QFontMetrics(self.small_font()).height()
        height = min(max(room.height() // max(count, 1), line), 2 * line)
        return count, 1, QSize(max(room.width(), 1), height)

    def header_height(self) -> int:
        return 2 * self.fontMetrics().height() + 4

    def _bar_areas(self, box: QRect) -> list[QRectF]:
        width, inset = (box.width() - self._name_width) / 2 - 6, 2 if box.height() > 18 else 0.5
        return [
            QRectF(self._name_width + part * (width + 9), box.top() + inset, width, box.height() - 2 * inset)
            for part in range(2)
        ]

    def _edges(self, area: QRectF, counts: Ints, part: int) -> Floats:
        whole = max(counts.sum(), 1) if self._as_shares else self._largest[part]
        edges: Floats = area.left() + area.width() * np.concatenate([[0], np.cumsum(counts)]) / whole
        return edges

    def paint_header(self, painter: QPainter, box: QRect) -> None:
        assert self.folding is not None
        overall, line = self.folding.balance.overall, self.fontMetrics().height()
        titles = self._bar_areas(QRect(0, 0, box.width(), line))
        bars = QRect(0, line, box.width(), line + 1)
        painter.setPen(theme.MUTED)
        painter.drawText(bars.adjusted(3, 0, 0, 0), _LEFT, "Overall %")
        for title, area, name in zip(titles, self._bar_areas(bars), ("Training part", "Test part"), strict=True):
            painter.setPen(theme.MUTED)
            painter.drawText(title, _LEFT, name)
            edges = area.left() + area.width() * np.concatenate([[0], np.cumsum(overall)]) / overall.sum()
            self._paint_bar(painter, area, edges, overall, as_shares=True)

    def paint_fold(self, painter: QPainter, box: QRect, fold: int) -> None:
        assert self.folding is not None
        overall, is_flagged = self.folding.balance.overall, bool(self.lacking(fold))
        name = ("⚠ " if is_flagged else "") + fold_title(self.folding.split.names[fold])
        painter.setPen(theme.WARNING if is_flagged else theme.INK)
        fitted = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, self._name_width - 5)
        painter.drawText(box.adjusted(3, 0, 0, 0), _LEFT, fitted)
        for part, (area, counts) in enumerate(zip(self._bar_areas(box), self._parts(), strict=True)):
            edges = self._edges(area, counts[fold], part)
            self._paint_bar(painter, area, edges, counts[fold], as_shares=self._as_shares)
            if self.has_marks:
                for x in edges[0] + (edges[-1] - edges[0]) * np.cumsum(overall)[:-1] / overall.sum():
                    painter.fillRect(QRect(round(x) - 1, box.top(), 1, box.height()), theme.INK)

    def _paint_bar(self, painter: QPainter, area: QRectF, edges: Floats, counts: Ints, *, as_shares: bool) -> None:
        assert self.folding is not None
        pixels, metrics, total = np.rint(edges).astype(int), painter.fontMetrics(), counts.sum()
        # A class too small for a pixel is still drawn, unless there are too many to tell apart.
        for index in np.flatnonzero(counts if self.has_marks else np.diff(pixels)).tolist():
            colour, width = (
                self._colours[self.folding.dataset.classes[index]],
                int(pixels[index + 1] - pixels[index]),
            )
            segment = QRectF(int(pixels[index]), area.top(), max(width, 1), area.height()).toRect()
            painter.fillRect(segment, colour)
            if width < metrics.averageCharWidth():
                continue
            share = float(counts[index] / total)
            texts = [percent(share), f"{100 * share:.0f}"] if as_shares else [f"{counts[index]:,}"]
            if fitting := [text for text in texts if metrics.horizontalAdvance(text) + 2 <= width]:
                painter.setPen(theme.ink_on(colour))
                painter.drawText(segment, Qt.AlignmentFlag.AlignCenter, fitting[0])

    def lacking(self, fold: int) -> list[str]:
        assert self.folding is not None
        balance, classes = self.folding.balance, self.folding.dataset.classes
        return [
            f"Its {part} part holds no {quoted_list(classes[index] for index in np.flatnonzero(lacks[fold]))}."
            for part, lacks in (("test", balance.lacking_in_test), ("training", balance.lacking_in_train))
            if lacks[fold].any()
        ]

    def describe(self, fold: int, pixel: QPoint) -> list[str]:
        assert self.folding is not None
        train, test = (part[fold] for part in self._parts())
        lines = [f"{fold_title(self.folding.split.names[fold])}: {train.sum():,} training, {test.sum():,} test"]
        for part, (area, counts) in enumerate(zip(self._bar_areas(self.box_of(fold)), (train, test), strict=True)):
            index = int(self._edges(area, counts, part).searchsorted(pixel.x(), "right")) - 1
            if 0 <= index < len(counts):
                overall = self.folding.balance.overall
                shares = percent(counts[index] / counts.sum()), percent(overall[index] / overall.sum())
                name = self.folding.dataset.classes[index]
                lines.append(f"{name}: {counts[index]:,}, or {shares[0]} of this part; {shares[1]} overall")
        return lines + self.lacking(fold)
