"""OpenCV, used so that the caller's process is left as it was."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import threadpool_limits

# Its import puts its own folder, and on Linux the current one, on the path from which child processes load libraries.
_BEFORE = dict(os.environ)

import cv2  # noqa: E402

for _name in os.environ.keys() - _BEFORE.keys():
    del os.environ[_name]
os.environ.update(_BEFORE.items() - os.environ.items())

__all__ = ["cv2", "without_thread_pools"]

_LOCK = threading.Lock()
_LIMITS = ExitStack()
_searches = 0


@contextmanager
def without_thread_pools() -> Iterator[None]:
    """On arrays this small, the pools of OpenCV and BLAS only spin, and triple the processor time.

    Their sizes belong to the whole process, so the last search to end restores them.
    """
    global _searches
    with _LOCK:
        if not _searches:
            _LIMITS.enter_context(threadpool_limits(1, "blas"))
            _LIMITS.callback(cv2.setNumThreads, cv2.getNumThreads())
            cv2.setNumThreads(1)
        _searches += 1
    try:
        yield
    finally:
        with _LOCK:
            _searches -= 1
            if not _searches:
                _LIMITS.close()
