"""Figures that are worked out when a view first asks for them, and kept until it asks for others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine import InputError
from ...engine.base.errors import out_of_memory
from ...engine.base.progress import Progress
from .jobs import Jobs

Result = TypeVar("Result")

_SETTLE_MS = 120


@dataclass
class _Slot:
    key: object
    result: Any = None
    failure: str = ""


class DeferredJobs(QObject):
    """See `widgets.further.Later`. It has its own threads, so that opening a file never waits for a view."""

    arrived = Signal()
    crashed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = Jobs(self)
        self._slots: dict[str, _Slot] = {}
        self._waiting: dict[str, Callable[[], None]] = {}
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._start_waiting)

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting) or self._jobs.is_running()

    def get(
        self, slot: str, key: object, work: Callable[[Progress], Result], *, settles: bool = False
    ) -> Result | None:
        known = self._slots.get(slot)
        if known is not None and known.key == key:
            result: Result | None = known.result
            return result
        asked = self._slots[slot] = _Slot(key)
        self._jobs.cancel(slot)
        self._waiting.pop(slot, None)
        receivers = partial(self._keep, asked), partial(self._fail, asked)
        start = partial(self._jobs.submit, slot, lambda job: work(job.progress), *receivers)
        if settles:
            self._waiting[slot] = start
            self._settling.start()
        else:
            start()
        return None

    def failure(self, slot: str) -> str:
        return self._slots[slot].failure if slot in self._slots else ""

    def forget(self) -> None:
        self._jobs.cancel()
        self._slots, self._waiting = {}, {}

    def shut_down(self) -> None:
        self.forget()
        self._jobs.shut_down()

    def _start_waiting(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1]()

    def _keep(self, slot: _Slot, result: object) -> None:
        slot.result = result
        self.arrived.emit()

    def _fail(self, slot: _Slot, error: Exception) -> None:
        if isinstance(error, InputError | MemoryError):
            slot.failure = error.cause if isinstance(error, InputError) else out_of_memory().cause
            self.arrived.emit()
        else:
            self.crashed.emit(error)
