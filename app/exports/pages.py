"""The report as one self-contained HTML page."""

import base64
import html
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template

from ...engine.base.formatting import counted, percent
from ...engine.base.progress import Progress
from . import contents
from .as_text import printable
from .contents import Block, Grid, Report, Title
from .plot_files import png
from .provenance import provenance
from .report_plots import HEIGHT, WIDTH, ReportPlot

_MOST_COLUMNS, _MOST_ROWS = 13, 55  # a larger table continues below, so that each piece fits a page


def _text(text: str) -> str:
    return html.escape(printable(text))


def _block(block: Block) -> str:
    if isinstance(block, Title):
        return f"<h{block.level}>{_text(block.text)}</h{block.level}>"
    if not isinstance(block, Grid):
        return f"<p{' class=warning' * block.startswith('Warning: ')}>{_text(block)}</p>"
    starts = range(1, max(len(block.rows[0]), 2), _MOST_COLUMNS)
    return "\n".join(_table([[row[0], *row[start : start + _MOST_COLUMNS]] for row in block.rows]) for start in starts)


def _pieces(block: Block) -> list[Block]:
    if not isinstance(block, Grid):
        return [block]
    starts = range(1, max(len(block.rows), 2), _MOST_ROWS)
    return [Grid([block.rows[0], *block.rows[start : start + _MOST_ROWS]]) for start in starts]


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


def _plots(figures: Sequence[ReportPlot]) -> Iterator[str]:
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
    rows = counted(len(evaluation.dataset), evaluation.dataset.source.row_unit)
    accuracy = percent(outcome.confusion().accuracy)
    return f"{accuracy} of {rows} are put in the right one of {len(evaluation.classes):,} classes."


def sections(report: Report, figures: Sequence[ReportPlot], progress: Progress) -> list[str]:
    """Each is kept on one page, if it fits on one."""
    analysis = report.first
    made = (f"<tr><td>{_text(name)}</td><td>{_text(value)}</td></tr>" for name, value in provenance(report, progress))
    progress("Writing the report", None)
    opening = f"<h1>{_text(analysis.dataset.name)}</h1><p class=decision>{_text(_decision(report))}</p>"
    found = [opening + "\n".join(map(_block, contents.source(analysis.dataset, report.notices))), *_plots(figures), ""]
    for block in *contents.results(report), *contents.fold_balance(analysis.folding):
        for number, piece in enumerate(_pieces(block)):
            if number or (isinstance(piece, Title) and "<table" in found[-1]):
                found.append("")
            found[-1] += f"{_block(piece)}\n"
    return [*found, f"<h2>How it was made</h2><table class=about>{''.join(made)}</table>"]


def as_html(title: str, parts: Sequence[str]) -> str:
    template = Template((files("rocfold.resources") / "report.html").read_text("utf-8"))
    return template.substitute(title=_text(title), body="\n".join(f"<div>{part}</div>" for part in parts))
