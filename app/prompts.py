"""Settling what a file leaves unclear: ask the user, then open it again with the answer."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ..engine import InputError, Roles
from ..engine.errors import OrderQuestion, Question, UnclearColumns
from ..engine.examples import Example
from ..engine.images.listing import ImageFolder
from .dialogs.columns import ColumnsDialog
from .dialogs.files import choose_paths
from .dialogs.order import OrderDialog
from .dialogs.question import QuestionDialog
from .loading import Loaded, Request
from .memory import question_topic, roles_topic
from .session import Session

if TYPE_CHECKING:
    from ..engine.tables.table import Preview


def ask_about(window: QWidget, session: Session, error: InputError, request: Request) -> bool:
    """Whether the error is a question, which is then put to the user."""
    if isinstance(error, UnclearColumns):
        _ask_columns(window, session, request, error.preview, error.roles, error.cause)
    elif isinstance(error, Question | OrderQuestion):
        dialog = QuestionDialog(window, error) if isinstance(error, Question) else OrderDialog(window, error)
        dialog.accepted.connect(lambda: session.open(request.changed(dialog.changes(), question_topic(error))))
        dialog.open()
    return isinstance(error, Question | OrderQuestion | UnclearColumns)


def review_columns(window: QWidget, session: Session) -> None:
    source = session.analysis.dataset.source if session.analysis else None
    if session.request is not None and source is not None and not isinstance(source, ImageFolder):
        request = session.request_with({"rule": None, "method": None, "k": None, "classes": ()})
        _ask_columns(window, session, request, source.table.preview(), source.roles)


def review_refused(window: QWidget, session: Session, refused: Loaded) -> None:
    """Other columns may get round an error, such as text in one that was taken for the score."""
    if refused.preview is not None and isinstance(refused.result, InputError):
        _ask_columns(window, session, refused.request, refused.preview, Roles(), refused.result.cause)


def _ask_columns(
    window: QWidget, session: Session, request: Request, preview: Preview, roles: Roles, cause: str = ""
) -> None:
    settings = request.settings
    dialog = ColumnsDialog(window, preview, roles, settings.encoding, cause)

    def reopen() -> None:
        if dialog.encoding() != settings.encoding:  # the columns' names change, so their roles are found afresh
            session.open(request.changed({"encoding": dialog.encoding(), "roles": Roles()}))
        else:
            is_one_file = isinstance(request.source, Example) or len(request.source) == 1
            roles = dialog.roles(Roles() if is_one_file else settings.roles)
            session.open(request.changed({"roles": roles}, roles_topic(settings)))

    def add_file(setting: str, title: str) -> None:
        def opened(paths: list[Path]) -> None:
            fresh = {"truth_file": None, "impostor": None, "by_position": False, "roles": Roles()}
            session.open(replace(request.changed(fresh | {setting: paths[0]}), answers={}))

        dialog.reject()
        choose_paths(window, title, "file", opened)

    dialog.accepted.connect(reopen)
    dialog.file_wanted.connect(add_file)
    dialog.open()
