"""A file that is opened after its folder of images, or the folder after the file. Runs on the engine thread."""

from collections.abc import Sequence
from pathlib import Path

from ...engine import Settings
from ...engine.base.progress import Progress
from ...engine.base.settings import Changes
from ...engine.opening import image_sets_among
from ...engine.reading.files.paths import PathOrPasted

Opening = tuple[Sequence[PathOrPasted], Settings]


def joined(sources: Sequence[PathOrPasted], earlier: Opening, progress: Progress) -> Opening | None:
    """`None` unless one is a folder, and the other names its images."""
    earlier_sources, settings = earlier
    folder = next(iter(image_sets_among(sources)), None)
    earlier_folder = next(iter(image_sets_among(earlier_sources)), None)
    if (folder is None) == (earlier_folder is None):
        return None
    from ...engine.reading.images.belonging import together

    if folder is not None:
        is_alone = len(sources) == 1 and not settings.input_paths()
        found = together(folder, earlier_sources, [], Settings(), progress) if is_alone else None
        return (found, settings) if found else None
    assert earlier_folder is not None
    layout = Changes(
        subfolder=settings.subfolder, skipped_folders=settings.skipped_folders, labels_from=settings.labels_from
    )
    files = [each for each in earlier_sources if each != earlier_folder]
    if settings.truth_file is not None:
        files.append(Path(settings.truth_file))
    found = together(earlier_folder, sources, files, Settings().changed(layout), progress)
    return (found, Settings().changed(layout)) if found else None
