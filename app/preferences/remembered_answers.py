"""What the user has answered about files, kept by their header so that the same question is not asked again."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...engine import InputError, Settings
from ...engine.base.declarations import from_json, to_json
from ...engine.base.questions import OrderQuestion, Question
from ...engine.base.setting_fields import SETTINGS
from ...engine.base.settings import Changes
from .store import store

Answers = Mapping[str, Changes]  # by topic
Memory = Mapping[str, Any]  # as stored; a snapshot that any thread may read

_KEY = "answers"
_KEPT = 200
# Other answers, such as a sheet or a truth file, are about one file and not about its kind.
_GENERAL = {name: declaration for name, declaration in SETTINGS.items() if declaration.is_remembered}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def roles_topic(settings: Settings) -> str:
    return _digest(["roles", settings.label])


def question_topic(error: InputError) -> str | None:
    """Equal only where the same choices are offered."""
    if isinstance(error, OrderQuestion):
        return _digest([error.setting, list(error.items), list(error.places)])
    if isinstance(error, Question):
        return _digest([str(next(iter(answer.changes.values.values()))) for answer in error.answers])
    return None


def snapshot() -> Memory:
    with suppress(ValueError, TypeError):
        return dict(json.loads(str(store().value(_KEY, "{}"))))
    return {}


def recall(memory: Memory, header: Sequence[str]) -> Answers:
    with suppress(LookupError, TypeError, ValueError, AttributeError):  # the file of settings may have been edited
        return {topic: Changes(**from_json(stored, _GENERAL)) for topic, stored in memory[_digest(header)].items()}
    return {}


def remember(header: Sequence[str], answers: Answers) -> None:
    general = {topic: changes for topic, changes in answers.items() if changes.values.keys() <= _GENERAL.keys()}
    if header and general:
        _keep(header, {**recall(snapshot(), header), **general})


def forget(header: Sequence[str]) -> None:
    _keep(header, {})


def _keep(header: Sequence[str], answers: Answers) -> None:
    key = _digest(header)
    memory = dict(snapshot())
    memory.pop(key, None)  # so that it comes last, and is the last to be dropped
    memory[key] = {topic: to_json(changes.values, _GENERAL) for topic, changes in answers.items()}
    newest = list(memory.items())[-_KEPT:]
    store().setValue(_KEY, json.dumps(dict(newest)))
