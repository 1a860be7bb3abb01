"""Notices about images and training."""

from collections.abc import Sequence

from ..formatting import Unit, fraction, percent, quoted, quoted_list, sentences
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


@warning
def groups_in_names(shared: str, example: Sequence[str], groups: int, leaking: int, tested: int) -> str:
    names = quoted_list(example)
    findings = {
        "patient": tr("File names such as {names} seem to share a patient.", names=names),
        "original": tr("File names such as {names} seem to share an original.", names=names),
        "date": tr("File names such as {names} share a date.", names=names),
        "stem": tr("File names such as {names} share a stem.", names=names),
    }
    return sentences(findings[shared], groups_would_change(groups, leaking, tested))


def groups_would_change(groups: int, leaking: int, tested: int) -> str:
    if not leaking:
        return trn(
            "The folds already keep this {count:,} group whole.",
            "The folds already keep these {count:,} groups whole.",
            groups,
        )
    return sentences(
        trn("That makes {count:,} group.", "That makes {count:,} groups.", groups),
        trn(
            "Of the {tested:,} test images, {count:,} now has another of its group in training.",
            "Of the {tested:,} test images, {count:,} now have another of their group in training.",
            leaking,
            tested=tested,
        ),
    )


@warning
def copies_in_training(
    count: int, tested: int, *, model: str = "", aucs: Sequence[float] = (), accuracies: Sequence[float] = ()
) -> str:
    """The figures are without those images, and then with them."""
    finding = trn(
        "{count:,} of the {tested:,} test images has a copy in training.",
        "{count:,} of the {tested:,} test images have a copy in training.",
        count,
        tested=tested,
    )
    if aucs:
        figures = {"model": quoted(model), "rest": fraction(aucs[0]), "whole": fraction(aucs[1])}
        return sentences(finding, tr("The AUC of {model} is {rest} on the others, and {whole} on all.", **figures))
    if accuracies:
        figures = {"model": quoted(model), "rest": percent(accuracies[0]), "whole": percent(accuracies[1])}
        return sentences(finding, tr("The accuracy of {model} is {rest} on the others, and {whole} on all.", **figures))
    return finding
