"""Settling what a file leaves unclear: ask the user, then open it again with the answer."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from ..engine import InputError
from ..engine.errors import Question, UnclearColumns
from ..engine.images.listing import ImageFolder
from .dialogs.columns import ColumnsDialog
from .dialogs.question import QuestionDialog
from .session import Request, Session


def ask_about(window: QWidget, session: Session, error: InputError, request: Request) -> bool:
    """Whether the error is a question, which is then put to the user."""
    if isinstance(error, UnclearColumns):
        _ask_columns(
            session,
            request,
            ColumnsDialog(window, error.preview, error.roles, request.settings.encoding, error.cause),
        )
    elif isinstance(error, Question):
        dialog = QuestionDialog(window, error)
        dialog.accepted.connect(
            lambda: session.open(replace(request, settings=replace(request.settings, **dialog.changes())))
        )
        dialog.open()
    return isinstance(error, Question | UnclearColumns)


def review_columns(window: QWidget, session: Session) -> None:
    source = session.analysis.dataset.source if session.analysis else None
    if session.request is None or source is None or isinstance(source, ImageFolder):
        return
    # What was chosen for the old columns may not exist among the new.
    settings = replace(
        session.settings,
        model_name=None,
        positive=None,
        direction=None,
        threshold=None,
        rule=None,
        method=None,
        k=None,
    )
    dialog = ColumnsDialog(window, source.table.preview(), source.roles, settings.encoding)
    _ask_columns(session, replace(session.request, settings=settings), dialog)


def _ask_columns(session: Session, request: Request, dialog: ColumnsDialog) -> None:
    def reopen() -> None:
        settings = replace(request.settings, **dialog.changes())
        roles = settings.roles
        labels_only = roles.truth is not None and not (roles.scores or roles.predicted)
        session.open(Request(request.source, settings, needs_predictions=not labels_only))

    dialog.accepted.connect(reopen)
    dialog.open()
