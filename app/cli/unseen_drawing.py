"""Drawing a report's plots with no window."""

from ..state.drawing import Steps


def draw_unseen[Result](steps: Steps[Result]) -> Result:
    """All at once, on the calling thread."""
    from ..window.launch import start_qt_unseen

    start_qt_unseen()
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
