"""Copies are planted, so which pictures belong together is known."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from made import codes, image_folder, picture
from PIL import Image, ImageEnhance, ImageFilter, ImageOps
from rocfold.engine import Cancelled, Settings, split
from rocfold.engine.data.copy_search import CopySearch
from rocfold.engine.examples import EXAMPLES
from rocfold.engine.opening import open_source
from rocfold.engine.reading.images import pixels
from rocfold.engine.reading.images.copies.neighbours import near_pairs
from sklearn.datasets import load_digits, load_sample_images


def patched(image):
    patchy = image.rotate(5)
    for x, y in (20, 30), (150, 40), (90, 90), (40, 150), (160, 140):
        patchy.paste(0, (x, y, x + 20, y + 20))
    return patchy


CHANGES = {
    "patched": patched,
    "mirrored": ImageOps.mirror,
    "turned": lambda image: image.rotate(270, expand=True),
    "tilted": lambda image: image.rotate(30, Image.Resampling.BILINEAR),
    "shifted": lambda image: image.rotate(0, translate=(35, -25)),
    "cropped": lambda image: image.crop((60, 10, 210, 150)),
    "stretched": lambda image: image.resize((130, 190)),
    "recoloured": lambda image: ImageOps.colorize(image.convert("L"), "navy", "orange"),
    "blurred": lambda image: image.filter(ImageFilter.GaussianBlur(2)),
    "several": lambda image: ImageEnhance.Brightness(ImageOps.flip(image).rotate(-12).crop((20, 9, 190, 170))).enhance(
        0.6
    ),
}


def textured(seed):
    blotches = np.random.default_rng(seed).integers(30, 226, (15, 18, 3), np.uint8)
    return Image.fromarray(blotches).resize((213, 200), Image.Resampling.BICUBIC)


def save(image, path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image.save(path)


def sets_in(folding):
    return [folding.dataset.source.ids(rows) for rows in folding.dataset.copies]


def notice_codes(folding):
    return [notice.code for notice in folding.dataset.notices]


def shots(count, folder, seed=0):
    """Of one scene, each with its own noise."""
    random = np.random.default_rng(seed)
    for number in range(count):
        shot = np.roll(textured(900 + seed), random.integers(-2, 3, 2), (0, 1)) + random.normal(0, 4, (200, 213, 3))
        save(Image.fromarray(shot.clip(0, 255).astype(np.uint8)), f"{folder}/shot{number:02}.jpg")


def test_each_kind_of_copy_of_a_photograph_is_found_and_no_other_pair():
    china, flower = map(Image.fromarray, load_sample_images().images)
    sources = [china.crop((x, y, x + 213, y + 200)) for x, y in [(0, 20), (0, 225), (213, 225), (427, 225)]]
    sources += [flower.crop((200, 120, 413, 320)), *map(textured, range(2))]
    for number, source in enumerate(sources):
        save(source, f"f/{'ab'[number % 2]}/{number} source.jpg")
        for name, change in CHANGES.items():
            save(change(source), f"f/{'ab'[number % 2]}/{number} {name}.jpg")
    folding = split("f", Settings(k=2))
    found = sorted([path[2] for path in each] for each in sets_in(folding))
    assert found == [[str(number)] * (1 + len(CHANGES)) for number in range(len(sources))]
    assert (folding.dataset.copy_search, notice_codes(folding)) == (CopySearch.ALTERED, [])


def test_a_shared_frame_or_logo_makes_no_copies():
    for number in range(16):
        framed = ImageOps.expand(textured(number), 16, "white")
        framed.paste(textured(99).resize((80, 60)), (20, 20))
        save(framed.rotate(15), f"f/{'ab'[number % 2]}/{number}.jpg")
    assert sets_in(split("f")) == []


def test_the_dice_are_not_copies_of_each_other():
    folding = split(EXAMPLES["dice"].write(Path()))
    assert (sets_in(folding), notice_codes(folding)) == ([], [])
    assert folding.balance.test.sum(axis=1).tolist() == [42] * 5


def test_shots_from_one_camera_do_not_lock_their_class_into_one_fold():
    image_folder({"other": 10})
    shots(18, "f/scene")
    shutil.copy("f/scene/shot00.jpg", "f/scene/twin.jpg")
    save(ImageOps.mirror(picture(3, 0)), "f/other/mirrored.png")
    folding = split("f")
    assert sets_in(folding) == [["other/03.png", "other/mirrored.png"], ["scene/shot00.jpg", "scene/twin.jpg"]]
    assert folding.balance.test.min() >= 2
    (warning,) = folding.dataset.notices
    assert (warning.code, warning.values["images"], warning.values["names"]) == ("one_scene", 19, ["scene"])


@pytest.mark.parametrize(("count", "others"), [(12, 0), (13, 13)])
def test_a_set_of_a_dozen_or_of_half_a_class_stays_whole(count, others):
    image_folder({"a": others, "b": 5})
    shots(count, "f/a")
    folding = split("f")
    assert (list(map(len, sets_in(folding))), notice_codes(folding)) == ([count], [])


def test_a_set_that_holds_only_loosely_falls_into_its_strict_parts():
    image_folder({"b": 5})
    for number in range(4):
        scene = textured(700)
        scene.paste(textured(number).crop((0, 0, 64, 64)), (30 + 90 * (number % 2), 30 + 80 * (number // 2)))
        for name in "mirrored", "turned", "stretched":
            save(CHANGES[name](scene), f"f/a/{number} {name}.png")
        save(scene, f"f/a/{number}.png")
    folding = split("f")
    assert [[path[2] for path in each] for each in sets_in(folding)] == [[digit] * 4 for digit in "0123"]
    assert notice_codes(folding) == ["matched_strictly"]


def test_tiny_pictures_are_searched_whole_and_say_so(as_json, run):
    digits = load_digits()
    for number in range(40):
        digit = Image.fromarray((15 * digits.images[number]).astype(np.uint8)).resize((28, 28))
        save(digit, f"f/{'ab'[number % 2]}/{number:02}.png")
    for number, way in enumerate(Image.Transpose):
        source = f"f/{'ab'[number % 2]}/{number:02}"
        Image.open(f"{source}.png").transpose(way).save(f"{source}c.jpg", quality=95)
    result = as_json("split", "f")
    assert sorted([path[2:4] for path in each] for each in result["duplicates"]) == [[f"0{n}"] * 2 for n in range(7)]
    assert ("copies_partly_sought" in codes(result), result["copy_search"]) == (True, "whole")
    assert "47 images, such as “a/00.png”, are too small" in run("report", "f")[1]


def test_what_was_searched_is_known_and_saved(run):
    root = image_folder({"a": 4, "b": 4})
    assert open_source([root], Settings()).copy_search is CopySearch.NONE
    assert CopySearch.ALTERED.sentence in run("split", root)[1]
    save(Image.new("RGB", (100, 100), "grey"), "f/a/blank.png")
    assert split(root).dataset.notices[0].values == {"images": 1, "first": ["a/blank.png"]}
    run("report", root, "--out", "saved.rocfold")
    assert CopySearch.MIXED.sentence in run("report", "saved.rocfold")[1]
    assert "1 image, “a/blank.png”, is too small or too plain" in run("report", root, "--verify")[1]


def test_only_new_files_are_read_and_they_are_compared_with_the_old(monkeypatch):
    root = image_folder({"a": 4, "b": 4})
    save(picture(9).resize((20, 20)), "f/a/0 tiny.png")
    (root / "a/0 empty.png").touch()
    split(root)
    read, decoded = [], pixels.thumbnail_and_sketch
    monkeypatch.setattr(pixels, "thumbnail_and_sketch", lambda path: read.append(path.name) or decoded(path))
    save(picture(2, 0).rotate(20, Image.Resampling.BILINEAR), "f/a/new.png")
    for _ in range(2):
        assert sets_in(split(root)) == [["a/02.png", "a/new.png"]]
    assert sorted(read) == ["0 empty.png", "new.png"]


@pytest.mark.parametrize("size", [(4000, 1), (1, 4000), (3000, 20), (56, 56)])
def test_pictures_of_any_shape_are_searched(size):
    for number in range(4):
        save(textured(number % 3).resize(size), f"f/{'ab'[number % 2]}/{number}.png")
    assert sets_in(split("f", Settings(k=2))) == [["a/0.png", "b/3.png"]]


def test_the_search_can_be_cancelled_at_every_step():
    root, seen = image_folder({"a": 3, "b": 3}), set()

    def progress(task, fraction):
        if task.startswith("Looking") and (step := (task, int(4 * fraction))) not in seen:
            seen.add(step)
            raise Cancelled

    save(ImageOps.mirror(picture(0, 0)), "f/a/mirrored.png")
    for _ in range(6):
        with pytest.raises(Cancelled):
            split(root, progress=progress)


def test_near_pairs_are_mostly_those_of_brute_force():
    random = np.random.default_rng(0)
    vectors = np.tile(random.normal(size=(1500, 40)), (2, 1)) + random.normal(0, 0.2, (3000, 40))
    vectors[:600] = vectors[0]  # a pattern that is everywhere
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    owners = np.arange(3000) // 10
    firsts, seconds = near_pairs(vectors, owners, lambda share: None)
    nearest = np.where(owners[:, None] == owners, -1, vectors @ vectors.T).argmax(axis=1)
    found = set(zip(firsts.tolist(), seconds.tolist(), strict=True))
    assert np.mean([(row, nearest[row]) in found for row in range(600, 1500)]) > 0.95
    assert (owners[firsts] < owners[seconds]).all()


def test_opencv_is_imported_late_and_leaves_the_process_as_it_was():
    image_folder({"a": 3, "b": 3})
    script = """
import os, sys, scipy.spatial, rocfold.app.window.launch
from rocfold.engine import split
assert "cv2" not in sys.modules
before = dict(os.environ)
split("f")
assert os.environ == before
import cv2
cv2.setNumThreads(3)
os.environ["ROCFOLD_CACHE"] = "off"
split("f")
assert cv2.getNumThreads() == 3
"""
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    subprocess.run([sys.executable, "-c", script], check=True, env=environment)
