"""Parting words that were run together, as in `truelabel` and `svmpredprob`."""

from collections.abc import Callable

_LENGTHS = range(4, 40)
_ONLY_FIRST = "y", "is"


def parted(word: str, is_known: Callable[[str], bool]) -> tuple[str, ...]:
    """Into the fewest pieces that are all known, so that `predator` stays whole."""
    if len(word) not in _LENGTHS:
        return (word,)
    fewest: dict[int, tuple[str, ...]] = {0: ()}
    for stop in range(1, len(word) + 1):
        ways = [
            (*before, piece)
            for start, before in fewest.items()
            if is_known(piece := word[start:stop]) and not (start and piece in _ONLY_FIRST)
        ]
        if ways:
            fewest[stop] = min(ways, key=len)
    return fewest.get(len(word), (word,))
