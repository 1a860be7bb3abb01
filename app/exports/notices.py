"""The notices of a whole report."""

from collections.abc import Sequence

from ...engine import Analysis
from ...engine.notices import Notice, prediction_differs


def report_notices(analyses: Sequence[Analysis]) -> list[Notice]:
    """Each once, though several models may share it."""
    found = {notice.text: notice for analysis in analyses for notice in analysis.notices}
    differing = [
        prediction_differs(outcome.differing_rows, len(outcome.evaluation.dataset))
        for analysis in analyses
        if (outcome := analysis.outcome) and outcome.differing_rows
    ]
    return [*found.values(), *differing]
