"""Notices about images and training."""

from ..formatting import Unit, fraction, quoted
from ..translation import tr, trn
from .kinds import note, warning


@note
def table_unused(table: str) -> str:
    return tr("The classes are the sub-folders; {table} is not used.", table=table)


@warning
def first_page_only(files: int, first: str) -> str:
    return trn(
        "{count:,} file, {first}, has several pages or frames. Only the first is used.",
        "{count:,} files, such as {first}, have several pages or frames. Only the first of each is used.",
        files,
        first=quoted(first),
    )


@note
def copy_pairs_dropped(count: int) -> str:
    return tr("Left out, as two copies of one picture: {pairs}.", pairs=Unit.PAIR.counted(count))


@warning
def stale_scores(*, trained_on: str | None = None, done: int = 0, folds: int = 0) -> str:
    """Either the folds have changed since they were `trained_on`, or only some are `done`."""
    if trained_on is not None:
        return tr(
            "The folds that are set are only a preview. The scores are still those of: {split}.", split=trained_on
        )
    return trn(
        "These figures are for {done:,} of {count:,} fold: training was stopped.",
        "These figures are for {done:,} of {count:,} folds: training was stopped.",
        folds,
        done=done,
    )


@warning
def nothing_learnt(auc: float, model: str) -> str:
    return tr(
        "The AUC of {model} is {auc}, below chance: it has learnt nothing that holds on new rows.",
        model=quoted(model),
        auc=fraction(auc),
    )


@note
def still_training(done: int, folds: int) -> str:
    return trn(
        "These figures are for {done:,} of {count:,} fold so far.",
        "These figures are for {done:,} of {count:,} folds so far.",
        folds,
        done=done,
    )
