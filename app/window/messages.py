"""The banners above the views: why something was refused, with a way round it, and what was done."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ...engine import InputError
from ...engine.base.errors import NeedsWeights, UnmetRule
from ...engine.base.settings import Changes
from ...widgets.bars.notice_bar import Banner
from ..state.loading import LoadResult
from ..state.session import Session

Buttons = Mapping[str, Callable[[], object]]


class Messages(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.error, self.report = Banner("error"), Banner("note")
        for banner in self.error, self.report:
            banner.hide()
            session.opened.connect(banner.hide)
        session.refused.connect(self.show_refusal)

    def clear_error(self) -> None:
        self.error.hide()

    def show_report(self, text: str, buttons: Buttons | None = None) -> None:
        self.clear_error()
        self.report.say(text, buttons or {})

    def show_refusal(self, error: InputError, loaded: LoadResult | None = None) -> None:
        """`loaded` is given when it came from opening something."""
        from . import prompts

        window, session, buttons = self._window, self._session, dict[str, Callable[[], object]]()
        if loaded is None and isinstance(error, NeedsWeights):
            again = Changes(image_models=session.trainer.models)
            prompts.ask_for_weights(window, error, session.settings, lambda changes: session.train(again | changes))
            return
        if loaded is not None and prompts.ask_about(window, session, error, loaded.request):
            return
        if isinstance(error, UnmetRule) and loaded is not None:
            buttons["Use the nearest"] = partial(session.open, loaded.request.changed(Changes(rule=error.nearest)))
        elif isinstance(error, UnmetRule):
            buttons["Use the nearest"] = partial(session.use_nearest_rule, error)
        elif loaded is not None and loaded.preview is not None:
            buttons["Choose columns…"] = partial(prompts.review_refused, window, session, loaded)
        self.error.say(error.cause, buttons)
