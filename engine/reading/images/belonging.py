"""Whether files and a folder that are opened one after the other belong together."""

from collections.abc import Sequence
from pathlib import Path

from ...base.errors import InputError
from ...base.progress import Progress
from ...base.settings import Roles, Settings
from ..files.paths import PathOrPasted
from .image_set import image_set
from .label_tables import NamingTable, given_tables
from .name_index import ABSENT
from .table_contents import free_columns, has_outputs, truth_columns


def together(
    folder: Path, files: Sequence[PathOrPasted], earlier: Sequence[PathOrPasted], layout: Settings, progress: Progress
) -> list[PathOrPasted] | None:
    """What to open, if `files` name the folder's images. Of its `earlier` files, predictions keep those with labels."""
    try:
        images = image_set(folder, layout, progress)
        tables = given_tables(images, files, Settings(), progress)
        if not all(map(_belongs, tables)):
            return None
        before = given_tables(images, earlier, Settings(), progress) if all(map(_has_outputs, tables)) else []
    except InputError:
        return None
    return [folder, *(each.source for each in before if not _has_outputs(each)), *files]


def _has_outputs(each: NamingTable) -> bool:
    return has_outputs(free_columns(each.table, each.column, Roles()))


def _belongs(each: NamingTable) -> bool:
    """Row numbers match numbered images by chance, so a table that can be judged on its own needs real names."""
    stands_alone = _has_outputs(each) and truth_columns(free_columns(each.table, each.column, Roles()))
    is_numbered = each.table.columns[each.column].is_numeric
    return bool((each.places != ABSENT).mean() > 0.5) and not (stands_alone and is_numbered)
