from collections.abc import Sequence

from .interrupts import exit_on_interrupt


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` it is the whole program, and takes over Ctrl+C before it imports the rest."""
    if arguments is None:
        exit_on_interrupt()
    from .processor import choose_quick_sort

    choose_quick_sort()
    from ...engine.base.leftovers import clear_in_use  # imports NumPy, so only now
    from .commands import run

    if arguments is None:
        exit_on_interrupt(clear_in_use)
    return run(arguments)
