"""OpenCV, without what its import does to the environment.

It puts its own folder, and on Linux the current one, on the path from which child processes load libraries.
"""

import os

_BEFORE = dict(os.environ)

import cv2  # noqa: E402

for _name in os.environ.keys() - _BEFORE.keys():
    del os.environ[_name]
os.environ.update(_BEFORE.items() - os.environ.items())

__all__ = ["cv2"]
