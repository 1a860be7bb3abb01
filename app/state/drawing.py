"""How a writer has something drawn with Qt, which only the GUI thread may call."""

from collections.abc import Generator
from typing import Protocol

type Steps[Result] = Generator[None, None, Result]  # yields wherever the window may answer its user


class Draw(Protocol):
    def __call__[Result](self, steps: Steps[Result], /) -> Result: ...
