"""Ctrl+C at any moment, with no traceback."""

import os
import signal
from collections.abc import Callable

INTERRUPTED = 130


def exit_on_interrupt(clear_away: Callable[[], None] = lambda: None) -> None:
    """Nothing is raised: in an import or a call from Qt, KeyboardInterrupt is lost or becomes another error."""

    def leave(*_: object) -> None:
        clear_away()
        os._exit(INTERRUPTED)

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is in a background job
        signal.signal(signal.SIGINT, leave)
