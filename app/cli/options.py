"""The command line's options, and the settings that they make."""

import argparse
import csv
from collections.abc import Sequence
from dataclasses import fields, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, NoReturn

from ...engine import Direction, InputError, Roles, Rule, Settings
from ...engine.base.settings import FILES_AS, METRICS
from ...engine.base.typed_numbers import typed_number
from ...engine.examples import EXAMPLES
from ...engine.folds.methods import METHODS
from ...engine.models.learners.catalogue import LEARNERS
from ...engine.results.operating_point import as_pinned
from ...engine.thresholds.rules import RULES
from ..exports.snippets import LIBRARIES
from ..exports.tables import TABLES

COMMANDS = {
    "report": "Evaluate prediction files, or cross-validate an image folder, with no display.",
    "split": "Make or inspect the folds of a table or an image folder, with no display.",
}
_OF_REPORT = "table", "samples", "apply", "decisions", "predictions", "repeats", "leak_worth"
_WINDOW = "Open the window. `rocfold report` and `rocfold split` need no display, and have their own --help."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}.", f"See {self.prog} --help.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # too slow for every start

        print(f"rocfold {version('rocfold')}")
        parser.exit()


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """`command` is `None` for the window."""
    command = arguments[0] if arguments and arguments[0] in COMMANDS else None
    options = _parser(command).parse_intermixed_args(arguments[bool(command) :])
    options.command = command
    return options


def settings_from(options: argparse.Namespace) -> Settings:
    def given(kind: type) -> dict[str, Any]:
        values = {field.name: getattr(options, field.name, None) for field in fields(kind)}
        return {
            name: tuple(each) if isinstance(each, list) else each for name, each in values.items() if each is not None
        }

    start = EXAMPLES[options.example].settings if options.example else Settings()
    if options.rule is not None:
        Rule.parse(options.rule)  # refuses a mistyped rule before any long work
    start = start if options.threshold is None else replace(start, rule=None)
    settings = replace(start, roles=Roles(**given(Roles)), **given(Settings))
    for pin in settings.pins:
        as_pinned(pin, settings)
    return settings


def options_by_setting() -> dict[str, str]:
    """For each field of `Settings` and `Roles` that has an option."""
    return {action.dest: action.option_strings[0] for action in _parser(None)._actions if action.option_strings}


def _number(text: str, what: str = "threshold") -> Decimal:
    try:
        return typed_number(text, what)
    except InputError as error:
        raise argparse.ArgumentTypeError(error.cause.removesuffix(".")) from error


def _list(text: str) -> list[str]:
    return next(csv.reader([text], skipinitialspace=True), [])


def _share(text: str) -> float:
    return float(_number(text, "share"))


def _parser(command: str | None) -> _Parser:
    parser = _Parser(
        prog=f"rocfold {command or ''}".strip(),
        description=COMMANDS.get(command or "", _WINDOW),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="prediction files, - for standard input, an image folder, or a saved analysis",
    )
    add("--example", choices=EXAMPLES, help="use a built-in example instead of a PATH")
    add("--version", action=_Version, nargs=0, help="show the version and exit")

    add = parser.add_argument_group("files").add_argument
    add("--truth-file", type=Path, metavar="FILE", help="holds the truth; joined on an id, else by position")
    add("--by-position", action="store_true", help="join the truth file in order, whatever its ids")
    add("--impostor", type=Path, metavar="FILE", help="holds impostor scores; PATH holds the genuine ones")
    add("--as", dest="files_as", choices=FILES_AS, help="what several files are")
    add("--sheet", metavar="NAME", help="the sheet of a workbook, or the table in an NPZ or JSON file")
    add("--truth-sheet", metavar="NAME", help="the same for the truth file")
    add("--encoding", metavar="NAME", help="the text encoding, if it is detected wrongly")

    add = parser.add_argument_group("columns, where their names do not settle it").add_argument
    add("--truth", metavar="COL", help="the actual class")
    add("--predicted", metavar="COL", help="the predicted class")
    add("--score", dest="scores", action="append", metavar="COL", help="repeat for each class or model")
    add("--fold", metavar="COL", help="the fold that tested each row")
    add("--group", metavar="COL", help="rows that must stay in one fold, such as a patient's")
    add("--id", metavar="COL", help="names the rows")
    add("--part", metavar="COL", help="train, val or test")
    add("--model-column", dest="model", metavar="COL", help="names the model, in a table with rows for several")
    add("--ignore", dest="ignored", action="append", metavar="COL", help="give this column no role")
    add("--unlabelled", metavar="LABEL", help="the truth that marks unlabelled rows, or none")
    add("--where", action="append", metavar="COL=VALUE", help="use only these rows; can be repeated")
    add("--label", metavar="NAME", help="the label of a multi-label file to evaluate")
    add("--classes", type=_list, metavar="A,B,…", help="the classes, in the order of their indexes or score columns")
    add("--order", type=_list, metavar="LOW,…,HIGH", help="the order of ratings that are given in words")

    add = parser.add_argument_group("scores and threshold").add_argument
    add("--positive", metavar="LABEL", help="the positive class")
    add("--direction", type=Direction, choices=list(Direction), help="which scores are positive")
    add("--no-softmax", dest="softmax", action="store_false", help="use a matrix of logits as it is")
    point = parser.add_argument_group("operating point").add_mutually_exclusive_group()
    point.add_argument("--threshold", type=_number, metavar="T", help="a fixed threshold")
    point.add_argument("--rule", help="; ".join(f"{kind.usage}: {kind.meaning}" for kind in RULES.values()))

    add("--pin", dest="pins", action="append", metavar="RULE|T", help="another point to compare; can be repeated")
    add("--prevalence", type=_share, metavar="P", help="the share of positives in use, for precision and cost")

    add = parser.add_argument_group("further figures").add_argument
    add("--confidence", type=_share, metavar="LEVEL", help="of intervals and guarantees (default 0.95)")
    add("--subgroup", metavar="COL", help="give the rates for each value of this column")
    add("--max-fpr", type=_share, metavar="FPR", help="where the partial AUC ends (default 0.1)")

    add = parser.add_argument_group("folds").add_argument
    add("--method", choices=METHODS, help="default: the input's own folds, else stratified")
    add("-k", type=int, metavar="N", help="the number of folds (default 5)")
    add("--seed", type=int, metavar="N", help="fixes the shuffle and the bootstrap (default 0)")
    add("--no-shuffle", dest="shuffle", action="store_false", help="keep the rows in order")
    add("--test-size", type=_share, metavar="SHARE", help="the holdout's test share (default 0.2)")
    add(
        "--group-from",
        metavar="folder|none|REGEX",
        help="groups from sub-folders, or from file names or ids; none ignores all",
    )
    add("--split-copies", action="store_true", help="let copies of a picture fall in different folds")

    add = parser.add_argument_group("image folders and verification").add_argument
    models = "; ".join(f"{name}: {learner.title}" for name, learner in LEARNERS.items())
    add("--model", dest="image_models", action="append", choices=LEARNERS, help=f"repeat to compare. {models}")
    add("--epochs", type=int, metavar="N", help="of the cnn (default 10)")
    add("--image-size", type=int, metavar="PIXELS", help="of the cnn (default 64)")
    add("--weights", type=Path, metavar="DIR", help="a local copy of the pretrained model")
    add("--download", action="store_true", help="agree to fetch the pretrained model from huggingface.co")
    add("--verify", action="store_true", help="same-or-different pairs, from a folder for each identity or embeddings")
    add("--pairs", metavar="all|N|FILE", help="every pair, a sample, or a list like LFW's pairs.txt")
    add("--metric", choices=METRICS, help="the distance between embeddings (default euclidean)")

    parser.set_defaults(**dict.fromkeys(["json", "out", *_OF_REPORT]))
    if command is not None:
        add = parser.add_argument_group("output").add_argument
        add("--json", action="store_true", help="print one JSON object instead of tables")
        written = (
            "the report as .html, .pdf, .xlsx, .csv or .json, or the analysis as .rocfold"
            if command == "report"
            else "id, label, group and fold as .csv"
        )
        add("--out", type=Path, metavar="FILE", help=f"also write {written}")
    if command == "report":
        add("--table", choices=TABLES, default="rows", help="the table that --out writes as .csv (default: rows)")
        add("--samples", type=Path, metavar="FILE", help="write the misjudged rows as .csv, worst first")
        add("--apply", type=Path, metavar="FILE", help="apply the threshold to these new scores")
        add("--decisions", type=Path, metavar="FILE", help="the .csv to which --apply writes its decisions")
        add("--predictions", type=Path, metavar="FILE", help="write an image folder's out-of-fold scores as .csv")
        add("--repeats", type=int, metavar="N", help="show how a holdout and k-fold move over this many seeds")
        add("--leak-worth", action="store_true", help="train with and without copies and groups kept together")
    if command == "split":
        add("--compare", action="store_true", help="set plain, stratified and grouped folds side by side")
        add("--snippet", choices=LIBRARIES, help="print the lines that use the --out file from this library")
        add("--copy-to", type=Path, metavar="DIR", help="copy the images into train and val folders of a new DIR")
        add("--val-fold", metavar="NAME", help="the fold that --copy-to puts in val (default: the first)")
    return parser
