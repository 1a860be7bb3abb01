import atexit
import gc
from collections.abc import Sequence

from .interrupts import exit_on_interrupt

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` it is the whole program, and takes over Ctrl+C before it imports the rest."""
    if arguments is None:
        # Searching the libraries' objects for garbage, as they load and at exit, is a sixth of a short report's time.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        exit_on_interrupt()
    from .processor import choose_quick_sort

    choose_quick_sort()
    from ...engine.base.leftovers import clear_in_use  # imports NumPy, so only now
    from .commands import run

    if arguments is None:
        exit_on_interrupt(clear_in_use)
    return run(arguments)
