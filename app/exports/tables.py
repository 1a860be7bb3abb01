"""Every table of a report with its numbers in full, for CSV and xlsx. Most are the JSON's lists, laid flat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from . import as_json
from .as_json import Json
from .contents import Report

if TYPE_CHECKING:
    import polars as pl


def _flat(record: Json, prefix: str = "") -> Json:
    """An interval becomes two columns."""
    flat: Json = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}_")
        elif isinstance(value, list) and (key.endswith("_ci") or prefix.endswith("intervals_")):
            flat |= {f"{prefix}{key}_low": value[0], f"{prefix}{key}_high": value[1]}
        elif not isinstance(value, list):
            flat[prefix + key] = value
    return flat


@dataclass(frozen=True, eq=False)
class ReportTables:
    report: Report

    @cached_property
    def json(self) -> Json:
        return as_json.report(self.report, with_matrix=False)

    def by_model(self, records: Callable[[Json], list[Json] | None]) -> list[Json]:
        return [
            {"model": model["name"]} | _flat(each) for model in self.json["models"] for each in records(model) or ()
        ]

    def frame(self, name: str) -> "pl.DataFrame":
        import polars as pl

        from . import row_tables

        if name in LONG:
            return (row_tables.curve_frame if name == "curve" else row_tables.rows_frame)(self.report.first)
        texts = [
            {key: row_tables.valid(value) if isinstance(value, str) else value for key, value in record.items()}
            for record in _RECORDS[name](self)
        ]
        return pl.DataFrame(texts, infer_schema_length=None)


def _summary(model: Json) -> list[Json]:
    apart = {"name", "per_class", "weighted", "macro", "operating_point"}
    return [{key: value for key, value in model.items() if key not in apart and value is not None}]


def _classes(model: Json) -> list[Json]:
    averages = [{"average": name} | model[name] for name in ("weighted", "macro")]
    return [{"class": name, "average": None} | row for name, row in model["per_class"].items()] + averages


def _confusion(tables: ReportTables) -> Iterator[Json]:
    for analysis in tables.report.analyses:
        evaluation, matrix = analysis.details.outcome.evaluation, analysis.details.outcome.confusion()
        for actual, predicted, rows in zip(
            *(each.tolist() for each in (matrix.actual, matrix.predicted, matrix.counts)), strict=True
        ):
            names = {"actual": evaluation.classes[actual], "predicted": evaluation.classes[predicted]}
            yield {"model": evaluation.model.name, **names, "rows": rows}


def _balance(tables: ReportTables) -> Iterator[Json]:
    folding = tables.report.first.folding
    for fold, *parts in zip(folding.split.names, folding.balance.train, folding.balance.test, strict=True):
        for name, train, test in zip(folding.dataset.classes, *(part.tolist() for part in parts), strict=True):
            yield {"fold": fold, "class": name, "train": train, "test": test}


def _listed(key: str) -> Callable[[ReportTables], list[Json]]:
    return lambda tables: tables.by_model(lambda model: model.get(key))


_RECORDS: dict[str, Callable[[ReportTables], list[Json] | Iterator[Json]]] = {
    "summary": lambda tables: tables.by_model(_summary),
    "points": lambda tables: tables.by_model(
        lambda model: model.get("positive") and [model["operating_point"], *model["pinned"]]
    ),
    "classes": lambda tables: tables.by_model(_classes),
    "confusion": _confusion,
    "folds": _listed("folds"),
    "balance": _balance,
    "levels": _listed("tpr_at_fpr"),
    "calibration": _listed("calibration"),
    "subgroups": _listed("subgroups"),
    "confused": _listed("most_confused"),
    "comparisons": lambda tables: tables.json["comparisons"],
    "notices": lambda tables: tables.json["notices"],
}
LONG = "curve", "rows"  # these grow with the rows, and are for the first model
TABLES = (*_RECORDS, *LONG)
