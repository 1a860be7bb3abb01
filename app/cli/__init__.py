"""The `rocfold` command. It alone may change the process; importing rocfold changes nothing."""

from collections.abc import Sequence

from .processor import choose_quick_sort


def main(arguments: Sequence[str] | None = None) -> int:
    choose_quick_sort()
    from .commands import run  # imports NumPy, so only now

    return run(arguments)
