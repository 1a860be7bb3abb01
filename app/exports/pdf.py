"""The report's HTML sections, set as the pages of a PDF."""

import io
import math
from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from ...engine.base.progress import Progress
from ...engine.base.translation import tr
from ..state.drawing import Steps
from .as_text import printable
from .pages import as_html
from .plot_files import in_memory

_PDF_WIDTH = 980  # in the page's pixels: two plots side by side
_FOOT = 30
_GAP = 8
_Placed = tuple[QTextDocument, float, float]  # with how much of it is on earlier pages, and its top on this one


def as_pdf(title: str, parts: Sequence[str], progress: Progress) -> Steps[bytes]:
    font = QFont()
    font.setPixelSize(15)
    content = io.BytesIO()
    with in_memory(content) as buffer:
        writer = QPdfWriter(buffer)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(14, 12, 14, 10), QPageLayout.Unit.Millimeter)
        writer.setTitle(printable(title))
        scale = writer.width() / _PDF_WIDTH
        height = writer.height() / scale - _FOOT
        pages = yield from _paged(parts, font, height, progress)
        with QPainter(writer) as painter:
            painter.scale(scale, scale)
            painter.setFont(font)
            for number, placed in enumerate(pages, 1):
                if number > 1:
                    writer.newPage()
                for document, skipped, top in placed:
                    painter.save()
                    painter.translate(0, top - skipped)
                    document.drawContents(painter, QRectF(0, skipped, _PDF_WIDTH, height))
                    painter.restore()
                    yield
                # Last, or the sections' backgrounds would cover it.
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                painter.drawText(QRectF(0, height, _PDF_WIDTH, _FOOT), corner, f"{number} / {len(pages)}")
    return content.getvalue()


def _paged(parts: Sequence[str], font: QFont, height: float, progress: Progress) -> Steps[list[list[_Placed]]]:
    """Qt's own paging would part a heading from its table."""
    pages: list[list[_Placed]] = []
    used = math.inf
    for number, part in enumerate(parts):
        progress(tr("Writing the PDF"), number / len(parts))
        document = QTextDocument()
        document.setDefaultFont(font)
        document.setUseDesignMetrics(True)
        document.setHtml(as_html("", [part]))
        document.setTextWidth(_PDF_WIDTH)
        needed = document.size().height()
        if used + needed <= height:
            pages[-1].append((document, 0, used))
            used += needed + _GAP
        else:
            document.setPageSize(QSizeF(_PDF_WIDTH, height))
            pages += [[(document, page * height, 0)] for page in range(document.pageCount())]
            used = needed + _GAP
        yield
    return pages
