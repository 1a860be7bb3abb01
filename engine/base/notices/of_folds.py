"""Notices about folds, groups and copies."""

from collections.abc import Sequence

from ..formatting import Unit, listed, percent, quoted, quoted_list, sentences
from ..translation import tr, trn
from .kinds import note, warning


@warning
def class_missing_from_fold(name: str, rows: int, folds: Sequence[str], other_classes: int) -> str:
    values = {"folds": listed(folds), "name": quoted(name), "rows": Unit.ROW.counted(rows)}
    finding = trn(
        "Fold {folds} holds no {name} ({rows} in all).",
        "Folds {folds} hold no {name} ({rows} in all).",
        len(folds),
        **values,
    )
    others = trn(
        "The same goes for {count:,} other class in some fold.",
        "The same goes for {count:,} other classes in some fold.",
        other_classes,
    )
    return sentences(finding, others) if other_classes else finding


@warning
def class_missing_from_training(names: Sequence[str], fold: str) -> str:
    return tr(
        "The training part of fold {fold} holds no {names}, which no model can then predict.",
        fold=fold,
        names=quoted_list(names),
    )


@warning
def uneven_folds(fold: str, name: str, share: float, fair: float) -> str:
    values = {"fold": fold, "share": percent(share), "name": quoted(name), "fair": percent(fair)}
    return tr("The folds are uneven: fold {fold} tests {share} of {name}, rather than {fair}.", **values)


@warning
def no_folds(unit: Unit) -> str:
    return tr("There is only {one}, so no folds can be made.", one=Unit(unit).counted(1))


@note
def groups_kept(source: str, groups: int) -> str:
    return trn(
        "The {count:,} group from {source} stays in one fold.",
        "Each of the {count:,} groups from {source} stays in one fold.",
        groups,
        source=source,
    )


@warning
def groups_ignored(source: str) -> str:
    return tr("The groups from {source} are ignored, and may be on both sides.", source=source)


@note
def identities_divided(between: int) -> str:
    return tr(
        "Folds and intervals go by identity. In the pooled figures but between two folds: {pairs}.",
        pairs=Unit.PAIR.counted(between),
    )


@note
def copies_kept(sets: int, images: int, first: Sequence[str]) -> str:
    return trn(
        "{count:,} image is a copy of {pictures}, such as {first}. Copies stay in one fold.",
        "{count:,} images are copies of {pictures}, such as {first}. Copies stay in one fold.",
        images,
        pictures=Unit.PICTURE.counted(sets),
        first=quoted_list(first, most=3),
    )


@note
def copies_partly_sought(images: int, first: Sequence[str]) -> str:
    return trn(
        "{count:,} image, {first}, is too small or too plain for tilted, shifted, cropped or recoloured copies to be "
        "found. Only whole copies of it were looked for: resized, recompressed, mirrored or at right angles.",
        "{count:,} images, such as {first}, are too small or too plain for tilted, shifted, cropped or recoloured "
        "copies to be found. Only whole copies of them were looked for: resized, recompressed, mirrored or at right "
        "angles.",
        images,
        first=quoted_list(first),
    )


@note
def matched_strictly(images: int, first: Sequence[str]) -> str:
    return trn(
        "{count:,} image, {first}, looks like much of its class, so only its closest matches count as copies.",
        "{count:,} images, such as {first}, look alike and are most of a class, so only the closest matches among them "
        "count as copies. If the others are copies too, the result is too good.",
        images,
        first=quoted_list(first),
    )


@warning
def one_scene(images: int, names: Sequence[str], first: Sequence[str]) -> str:
    return trn(
        "{count:,} image, {first}, shows the scene that is most of {names}. The result says nothing of other scenes.",
        "{count:,} images, such as {first}, match like shots from one fixed camera, and are most of {names}. "
        "Only identical ones are kept in one fold, so the result says nothing of other scenes.",
        images,
        names=quoted_list(names),
        first=quoted_list(first),
    )


@warning
def label_conflict(sets: int, first: Sequence[str]) -> str:
    values = {"pictures": Unit.PICTURE.counted(sets), "first": quoted_list(first, most=3)}
    return tr("Filed under more than one class: {pictures}, such as {first}.", **values)


@warning
def few_identities() -> str:
    return tr("There are too few identities to divide, so the folds share them.")


@warning
def split_leak(count: int, unit: Unit, *, is_trained: bool, part: str | None = None, source: str = "") -> str:
    """`part` is `train` or `val`, where the leak is from that part into a later one."""
    leaking = Unit(unit).counted(count)
    if part == "train":
        return tr(
            "Among both the training rows and those that are judged: {leaking} from {source}. "
            "The scores are too good; keep each in one part, and train again.",
            leaking=leaking,
            source=source,
        )
    if part == "val":
        return tr(
            "Among both the validation and the test rows: {leaking} from {source}. "
            "What is chosen on validation looks too good on the test; keep each in one part.",
            leaking=leaking,
            source=source,
        )
    if is_trained:
        return tr(
            "On both sides of the file's own folds: {leaking}. Its scores are too good; train again.", leaking=leaking
        )
    return tr("On both sides of a split: {leaking}. A model trained on it will score too well.", leaking=leaking)
