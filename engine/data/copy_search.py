"""What the search for copies found, and how far it could see."""

from dataclasses import dataclass
from enum import StrEnum

from ..base.arrays import Ints
from ..base.translation import tr


class CopySearch(StrEnum):
    """Which copies were looked for. The values are public in JSON."""

    NONE = "none"
    RESIZED = "resized"  # in analyses that were saved before any others were looked for
    WHOLE = "whole"
    MIXED = "mixed"
    ALTERED = "altered"

    @property
    def sentence(self) -> str:
        match self:
            case CopySearch.NONE:
                return tr("Copies have not been looked for.")
            case CopySearch.RESIZED:
                return tr("Only resized and recompressed copies were looked for.")
            case CopySearch.WHOLE:
                return tr("Only whole copies were looked for: resized, recompressed, mirrored or at right angles.")
            case CopySearch.MIXED:
                return tr("Altered copies were looked for, but of the smallest and plainest images only whole ones.")
        return tr("Resized, mirrored, turned, shifted, cropped, recoloured and blurred copies were looked for.")


@dataclass(frozen=True, eq=False)
class Matches:
    """Three ever stricter numberings of the pictures. In each, those that match share a number."""

    loose: Ints
    strict: Ints
    identical: Ints
    unseen: Ints  # the pictures that are too small or too plain for any but whole copies to be found

    @property
    def search(self) -> CopySearch:
        if not len(self.unseen):
            return CopySearch.ALTERED
        return CopySearch.WHOLE if len(self.unseen) == len(self.loose) else CopySearch.MIXED
