"""Sets for finding defects, such as MVTec's: good pictures to train on, and a folder for each kind of defect."""

from dataclasses import replace

from ...base.formatting import quoted
from ...base.translation import tr
from ...data.known_names import TRAIN, VALIDATION
from ...data.label_spelling import other_than
from .filing import Filing

_GOOD = "good", "ok"
_DEFECT = "defect"  # a class, which is the same in every language


def as_good_and_defect(filing: Filing) -> Filing:
    """Unchanged unless one class alone is trained on, and is tested beside others."""
    trained = {shelf.label for shelf in filing.shelves if shelf.part == TRAIN}
    judged = {shelf.label for shelf in filing.shelves if shelf.part != TRAIN}
    if len(trained) != 1 or not trained < judged:
        return filing
    (good,) = trained
    kinds = judged - trained
    several = _DEFECT if good.casefold() in _GOOD else other_than(good)
    defect = several if len(kinds) > 1 else next(iter(kinds))
    # With no defect among them, validation pictures can choose no threshold, but they do show what is good.
    validates = any(shelf.part == VALIDATION and shelf.label != good for shelf in filing.shelves)
    shelves = [
        shelf._replace(
            label=good if shelf.label == good else defect,
            part=TRAIN if shelf.part == VALIDATION and not validates else shelf.part,
        )
        for shelf in filing.shelves
    ]
    description = tr(
        "{good} to train on, and every other sub-folder is {defect}", good=quoted(good), defect=quoted(defect)
    )
    return replace(filing, shelves=shelves, description=description, classes=(good, defect), has_kinds=len(kinds) > 1)
