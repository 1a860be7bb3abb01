"""What the name of a folder, or of a table beside it, says of its job in a published set."""

# ruff: noqa: SIM905 (a list of literals would take a line for each word)

import re

from ...data.known_names import PARTS, TEST, TRAIN, VALIDATION, words

_PARTS = PARTS | {
    **dict.fromkeys("trainval trainvalid entrenamiento entrainement treino treinamento".split(), TRAIN),
    **dict.fromkeys("validate validating vali validacion validación validacao validação".split(), VALIDATION),
    **dict.fromkeys("tests evaluation prueba teste".split(), TEST),
}
_PLAIN = frozenset(
    """image images img imgs picture pictures pics photo photos jpg jpeg jpegimages png data dataset datasets set sets
    file files all raw archive part batch chunk shard""".split()
)
_PART_RUN_TOGETHER = re.compile(f"({'|'.join(_PARTS)})({'|'.join(_PLAIN)})")  # as in trainset
_UNLABELLED = frozenset(
    """pred preds predict prediction predictions inference unlabeled unlabelled unsup unknown submission sample samples
    example examples demo""".split()
)
_MASKS = frozenset("mask masks gt groundtruth annotation annotations label labels segmentation segmentations".split())
_NUMBER = re.compile(r"\d+")


def _words(name: str) -> list[str]:
    found: list[str] = []
    for word in words(name):
        match = _PART_RUN_TOGETHER.fullmatch(word)
        found += match.groups() if match else [word]
    return found


def part_named(name: str) -> int | None:
    """`seg_train`, `TrainingData` and `train2017` are for training. `train_test_split` names no one part."""
    said = {_PARTS[word] for word in _words(name) if word in _PARTS}
    if said == {TRAIN, VALIDATION}:
        return TRAIN
    return said.pop() if len(said) == 1 else None


def beside_part(name: str) -> str:
    """What else a part's name says: `cats` for `train_cats`, and nothing for `train_images_2`."""
    return " ".join(word for word in _words(name) if word not in _PARTS.keys() | _PLAIN and not word.isdecimal())


def is_plain(name: str) -> bool:
    """Whether it is such as `images` or `images_part_2`, which is no class."""
    said = [word for word in _words(name) if not word.isdecimal()]
    return bool(said) and _PLAIN.issuperset(said)


def is_one_of_a_series(name: str, others: list[str]) -> bool:
    """Such as `HAM10000_images_part_1`: its number alone tells it from the `others`."""
    stems = {_NUMBER.sub("", each) for each in (name, *others)}
    return len(stems) == 1 and not _PLAIN.isdisjoint(_words(name))


def says_unlabelled(name: str) -> bool:
    return not _UNLABELLED.isdisjoint(words(name))


def says_masks(name: str) -> bool:
    said = [word for word in _words(name) if word not in _PARTS.keys() | _PLAIN]
    return "".join(said) in _MASKS or (part_named(name) is not None and not _MASKS.isdisjoint(said))


def are_numbered(names: list[str]) -> bool:
    """As patients and videos are."""
    return all(map(_NUMBER.search, names))
