"""Pictures of more than 8 bits, and files of several pages."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from made import codes, image_folder, picture
from PIL import Image
from rocfold.engine import Settings, split
from rocfold.engine.base.progress import silent
from rocfold.engine.models.learners.catalogue import LEARNERS

SIDE = 20


def save_colour_png(values, path):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = struct.pack(">IIBBBBB", SIDE, SIDE, 16, 2, 0, 0, 0)
    lines = b"".join(b"\0" + line.astype(">u2").tobytes() for line in values)
    chunks = chunk(b"IHDR", header), chunk(b"IDAT", zlib.compress(lines)), chunk(b"IEND", b"")
    Path(f"{path}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))


def save_colour_tiff(values, path, compression=1):
    content = values.astype("<u2").tobytes()
    content = content if compression == 1 else zlib.compress(content)
    tags = {256: SIDE, 257: SIDE, 258: 16, 259: compression, 262: 2, 273: 122, 277: 3, 278: SIDE, 279: len(content)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    Path(f"{path}.tif").write_bytes(b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4) + content)


def saving_grey(kind, suffix):
    return lambda values, path: Image.fromarray(values[..., 0].astype(kind)).save(f"{path}.{suffix}")


def seen_by_models():
    return LEARNERS["cnn"].features(split("f").dataset.source, Settings(image_size=SIDE), silent).astype(int)


def dim_and_bright():
    """Grey levels from 0 to 1, of two pictures in each class."""
    image_folder({"a": 0, "b": 0})
    levels = np.random.default_rng(0).random((4, SIDE, SIDE, 1)) * np.array([0.2, 0.4, 0.7, 1])[:, None, None, None]
    return levels.repeat(3, axis=3), ["f/a/0", "f/a/1", "f/b/0", "f/b/1"]


@pytest.mark.parametrize(
    ("save", "black", "white"),
    [
        (saving_grey("u2", "png"), 0, 4095),
        (saving_grey("u2", "png"), 0, 65535),
        (saving_grey("u2", "pgm"), 0, 1023),
        (saving_grey("i4", "tif"), -1024, 4095),
        (saving_grey("f4", "tif"), 0, 1),
        (save_colour_png, 0, 1023),
        (save_colour_tiff, 0, 4095),
        (lambda values, path: save_colour_tiff(values, path, compression=8), 0, 4095),
    ],
)
def test_deep_pictures_share_the_range_that_the_set_fills(save, black, white):
    levels, paths = dim_and_bright()
    for each, path in zip(levels, paths, strict=True):
        save(black + each * (white - black), path)
    assert np.abs(seen_by_models() - 255 * levels).max() < 2


def test_one_blinding_picture_does_not_blacken_the_others():
    levels, paths = dim_and_bright()
    for each, path in zip([*levels, 16 * levels[3]], [*paths, "f/b/2"], strict=True):
        saving_grey("u2", "png")(each * 4095, path)
    assert np.abs(seen_by_models()[:4] - 255 * levels).max() < 2


def test_cached_features_follow_a_change_of_the_range(monkeypatch):
    levels, paths = dim_and_bright()
    for each, path in zip(levels, paths, strict=True):
        saving_grey("u2", "png")(each * 4095, path)

    def described():
        return LEARNERS["quick"].features(split("f").dataset.source, Settings(), silent)

    before = described()
    saving_grey("u2", "png")(levels[3, ::-1] * 8191, "f/b/2")
    cached = described()
    monkeypatch.setenv("ROCFOLD_CACHE", "off")
    np.testing.assert_array_equal(cached, described())
    assert not np.allclose(cached[:4], before)


def test_it_says_when_only_the_first_page_is_used(as_json):
    root = image_folder({"a": 3, "b": 3})
    picture(70).save(root / "a/single.tif")
    assert "first_page_only" not in codes(as_json("split", root))
    for number in 1, 2:
        picture(70 + number).save(root / f"b/stack{number}.tif", save_all=True, append_images=[picture(80)])
    for options in ["split"], ["report"], ["report", "--verify"]:
        (text,) = [each["text"] for each in as_json(*options, root)["notices"] if each["code"] == "first_page_only"]
        assert text.startswith("2 files, such as “b/stack1.tif”")
