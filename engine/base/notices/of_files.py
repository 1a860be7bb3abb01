"""Notices about several files and models."""

from collections.abc import Sequence

from ..formatting import quoted_list, sentences
from ..translation import tr, trn
from .kinds import note, warning


@note
def joined_by_position(rows: int, truth_file: str) -> str:
    return trn(
        "The files share no id column, so the {count:,} row is matched to {file} in order.",
        "The files share no id column, so the {count:,} rows are matched to {file} in order.",
        rows,
        file=truth_file,
    )


@warning
def ids_without_truth(ids: Sequence[str], count: int, truth_file: str) -> str:
    return tr("Not in {file}: {ids}.", file=truth_file, ids=_some_ids(ids, count))


@warning
def ids_without_prediction(ids: Sequence[str], count: int, truth_file: str) -> str:
    return tr("In {file}, but with no prediction: {ids}.", file=truth_file, ids=_some_ids(ids, count))


@warning
def ids_repeated(ids: Sequence[str], count: int, file: str, *, is_truth: bool) -> str:
    return sentences(
        tr("Repeated in {file}: {ids}.", file=file, ids=_some_ids(ids, count)),
        tr("Their truth agrees, and counts once.") if is_truth else tr("Each of those rows is counted."),
    )


def _some_ids(first: Sequence[str], count: int) -> str:
    if count > len(first):
        return trn("{count:,} id, such as {ids}", "{count:,} ids, such as {ids}", count, ids=quoted_list(first))
    return trn("{count:,} id, {ids}", "{count:,} ids, {ids}", count, ids=quoted_list(first))


@warning
def folds_differ() -> str:
    return tr("The models were tested on different folds, so those are not used.")
