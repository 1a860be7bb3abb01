"""The point, the intervals and the further figures of one model as JSON values."""

import math
from decimal import Decimal
from typing import Any

from ...engine import Analysis, Rule
from ...engine.base.settings import Settings
from ...engine.details import Details
from ...engine.metrics.many_classes import most_confused
from ...engine.metrics.rates import defined, expected_cost, precision_at
from ...engine.presentation.detail_tables import MOST_CONFUSED
from ...engine.presentation.sentence import sentence
from ...engine.results.operating_point import condition
from ...engine.results.outcome import Outcome
from ...engine.results.subgroups import SUBGROUP_RATES
from ...engine.results.uncertainty.resampling import Interval

Json = dict[str, Any]


def further(analysis: Analysis) -> Json:
    details = analysis.details
    evaluation, found = details.outcome.evaluation, {}
    if evaluation.has_positive:
        found = dict.fromkeys(["auc", "auc_ci", "average_precision", "eer"]) | _positive_class(analysis, details)
    for key, figure in details.figures.items():
        found |= {key: defined(figure.value), f"{key}_ci": _interval(figure.interval)}
    errors = most_confused(details.outcome.confusion(), MOST_CONFUSED)
    names = evaluation.classes
    return found | {"most_confused": [{"actual": names[a], "predicted": names[p], "rows": n} for a, p, n in errors]}


def _interval(interval: Interval | None) -> list[float] | None:
    return None if interval is None or math.isnan(interval[0]) else list(interval)


def _number(threshold: Decimal | None) -> float | None:
    return float(threshold) if threshold is not None and math.isfinite(threshold) else None


def _positive_class(analysis: Analysis, details: Details) -> Json:
    outcome, settings, held_out = details.outcome, analysis.settings, details.held_out
    ranking = outcome.evaluation.ranking
    intervals = {key: _interval(each) for key, each in details.rate_intervals.items()}
    return {
        "positive": outcome.evaluation.positive_name,
        "direction": ranking and ranking.score.axis.direction.value,
        "operating_point": _point(outcome, settings) | {"intervals": intervals},
        "held_out": held_out
        and {key: defined(each.mean) for key, each in held_out.rates.items()}
        | {
            "thresholds": list(map(_number, held_out.thresholds)),
            "sd": {key: defined(each.sd) for key, each in held_out.rates.items()},
            "fold_count": {key: each.folds for key, each in held_out.rates.items()},
            "validation": held_out.apparent and vars(held_out.apparent) | held_out.apparent.rates(),
        },
        "pinned": [
            {"rule": text, "unmet": pin} if isinstance(pin, str) else _point(pin, settings)
            for text, pin in zip(settings.pins, analysis.pins, strict=True)
        ],
        "tpr_at_fpr": [
            {
                "fpr": float(level.fpr),
                "tpr": level.counts.rates()["tpr"],
                "threshold": _number(level.threshold),
                "supported": level.is_supported,
                "negatives_needed": level.negatives_needed,
                "fold_mean": defined(level.fold_mean),
                "fold_sd": defined(level.fold_sd),
            }
            for level in details.levels
        ],
        "calibration": (bins := details.calibration)
        and [
            {"rows": rows, "predicted": defined(predicted), "observed": defined(observed)}
            for rows, predicted, observed in zip(bins.rows.tolist(), bins.predicted, bins.observed, strict=True)
        ],
        "subgroups": _subgroups(details),
    }


def _point(outcome: Outcome, settings: Settings) -> Json:
    ranking, rule, threshold = outcome.evaluation.ranking, outcome.point.rule, outcome.point.threshold
    counts, prevalence = outcome.counts, settings.prevalence
    costs = rule.costs if isinstance(rule, Rule) else None
    point: Json = {"rule": str(rule), "threshold": _number(threshold), "comparison": None, "condition": None}
    if ranking is not None and threshold is not None:
        point["comparison"] = ranking.score.axis.direction.comparison
        point["condition"] = condition(ranking.score, threshold)
    return (
        point
        | vars(counts)
        | counts.rates()
        | {
            "precision_at_prevalence": prevalence and defined(precision_at(counts, prevalence)),
            "cost": costs and defined(expected_cost(counts, *costs, prevalence)),
            "sentence": sentence(outcome),
            "rule_met": not outcome.point.is_unmet,
        }
    )


def _subgroups(details: Details) -> list[Json] | None:
    subgroups = details.subgroups
    if subgroups is None:
        return None
    counts, intervals = subgroups.counts(details.outcome), subgroups.intervals(details.outcome, details.resampler)
    return [
        {"name": name, **vars(counts.at(index)), **counts.at(index).rates(), "auc": defined(subgroups.aucs[index])}
        | {"intervals": {rate.key: _interval(intervals(index, rate)) for rate in SUBGROUP_RATES}}
        for index, name in enumerate(subgroups.names)
    ]
