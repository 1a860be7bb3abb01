"""The window, the engine thread and the command line."""

from .cli.processor import choose_quick_sort

choose_quick_sort()
