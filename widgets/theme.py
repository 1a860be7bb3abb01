"""Colours, and the small pieces from which every view is made."""

import html
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QImage, QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QTabBar, QToolButton, QVBoxLayout, QWidget

from ..engine.arrays import Pixels
from ..engine.metrics.rates import Metric

PAPER = QColor("#ffffff")
WINDOW = QColor("#f1f3f6")
INK = QColor("#1d2630")
MUTED = QColor("#5b6673")
FAINT = QColor("#d9dee4")
REST = QColor("#8d96a1")
SELECTED = QColor("#dcebf7")
MEAN = QColor("#6b3fa0")
WARNING = QColor("#b34700")
# Neither is a class colour, so that a matrix cell never reads as a class.
RIGHT, WRONG = QColor("#2b5a8a"), QColor("#c2410c")

# Okabe and Ito's palette, then some of Paul Tol's: both stay distinct for colour-blind readers.
_CLASS_COLOURS = "0072b2 e69f00 009e73 cc79a7 56b4e9 d55e00 332288 999933 882255 44aa99 aa4499 ddcc77".split()  # noqa: SIM905


def series_colour(index: int) -> QColor:
    return QColor(f"#{_CLASS_COLOURS[index % len(_CLASS_COLOURS)]}")


class ClassColours:
    """A class keeps its colour in every view. Anything else, such as "the rest", is grey."""

    def __init__(self, classes: Sequence[str] = ()) -> None:
        self._index = {name: index for index, name in enumerate(classes)}
        self._colours = list(map(series_colour, range(len(_CLASS_COLOURS))))

    def __getitem__(self, name: str) -> QColor:
        index = self._index.get(name)
        return REST if index is None else self._colours[index % len(self._colours)]


def palette() -> QPalette:
    colours = QPalette(QColor("#f7f8fa"), WINDOW)
    role = QPalette.ColorRole
    for text in role.WindowText, role.Text, role.ButtonText, role.HighlightedText:
        colours.setColor(text, INK)
        colours.setColor(QPalette.ColorGroup.Disabled, text, REST)
    colours.setColor(role.Base, PAPER)
    colours.setColor(role.Highlight, QColor("#8fc1e6"))
    return colours


def with_alpha(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)


def ink_on(background: QColor) -> QColor:
    brightness = 0.299 * background.red() + 0.587 * background.green() + 0.114 * background.blue()
    return INK if brightness > 140 else PAPER


def image_of(pixels: Pixels) -> QImage:
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def scaled(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    changed = QFont(font)
    changed.setPointSizeF(font.pointSizeF() * factor)
    changed.setBold(bold)
    return changed


def label(text: str = "", style: str = "", *, wraps: bool = False) -> QLabel:
    """A label that never reads its text as HTML. `style` is a name in the style sheet."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setObjectName(style)
    made.setWordWrap(wraps)
    return made


def tooltip(*lines: str) -> str:
    """Tooltips are always rich text, so their content is escaped."""
    return "<p style='white-space:pre-wrap'>" + "<br>".join(html.escape(line) for line in lines if line) + "</p>"


def metric_tooltip(metric: Metric, *, undefined: bool = False, more: str = "") -> str:
    reason = f"Undefined here: {metric.undefined_when}." if undefined else ""
    return tooltip(reason, f"{metric.title} = {metric.formula}", f"Also called: {metric.other_names}", more)


def menu_text(text: str) -> str:
    """Buttons and menus take & for a shortcut mark."""
    return text.replace("&", "&&")


def tool_button(text: str, tip: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setToolTip(tip and tooltip(tip))
    return button


def flat_tabs(name: str) -> QTabBar:
    tabs = QTabBar()
    tabs.setObjectName("flat_tabs")
    tabs.setAccessibleName(name)
    tabs.setDrawBase(False)
    tabs.setExpanding(False)
    return tabs


def row(*parts: tuple[QWidget, int]) -> QHBoxLayout:
    """Each widget with its stretch."""
    made = QHBoxLayout()
    for widget, stretch in parts:
        made.addWidget(widget, stretch)
    return made


class SidedPage(QWidget):
    """Controls stand beside the views rather than above them, because the tabs are low."""

    def __init__(self, controls: Sequence[QWidget], views: Sequence[QWidget]) -> None:
        super().__init__()
        side = QWidget()
        side.setFixedWidth(12 * self.fontMetrics().height())
        column = QVBoxLayout(side)
        column.setContentsMargins(6, 4, 4, 0)
        for control in controls:
            column.addWidget(control)
        column.addStretch()
        layout = row((side, 0), *((view, 1) for view in views))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)


class Card(QFrame):
    """A white panel with a heading, controls to its right, and a body."""

    def __init__(self, heading: str, *controls: QWidget) -> None:
        super().__init__()
        self.heading = label(heading, "heading")
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(8, 5, 8, 6)
        self.body.setSpacing(4)
        self.top = row((self.heading, 1), *((control, 0) for control in controls))
        self.body.addLayout(self.top)
