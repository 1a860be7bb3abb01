"""The user's own predictions, with the pictures that they name."""

from dataclasses import dataclass, fields
from pathlib import Path

from ...base.arrays import Ints
from ..columns.table_source import TableSource
from .image_folder import ImageFolder


@dataclass(frozen=True, eq=False, kw_only=True)
class PicturedTable(TableSource):
    pictures: ImageFolder
    picture_of_row: Ints  # by position, a position in `pictures`; negative where no one image has the row's name

    @classmethod
    def of(cls, table: TableSource, pictures: ImageFolder, picture_of_row: Ints) -> PicturedTable:
        own = {each.name: getattr(table, each.name) for each in fields(TableSource)}
        return cls(**own, pictures=pictures, picture_of_row=picture_of_row)

    @property
    def has_pictures(self) -> bool:
        return True

    def picture_paths(self, position: int) -> list[Path]:
        picture = int(self.picture_of_row[position])
        return self.pictures.picture_paths(picture) if picture >= 0 else []

    def inner_folders(self, positions: Ints) -> list[str | None]:
        pictures = self.picture_of_row[positions]
        folders = self.pictures.inner_folders(pictures.clip(0))
        return [folder if picture >= 0 else None for folder, picture in zip(folders, pictures.tolist(), strict=True)]
