"""Folders that can be read in several ways, which give different numbers."""

from collections import Counter
from collections.abc import Sequence

from ...base.formatting import Unit, quoted, quoted_list, sentences
from ...base.questions import Answer, UnclearFolder
from ...base.setting_fields import FOLDERS, INNER_FOLDERS, LAST_FOLDERS, NAMES
from ...base.settings import Changes, Settings, named
from ...base.translation import Phrase, tr
from .folder_names import are_numbered, is_plain, part_named
from .image_set import ImageSet
from .parts import parts_inside, sections_of
from .tree import Folder, outline

_MOST_OFFERED = 100
_LEAST_SHARED = 0.8  # of the inner folders, for their names to be the same all through
_MOST_OF_A_CLASS = 0.9  # of all images; a folder with more may be the set, beside a few figures
_NAMES_SHOWN = 4


def check_clear(images: ImageSet, settings: Settings) -> None:
    """Before the sub-folders are taken for the classes."""
    if images.has_parts:
        _check_beside_parts(images, settings)
    else:
        _check_one_set(images, settings)
    _check_level(images)


def _check_beside_parts(images: ImageSet, settings: Settings) -> None:
    """A folder with no classes in it needs no question: it has no labels."""
    in_parts = [section.folder for section in images.sections]
    others = [each for each in images.top.children if each not in in_parts and each.unwrapped().inner]
    if others:
        finding = tr("{folder} has {others} beside its parts.", folder=images.name, others=_names(others))
        raise _which_folders(images, settings, finding, others, offers_classes=False)


def _check_one_set(images: ImageSet, settings: Settings) -> None:
    top = images.top
    if all(map(parts_inside, top.children)) and not any(part.inner for each in top.children for part in each.children):
        return
    branching = [each for each in top.children if len(each.unwrapped().inner) > 1]
    sets = [each for each in branching if _is_a_set(each, top)]
    if sets:
        finding = tr("In {folder}, {sets} may each be a whole set.", folder=images.name, sets=_names(sets))
        if len(sets) == 1:
            finding = tr("In {folder}, {set} may be a whole set.", folder=images.name, set=_names(sets))
        raise _which_folders(images, settings, finding, sets, offers_classes=True)


def _is_a_set(folder: Folder, top: Folder) -> bool:
    """Rather than a class with folders of its own."""
    core = folder.unwrapped()
    has_parts = len(sections_of(core)) > 1
    has_the_same_classes = any(name in top.inner for name in core.inner if name != folder.name)
    is_called_so = is_plain(folder.name) or part_named(folder.name) is not None
    is_nearly_all = folder.size > _MOST_OF_A_CLASS * top.size
    return has_parts or is_called_so or ((has_the_same_classes or is_nearly_all) and not are_numbered(list(core.inner)))


def _check_level(images: ImageSet) -> None:
    """`colour/cat` and `patient7/sick` have their classes inside. `sick/patient7` does not."""
    outer = [folder for section in images.sections for folder in section.core.children]
    if not outer or any(not folder.inner or parts_inside(folder) for folder in outer):
        return
    outer_names = list(dict.fromkeys(folder.name for folder in outer))
    uses = Counter(inner for _, inner in {(folder.name, name) for folder in outer for name in folder.inner})
    shared = [name for name, count in uses.items() if count > 1]
    if len(shared) < 2 or sum(uses[name] for name in shared) < _LEAST_SHARED * uses.total():
        return
    if are_numbered(shared) and set(shared) != {"0", "1"} and not are_numbered(outer_names):
        return
    inner_listing = quoted_list(sorted(uses), _NAMES_SHOWN)
    answers = [
        _as_classes(outer_names),
        Answer(tr("The classes are {classes}", classes=inner_listing), Changes(labels_from=INNER_FOLDERS)),
        *_each_alone([] if images.has_parts else outer),
    ]
    finding = tr("The folders of {folder} each hold {inner}.", folder=images.name, inner=inner_listing)
    remedy = Phrase(
        "Say so with {outer} or {inner}, or open one folder with {subfolder}.",
        outer=named("labels_from", FOLDERS),
        inner=named("labels_from", INNER_FOLDERS),
        subfolder=named("subfolder"),
    )
    raise _question(images, sentences(finding, tr("Which are the classes?")), remedy, answers)


def are_the_names_classes(images: ImageSet, labels: Sequence[str]) -> UnclearFolder:
    classes = quoted_list(labels, _NAMES_SHOWN)
    finding = tr("The images in {folder} are not in a sub-folder for each class.", folder=images.name)
    remedy = Phrase(
        "If so, give {names}; otherwise give a table of labels with {truth_file}.",
        names=named("labels_from", NAMES),
        truth_file=named("truth_file"),
    )
    answer = Answer(tr("The classes are {classes}", classes=classes), Changes(labels_from=NAMES))
    question = tr("Are {classes} in their names the classes?", classes=classes)
    return _question(images, sentences(finding, question), remedy, [answer])


def is_the_set_inside(images: ImageSet) -> UnclearFolder:
    finding = tr(
        "{folder} has {images} in no class folder, beside {inner}.",
        folder=images.name,
        images=Unit.IMAGE.counted(len(images.top.loose)),
        inner=_names(images.top.children),
    )
    remedy = Phrase(
        "Open that folder with {subfolder}, or give a table of labels with {truth_file}.",
        subfolder=named("subfolder"),
        truth_file=named("truth_file"),
    )
    return _question(
        images, sentences(finding, tr("Which images are meant?")), remedy, _each_alone(images.top.children)
    )


def are_batches_classes(images: ImageSet) -> UnclearFolder:
    folders = images.top.children
    finding = tr("In {folder}, {inner} are not named like classes.", folder=images.name, inner=_names(folders))
    remedy = Phrase(
        "Make each a class with {classes}, open one with {subfolder}, or give a table of labels with {truth_file}.",
        classes=named("labels_from", FOLDERS),
        subfolder=named("subfolder"),
        truth_file=named("truth_file"),
    )
    answers = [*_each_alone([each for each in folders if each.inner]), _as_classes(list(images.top.inner))]
    return _question(images, sentences(finding, tr("Which images are meant?")), remedy, answers)


def _which_folders(
    images: ImageSet, settings: Settings, finding: str, odd: list[Folder], *, offers_classes: bool
) -> UnclearFolder:
    answers = _each_alone(odd)
    if len(images.top.inner) - len(odd) > 1 or images.has_parts:
        skipped = (*settings.skipped_folders, *(folder.path for folder in odd))
        answers.append(Answer(tr("All but {folders}", folders=_names(odd)), Changes(skipped_folders=skipped)))
    options = {"subfolder": named("subfolder"), "skip": named("skipped_folders")}
    remedy = Phrase("Open one folder with {subfolder}, or leave some out with {skip}.", **options)
    if offers_classes:
        answers.append(_as_classes(list(images.top.inner)))
        remedy = Phrase(
            "Open one folder with {subfolder}, leave some out with {skip}, or make each a class with {classes}.",
            classes=named("labels_from", FOLDERS),
            **options,
        )
    if classes := _classes_all_through(images, odd):
        title = tr("All of them, in the classes {classes}", classes=quoted_list(classes, _NAMES_SHOWN))
        answers.insert(0, Answer(title, Changes(labels_from=LAST_FOLDERS)))
        remedy = Phrase(
            "Take them all with {every}, open one folder with {subfolder}, or leave some out with {skip}.",
            every=named("labels_from", LAST_FOLDERS),
            **options,
        )
    return _question(images, sentences(finding, tr("Which images are meant?")), remedy, answers)


def _classes_all_through(images: ImageSet, odd: list[Folder]) -> list[str]:
    """Those of the rest, if the `odd` folders only add to them, as `augmented/yes` does to `yes`."""

    def last_folders(folders: list[Folder]) -> set[str]:
        return {each.name for folder in folders for each in folder.walk() if each.loose}

    classes = last_folders([folder for folder in images.top.children if folder not in odd])
    return sorted(classes) if last_folders(odd) <= classes else []


def _each_alone(folders: list[Folder]) -> list[Answer]:
    return [
        Answer(tr("Only {folder}", folder=quoted(each.name)), Changes(subfolder=each.path))
        for each in folders[:_MOST_OFFERED]
    ]


def _as_classes(names: list[str]) -> Answer:
    title = tr("The classes are {classes}", classes=quoted_list(names, _NAMES_SHOWN))
    return Answer(title, Changes(labels_from=FOLDERS))


def _names(folders: list[Folder]) -> str:
    return quoted_list((folder.name for folder in folders), _NAMES_SHOWN)


def _question(images: ImageSet, cause: str, remedy: Phrase, answers: list[Answer]) -> UnclearFolder:
    return UnclearFolder(cause, remedy, answers, outline(images.top, images.name))
