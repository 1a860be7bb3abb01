"""The command that repeats a result."""

import csv
import io
import os
import shlex
import subprocess
from dataclasses import replace
from pathlib import Path

from ...engine import Settings
from ...engine.examples import EXAMPLES
from ..cli.options import options_by_setting
from .contents import Report

_FILES = "truth_file", "impostor", "weights", "pairs"


def repeating_command(report: Report) -> str:
    """To be run in the folder of the inputs. It names no folder above that, since a report is passed on."""
    analysis, options = report.first, options_by_setting()
    settings, training = replace(analysis.settings, download=False), analysis.training
    if training is not None:  # the scores keep the folds that made them
        made = {name: getattr(training.settings, name) for name in ("epochs", "image_size", "image_models")}
        settings = replace(settings, **made, **(training.settings.of_folds if analysis.is_stale else {}))
    if report.example and settings.threshold is None and settings.rule == EXAMPLES[report.example].settings.rule:
        settings = replace(settings, rule=None)
    paths = [each.path for each in analysis.dataset.inputs if each.path is not None]
    named = {
        name: Path(value).absolute()
        for name in _FILES
        if (value := getattr(settings, name)) and Path(value).absolute() in paths
    }
    sources = [
        _shown(each.path, paths) if each.path else "-"
        for each in analysis.dataset.inputs
        if each.path not in named.values()
    ]
    words = ["rocfold", "report", *([f"--example={report.example}"] if report.example else sources)]
    chosen = {name: value for name, value in vars(settings.roles).items() if value} | settings.chosen()
    chosen |= {name: _shown(path, paths) for name, path in named.items()} | (
        {"weights": Path(settings.weights).name} if settings.weights else {}
    )
    for name, value in chosen.items():
        if name in options:
            words += _words(options[name], name, value)
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _shown(path: Path, among: list[Path]) -> str:
    same_drive = [each.parent for each in among if each.anchor == path.anchor]
    relative = str(path.relative_to(os.path.commonpath(same_drive)))
    return f".{os.sep}{relative}" if relative.startswith("-") else relative


def _words(option: str, name: str, value: object) -> list[str]:
    """With `=`, so that a value may start with a dash."""
    if isinstance(getattr(Settings, name, None), bool):
        return [option]
    if isinstance(value, tuple) and name in ("classes", "order"):
        csv.writer(line := io.StringIO(), lineterminator="").writerow(value)
        value = line.getvalue()
    return [
        f"{option}{'=' * option.startswith('--')}{each}" for each in (value if isinstance(value, tuple) else [value])
    ]
