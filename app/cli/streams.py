"""Standard input, output and error, any of which may be closed or full."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ...engine import InputError
from ...engine.base.translation import tr


def prepare() -> None:
    # A closed stream's number would go to the next file opened, and a library's warnings into that file.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if sys.stderr is None:  # or what is printed to it would go to standard output
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115 - open until the end
    flush_errors()  # or `reconfigure` would fail on a warning that is waiting there
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # class names may not exist in the console's encoding


def read_input() -> bytes:
    if sys.stdin is None:
        raise InputError(tr("Standard input is closed."))
    try:
        return sys.stdin.buffer.read()
    except OSError as error:
        raise InputError(tr("Standard input cannot be read: {reason}.", reason=error.strerror or error)) from error


def print_output(text: str) -> None:
    if sys.stdout is None:
        raise InputError(tr("Standard output is closed."))
    with _explaining_failure():
        print(text, flush=True)


def flush_output() -> None:
    if sys.stdout is not None:
        with _explaining_failure():
            sys.stdout.flush()


@contextmanager
def _explaining_failure() -> Iterator[None]:
    """A reader that has seen enough, such as `head`, is no failure."""
    try:
        yield
    except OSError as error:
        _discard(sys.stdout)
        is_unread = isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)
        if not is_unread:
            cause = tr("Standard output cannot be written: {reason}.", reason=error.strerror or error)
            raise InputError(cause) from error


def print_error(text: str) -> None:
    """Where that fails, the exit status is all that is left to tell."""
    with suppress(OSError):
        print(text, file=sys.stderr)
    flush_errors()


def flush_errors() -> None:
    try:
        sys.stderr.flush()
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Python would try the buffered text again as it exits, complain, and change the exit status."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123 - a device
        os.dup2(nowhere.fileno(), stream.fileno())
