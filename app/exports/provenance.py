"""How a report was made."""

from datetime import date
from importlib.metadata import version

from ...engine.base.progress import Progress
from ...engine.reading.fingerprints import hashed
from .contents import Report
from .repeat_command import repeating_command


def provenance(report: Report, progress: Progress) -> list[tuple[str, str]]:
    analysis = report.first
    inputs = [
        (f"SHA-256 of {each.name}", hashed(each, progress).sha256 or "unknown: it cannot be read again as it was")
        for each in analysis.dataset.inputs
    ]
    return [
        ("Input", f"{analysis.dataset.name}: {analysis.dataset.summary}"),
        *inputs,
        ("Read as", analysis.dataset.source.reading),
        ("Folds", analysis.fold_meaning),
        ("Seed", str(analysis.settings.seed)),
        ("Made by", f"rocfold {version('rocfold')}, on {date.today()}"),
        ("Command", repeating_command(report)),
    ]
