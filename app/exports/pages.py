"""The report as one self-contained HTML page, and that page as PDF. Neither needs the GUI thread."""

import base64
import html
import io
import math
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from ...engine.display import counted, percent
from ...engine.progress import Progress
from . import contents
from .as_text import printable
from .contents import Block, Grid, Report, Title
from .plot_files import in_memory, png
from .provenance import provenance
from .report_plots import HEIGHT, WIDTH, Figure

_PDF_WIDTH = 980  # in the page's pixels: two plots side by side
_FOOT, _GAP = 30, 8
_Placed = tuple[QTextDocument, float, float]  # with how much of it is on earlier pages, and its top on this one
_MOST_COLUMNS = 13  # a wider table continues below


def _text(text: str) -> str:
    return html.escape(printable(text))


def _block(block: Block) -> str:
    if isinstance(block, Title):
        return f"<h{block.level}>{_text(block.text)}</h{block.level}>"
    if not isinstance(block, Grid):
        return f"<p{' class=warning' * block.startswith('Warning: ')}>{_text(block)}</p>"
    starts = range(1, max(len(block.rows[0]), 2), _MOST_COLUMNS)
    return "\n".join(_table([[row[0], *row[start : start + _MOST_COLUMNS]] for row in block.rows]) for start in starts)


def _table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = (
        "".join(
            f"<{tag} align={'right' if column else 'left'}>{_text(cell)}</{tag}>" for column, cell in enumerate(row)
        )
        for row, tag in zip(rows, ["th", *["td"] * len(rows)], strict=False)
    )
    return (
        f"<table class=numbers><thead><tr>{header}</tr></thead>\n"
        + "\n".join(f"<tr>{row}</tr>" for row in body)
        + "</table>"
    )


def _plots(figures: Sequence[Figure]) -> Iterator[str]:
    for start in range(0, len(figures), 2):
        cells = (
            f'<td><b>{_text(each.title)}</b><br><img alt="{_text(each.title)}" width={WIDTH} height={HEIGHT} '
            f'src="data:image/png;base64,{base64.b64encode(png(each.image)).decode()}"></td>'
            for each in figures[start : start + 2]
        )
        yield f"<table><tr>{''.join(cells)}</tr></table>"


def _decision(report: Report) -> str:
    outcome = report.first.details.outcome
    evaluation = outcome.evaluation
    if evaluation.has_positive:
        return report.first.details.sentence
    rows = counted(len(evaluation.dataset), evaluation.dataset.source.row_noun)
    accuracy = percent(outcome.confusion().accuracy)
    return f"{accuracy} of {rows} are put in the right one of {len(evaluation.classes):,} classes."


def sections(report: Report, figures: Sequence[Figure], progress: Progress) -> list[str]:
    """Each is kept on one page, if it fits on one."""
    progress("Writing the report", None)
    analysis = report.first
    made = (f"<tr><td>{_text(name)}</td><td>{_text(value)}</td></tr>" for name, value in provenance(report, progress))
    opening = f"<h1>{_text(analysis.dataset.name)}</h1><p class=decision>{_text(_decision(report))}</p>"
    found = [opening + "\n".join(map(_block, contents.source(analysis.dataset, report.notices))), *_plots(figures), ""]
    for block in *contents.results(report), *contents.fold_balance(analysis.folding):
        if isinstance(block, Title) and "<table" in found[-1]:
            found.append("")
        found[-1] += f"{_block(block)}\n"
    return [*found, f"<h2>How it was made</h2><table class=about>{''.join(made)}</table>"]


def as_html(title: str, parts: Sequence[str]) -> str:
    template = Template((files("rocfold.resources") / "report.html").read_text("utf-8"))
    return template.substitute(title=_text(title), body="\n".join(f"<div>{part}</div>" for part in parts))


def as_pdf(title: str, parts: Sequence[str], progress: Progress) -> bytes:
    font = QFont()
    font.setPixelSize(15)
    with in_memory(content := io.BytesIO()) as buffer:
        writer = QPdfWriter(buffer)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(14, 12, 14, 10), QPageLayout.Unit.Millimeter)
        writer.setTitle(printable(title))
        scale = writer.width() / _PDF_WIDTH
        pages = _paged(parts, font, height := writer.height() / scale - _FOOT, progress)
        with QPainter(writer) as painter:
            painter.scale(scale, scale)
            painter.setFont(font)
            for number, placed in enumerate(pages, 1):
                if number > 1:
                    writer.newPage()
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                painter.drawText(QRectF(0, height, _PDF_WIDTH, _FOOT), corner, f"{number} / {len(pages)}")
                for document, skipped, top in placed:
                    painter.save()
                    painter.translate(0, top - skipped)
                    document.drawContents(painter, QRectF(0, skipped, _PDF_WIDTH, height))
                    painter.restore()
    return content.getvalue()


def _paged(parts: Sequence[str], font: QFont, height: float, progress: Progress) -> list[list[_Placed]]:
    """Qt's own paging would part a heading from its table."""
    pages: list[list[_Placed]] = []
    used = math.inf
    for number, part in enumerate(parts):
        progress("Writing the PDF", number / len(parts))
        document = QTextDocument()
        document.setDefaultFont(font)
        document.setUseDesignMetrics(True)
        document.setHtml(as_html("", [part]))
        document.setTextWidth(_PDF_WIDTH)
        if used + (needed := document.size().height()) <= height:
            pages[-1].append((document, 0, used))
            used += needed + _GAP
        else:
            document.setPageSize(QSizeF(_PDF_WIDTH, height))
            pages += [[(document, page * height, 0)] for page in range(document.pageCount())]
            used = needed + _GAP
    return pages
