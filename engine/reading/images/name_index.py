"""Finding the image that a table or a list names."""

from collections.abc import Iterable
from unicodedata import normalize

from ...data.known_names import IMAGE_NAME

ABSENT = -1
SEVERAL = -2


class NameIndex:
    """Finds a file by its path or the end of it, with or without the extension, and in any letter case."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._places: dict[str, int] = {}
        self._exact: dict[str, int] = {}
        self._folders: set[str] = set()
        self._depths: list[int] = []
        for place, path in enumerate(paths):
            self._exact[path] = place
            pieces = _pieces(path)
            self._folders.update(pieces[:-1])
            self._depths.append(len(pieces))
            for end in _ends(pieces):
                for name in {end, IMAGE_NAME.sub("", end)}:
                    self._places[name] = SEVERAL if name in self._places else place

    def find(self, name: str) -> int:
        """Negative unless exactly one file has the name."""
        if name in self._exact:
            return self._exact[name]
        pieces = _pieces(name)
        for start, end in enumerate(_ends(pieces)):
            place = self._places.get(end, ABSENT)
            if place == ABSENT:
                continue
            # cat/1.jpg is not dog/1.jpg, nor train/cat/1.jpg test/cat/1.jpg.
            names_a_folder = start > 0 and pieces[start - 1] in self._folders
            is_elsewhere = names_a_folder and (place == SEVERAL or self._depths[place] > len(pieces) - start)
            return ABSENT if is_elsewhere else place
        return ABSENT


def _pieces(path: str) -> list[str]:
    return normalize("NFC", path.strip().casefold()).replace("\\", "/").split("/")


def _ends(pieces: list[str]) -> list[str]:
    """Longest first."""
    return ["/".join(pieces[start:]) for start in range(len(pieces))]
