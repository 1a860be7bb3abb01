"""The search for copies: what it finds, and how long it takes."""

import contextlib
import io
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import skimage
from inputs import Result, fashion, median_seconds, pictures
from PIL import Image, ImageEnhance, ImageFilter, ImageOps
from rocfold.engine import Settings
from rocfold.engine.base.progress import silent
from rocfold.engine.data.dataset import Dataset
from rocfold.engine.models.learners.pretrained import embeddings
from rocfold.engine.opening import open_source, scanned
from rocfold.engine.reading.images.copies.search import matches_among
from rocfold.engine.reading.images.pixels import decode, squares
from rocfold.engine.reading.images.thumbnail_size import SIDE

type Change = Callable[[Image.Image], Image.Image]
type Pairs = set[tuple[str, ...]]

_PHOTOS = "astronaut.png chelsea.png coffee.png ihc.png motorcycle_left.png rocket.jpg hubble_deep_field.jpg camera.png"


def _recompressed(image: Image.Image) -> Image.Image:
    image.save(file := io.BytesIO(), "JPEG", quality=50)
    return Image.open(file)


def _several(*names: str) -> Change:
    def change(image: Image.Image) -> Image.Image:
        for name in names:
            image = _ALTERATIONS[name](image)
        return image

    return change


_SLIGHT_CHANGES: list[Change] = [
    partial(ImageOps.scale, factor=0.5),
    partial(ImageOps.scale, factor=1.5),
    _recompressed,
    lambda image: ImageEnhance.Brightness(image).enhance(1.1),
]
_ALTERATIONS: dict[str, Change] = {
    "mirror": ImageOps.mirror,
    "turn": lambda image: image.rotate(90, expand=True),
    "tilt": lambda image: image.rotate(30, Image.Resampling.BILINEAR),
    "shift": lambda image: image.rotate(0, translate=(20, -15)),
    "crop": lambda image: image.crop((0.2 * image.width, 0.1 * image.height, 0.9 * image.width, 0.8 * image.height)),
    "stretch": lambda image: image.resize((image.width * 4 // 3, image.height)),
    "recolour": lambda image: ImageEnhance.Brightness(Image.merge("RGB", image.split()[::-1])).enhance(0.7),
    "blur": lambda image: image.filter(ImageFilter.GaussianBlur(1.5)),
}
_COMBINED = [_several("mirror", "crop", "recolour"), _several("tilt", "stretch"), _several("turn", "shift", "blur")]


def measure(folder: Path) -> Iterator[Result]:
    yield from _slight(folder / "slight copies")
    yield from _altered(folder / "altered copies")
    yield from _tenfold(folder)
    yield from _tiny(folder)


def _planted(root: Path, changes: list[Change]) -> Pairs:
    """Crops that do not overlap, and one changed copy of each."""
    pairs: Pairs = set()
    for name in _PHOTOS.split():
        photo = Image.open(Path(skimage.data_dir, name)).convert("RGB")
        (inside := root / Path(name).stem).mkdir(parents=True)
        for left in range(0, photo.width - 150, 150):
            for top in range(0, photo.height - 140, 140):
                paths = inside / f"{left} {top} a.jpg", inside / f"{left} {top} b.jpg"
                (crop := photo.crop((left, top, left + 150, top + 140))).save(paths[0], quality=95)
                changes[len(pairs) % len(changes)](crop).save(paths[1], quality=85)
                pairs.add(tuple(map(str, paths)))
    return pairs


def _searched(root: Path) -> Dataset:
    return scanned(open_source([root], Settings()))


def _pairs_within(sets: list[list[str]]) -> Pairs:
    return {pair for each in sets for pair in combinations(sorted(each), 2)}


def _our_pairs(root: Path) -> Pairs:
    dataset = _searched(root)
    return _pairs_within([[str(root / name) for name in dataset.source.ids(rows)] for rows in dataset.copies])


def _found(kind: str, peer: str, planted: Pairs, *found: Pairs) -> Iterator[Result]:
    yield Result(f"{kind} copies found", peer, *(100 * len(each & planted) / len(planted) for each in found), "%")
    yield Result("False pairs among those", peer, *(len(each - planted) for each in found), "pairs")


def _slight(root: Path) -> Iterator[Result]:
    from cleanvision import Imagelab

    def theirs() -> Pairs:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            lab = Imagelab(str(root))
            lab.find_issues({"exact_duplicates": {}, "near_duplicates": {}}, verbose=False)
        return _pairs_within(lab.info["exact_duplicates"]["sets"] + lab.info["near_duplicates"]["sets"])

    planted = _planted(root, _SLIGHT_CHANGES)
    times = median_seconds(partial(_our_pairs, root), 3), median_seconds(theirs, 3)
    yield Result(f"Copies among {2 * len(planted)} crops of photos", "cleanvision", *times)
    yield from _found("Resized, recompressed and brightened", "cleanvision", planted, _our_pairs(root), theirs())


def _altered(root: Path) -> Iterator[Result]:
    """The peer is given the cut at which it finds the most without a false pair, which no user could know."""
    planted = _planted(root, [*_ALTERATIONS.values(), *_COMBINED])
    folder = _searched(root).source.picture_files()
    settings = Settings(download=True)
    embeddings(folder.take(np.arange(4)), settings, silent)  # imports, and fetches the weights
    start = time.perf_counter()
    class_tokens = np.hsplit(embeddings(folder, settings, silent), 2)[0]
    units = class_tokens / np.linalg.norm(class_tokens, axis=1, keepdims=True)
    cosines = units @ units.T - 2 * np.eye(len(units))
    nearest = cosines.argmax(axis=1)
    their_seconds = time.perf_counter() - start

    paths = [str(root / path) for path in folder.paths]
    likeness = {tuple(sorted((paths[row], paths[other]))): cosines[row, other] for row, other in enumerate(nearest)}
    cut = max((cosine for pair, cosine in likeness.items() if pair not in planted), default=-1)
    theirs = {pair for pair, cosine in likeness.items() if cosine > cut}
    peer = "DINOv2's nearest neighbours"
    our_seconds = median_seconds(partial(_our_pairs, root), 3)
    yield Result(f"Altered copies among {len(paths)} crops of photos", peer, our_seconds, their_seconds)
    yield from _found("Altered", peer, planted, _our_pairs(root), theirs)


def _processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _tenfold(folder: Path) -> Iterator[Result]:
    counts = 5000, 500
    totals, each_picture = [], []
    for count in counts:
        root = pictures(folder, count, (256, 192))
        start = time.perf_counter()
        processor = _processor_seconds(partial(_searched, root))
        totals.append(time.perf_counter() - start)
        files = open_source([root], Settings()).source.picture_files()
        decoding = _processor_seconds(partial(decode, files, np.arange(count), SIDE, {}, lambda share: None))
        each_picture.append((processor - decoding) / count)
    yield Result("Reading and searching 5,000 pictures", "500 of them", *totals)
    yield Result("Processor time for each of those, beyond decoding", "500 of them", *each_picture)


def _tiny(folder: Path) -> Iterator[Result]:
    times, largest = [], []
    for count in 70_000, 7000:
        dataset = _searched(fashion(folder, count))
        thumbnails = squares(dataset.source.picture_files(), SIDE, silent)
        nothing = np.empty(0, int)
        times.append(median_seconds(partial(matches_among, thumbnails, nothing, nothing, lambda share: None), 3))
        largest.append(max(map(len, dataset.copies), default=1))
    yield Result("Copies, 70,000 Fashion-MNIST pictures", "7,000 of them", *times)
    yield Result("Largest set of copies, 70,000 Fashion-MNIST pictures", "7,000 of them", *largest, "pictures")
