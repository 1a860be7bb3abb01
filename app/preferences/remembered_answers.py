"""What the user has answered about files, kept by their header so that the same question is not asked again."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from ...engine import InputError, Roles, Settings
from ...engine.base.errors import OrderQuestion, Question
from ...engine.base.settings import Changes
from .store import store

Answers = Mapping[str, Changes]  # by topic
Memory = Mapping[str, Any]  # as stored; a snapshot that any thread may read

_KEY, _KEPT = "answers", 200
# Other answers, such as a sheet or a truth file, are about one file and not about its kind.
_GENERAL = {"roles", "positive", "unlabelled", "classes", "order", "label"}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def roles_topic(settings: Settings) -> str:
    return _digest(["roles", settings.label])


def question_topic(error: InputError) -> str | None:
    """Equal only where the same choices are offered."""
    if isinstance(error, OrderQuestion):
        return _digest([error.setting, list(error.items), list(error.places)])
    return _digest(list(error.answers)) if isinstance(error, Question) else None


def snapshot() -> Memory:
    with suppress(ValueError, TypeError):
        return dict(json.loads(str(store().value(_KEY, "{}"))))
    return {}


def recall(memory: Memory, header: Sequence[str]) -> Answers:
    with suppress(LookupError, TypeError, AttributeError):  # the file of settings may have been edited
        return {topic: _restored(changes) for topic, changes in memory[_digest(header)].items()}
    return {}


def _restored(stored: dict[str, Any]) -> Changes:
    def tupled(values: dict[str, Any]) -> dict[str, Any]:
        return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}

    changes = {name: value for name, value in tupled(stored).items() if name in _GENERAL}
    return changes | ({"roles": Roles(**tupled(changes["roles"]))} if "roles" in changes else {})


def remember(header: Sequence[str], answers: Answers) -> None:
    general = {topic: changes for topic, changes in answers.items() if changes.keys() <= _GENERAL}
    if header and general:
        _keep(header, {**recall(snapshot(), header), **general})


def forget(header: Sequence[str]) -> None:
    _keep(header, {})


def _keep(header: Sequence[str], answers: Answers) -> None:
    key = _digest(header)
    entries = [*(entry for entry in snapshot().items() if entry[0] != key), (key, answers)]
    store().setValue(_KEY, json.dumps(dict(entries[-_KEPT:]), default=asdict))
