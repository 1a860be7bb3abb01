"""What a column's name says of whether rows with one value belong together."""

# ruff: noqa: SIM905 (a list of literals would take a line for each word)

import re
from enum import IntEnum, auto
from functools import lru_cache

from . import known_names as names


class IdKind(IntEnum):
    """From the surest sign of a group to the weakest."""

    PERSON = auto()  # `participant_id`, `speaker`, `mrn`
    THING = auto()  # `lesion_id`, `video_name`
    UNKNOWN = auto()  # `something_id`, `video`: a category too, if it has few values
    VAGUE = auto()  # `group`, `case`: also an arm of a study
    SAMPLE = auto()  # `id`, `filename`
    COUNTER = auto()  # `index`, `rowIndex`


_PERSON = frozenset(
    """patient subject user customer identity participant speaker spk person individual volunteer respondent proband
    student learner author writer signer talker donor client mouse subj mrn pid ptid subjid usubjid userid
    eid rid paciente sujet sujeto""".split()
)
_THING = frozenset(
    """lesion nodule video clip recording slide wsi scan exam study series session document doc utterance utt
    encounter admission specimen household conversation dialogue track sequence""".split()
)
_VAGUE = frozenset("group case".split())
# These gather people where they are numbered. Alone they are as often a category or a count.
_NUMBERED_PERSON = frozenset("case pt pat family household animal child member account".split())
_CATEGORY = frozenset(
    """site center centre hospital clinic institution lab scanner device camera cam sensor machine vendor manufacturer
    protocol modality view source domain cohort arm treatment condition region country state city zone language lang
    category categories cat class type kind genre topic tag species sex gender race ethnicity age grade level status
    channel task experiment exp trial version split batch step iter iteration frame slice time day week month year
    rank cluster token rater reader annotator""".split()
)
_OTHER_ROLE = names.FOLD | names.REPEAT | names.PART | names.MODEL | names.VARIANT
_OF_CLASSES = names.TRUTH | names.LABEL | names.PREDICTED | names.SCORE
_ID = frozenset("id ids uid uuid guid identifier".split())
_NAMING = _ID | frozenset("no nr num number name code key index idx hash".split())
_QUALIFIERS = frozenset("x anon anonymized anonymised hashed original raw str encoded".split())  # as in patient_id_anon
_RUN_TOGETHER = re.compile(r"(.{3,}?)(u?id)")  # as in lesionid

_ITEM = names.ID | _THING | _NAMING | _PERSON
_ITEM |= frozenset("picture pic photo face audio wav voice template signature question qid sentence text item".split())
_ROLE_IN_PAIR = (names.SIDE - names.PLACE) | names.PROBE
_ROLE_IN_PAIR |= frozenset("enrollment enrolment enrolled anchor candidate model modelid".split())
_SIDE = names.PLACE | _ROLE_IN_PAIR | {"0"}


@lru_cache(maxsize=1 << 14)
def id_kind(name: str) -> IdKind | None:
    """The last noun decides: `hospital_patient_id` is a patient's, and `patient_type_id` is a category."""
    words = [word for word in _words(name) if word not in _QUALIFIERS]
    nouns = [word for word in words if word not in _NAMING]
    if not _OF_CLASSES.isdisjoint(words):
        return None
    if words and all(word in names.COUNTER | _ID or word == "0" for word in words) and not _ID.issuperset(words):
        return IdKind.COUNTER
    if words == ["name"]:
        return IdKind.UNKNOWN
    if not nouns or names.means(name, names.ID):
        return IdKind.SAMPLE if not _ID.isdisjoint(words) or nouns else None
    noun = nouns[-1]
    is_numbered = len(nouns) < len(words) and words[0] not in ("num", "no", "number")  # num_lesion is a count
    is_id = not _ID.isdisjoint((words[0], words[-1]))
    if not (is_id or words[-1] in _NAMING or len(words) == 1):
        return None
    if noun in _PERSON and (is_numbered or words == [noun]):
        return IdKind.PERSON
    if is_id and noun in _NUMBERED_PERSON:
        return IdKind.PERSON
    if noun in _VAGUE and len(nouns) == 1:
        return IdKind.VAGUE
    if noun in _THING:
        return IdKind.THING if is_id else IdKind.UNKNOWN
    return IdKind.UNKNOWN if is_id and noun not in _CATEGORY | _OTHER_ROLE else None


def _words(name: str) -> list[str]:
    found: list[str] = []
    for word in names.words(name):
        match = _RUN_TOGETHER.fullmatch(word)
        is_two = match is not None and match[1] in _PERSON | _THING | _NUMBERED_PERSON
        found += match.groups() if match and is_two else [word]
    return found


def names_category(name: str) -> bool:
    return names.mentions(name, _CATEGORY | {"visit", "eye", "side", "cond", "scenario"})


def is_sided(name: str) -> bool:
    return names.mentions(name, _SIDE)


def without_side(name: str) -> tuple[str, ...]:
    """The same for `img1` and `img2`, and for `enroll_wav` and `test_wav`."""
    return tuple(word for word in names.words(name) if word not in _SIDE)


def names_an_item(name: str) -> bool:
    """Whether one side of a pair is called like something that can be compared: `img1` or `probe`, but not `x1`."""
    rest = without_side(name)
    return _ITEM.issuperset(rest) and (bool(rest) or names.mentions(name, _ROLE_IN_PAIR))
