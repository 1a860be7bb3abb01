import io
import struct
import threading
from pathlib import Path

import pillow_heif
import pytest
from made import picture
from PIL import Image
from rocfold.engine.reading.images import decoding
from rocfold.engine.reading.images.decoding import UnreadableImage, thumbnail
from rocfold.engine.reading.images.pixel_limit import allowing, stated_pixels

PIXELS = 160 * 120
KINDS = {
    "plain.jpg": {},
    "progressive.jpg": {"progressive": True, "comment": b"\xff\xc0 is no frame here"},
    "a.png": {},
    "a.bmp": {},
    "a.ppm": {},
    "a.gif": {"disposal": 2},
    "plain.tiff": {},
    "packed.tiff": {"compression": "tiff_lzw"},
    "big.tiff": {"big_tiff": True},
    "lossy.webp": {},
    "lossless.webp": {"lossless": True},
    "extended.webp": {"xmp": b"<x/>"},
    "a.avif": {},
    "a.heic": {},
}


@pytest.fixture(params=KINDS)
def path(request):
    image = pillow_heif.from_pillow(picture(0)) if request.param.endswith("heic") else picture(0)
    image.save(request.param, **KINDS[request.param])
    return Path(request.param)


@pytest.mark.parametrize("limit", [PIXELS // 10, PIXELS - 1, PIXELS, None])
def test_pillows_limit_neither_refuses_nor_warns_and_is_left_as_it_was(path, monkeypatch, limit):
    expected = thumbnail(path)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", limit)
    assert (thumbnail(path) == expected).all()
    assert limit == Image.MAX_IMAGE_PIXELS


def test_our_own_limit_is_exact(path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_IMAGE_PIXELS", PIXELS)
    assert thumbnail(path).shape == (48, 48, 3)
    monkeypatch.setattr(decoding, "MAX_IMAGE_PIXELS", PIXELS - 1)
    with pytest.raises(UnreadableImage, match="larger than"):
        thumbnail(path)


def test_an_ordinary_picture_never_touches_pillows_limit(path, monkeypatch):
    monkeypatch.setattr("rocfold.engine.reading.images.pixel_limit._set_limit", pytest.fail)
    assert thumbnail(path).shape == (48, 48, 3)


def test_a_photo_of_200_megapixels_is_read_and_one_of_256_is_refused():
    Image.new("L", (16320, 12240), 90).save("photo.jpg")
    assert (thumbnail(Path("photo.jpg")) == 90).all()
    content = Path("photo.jpg").read_bytes().replace(struct.pack(">HH", 12240, 16320), struct.pack(">HH", 16000, 16000))
    assert stated_pixels(io.BytesIO(content), "JPEG") == 256_000_000
    Path("photo.jpg").write_bytes(content)
    with pytest.raises(UnreadableImage, match="larger than 250 megapixels"):
        thumbnail(Path("photo.jpg"))


def test_the_limit_stays_raised_until_the_last_thread_is_done(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    entered, may_leave = threading.Event(), threading.Event()

    def read():
        with allowing(20):
            entered.set()
            may_leave.wait(30)

    with allowing(30):
        (other := threading.Thread(target=read)).start()
        entered.wait(30)
    meanwhile = Image.MAX_IMAGE_PIXELS
    may_leave.set()
    other.join()
    assert (meanwhile, Image.MAX_IMAGE_PIXELS) == (20, 10)


def test_a_limit_that_the_caller_sets_meanwhile_stands(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    with allowing(30):
        Image.MAX_IMAGE_PIXELS = 15
    assert Image.MAX_IMAGE_PIXELS == 15
