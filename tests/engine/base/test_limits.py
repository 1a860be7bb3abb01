import gzip
import json
import tracemalloc
import zipfile

import numpy as np
import polars as pl
import pytest
from made import codes, image_folder, table, text_file
from rocfold.engine import InputError
from rocfold.engine.base import limits
from rocfold.engine.reading.formats import compressed as packed
from rocfold.engine.reading.formats import delimited
from rocfold.engine.reading.images import contents


def test_too_many_rows_are_refused_before_they_are_read(refusal, monkeypatch):
    pl.select(label=pl.repeat(0, limits.MAX_ROWS + 1, dtype=pl.Int8)).write_parquet("p.parquet")
    monkeypatch.setattr(pl, "read_parquet", None)
    assert "200,000,001 rows; the limit is 200,000,000" in refusal("report", "p.parquet")
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    monkeypatch.setattr(delimited, "_SURELY_WITHIN_LIMITS", 0)
    monkeypatch.setattr(pl, "read_csv", None)
    np.save("p.npy", np.zeros((4, 2)))
    for path in table(label="0101", score="1234"), "p.npy":
        assert "4 rows; the limit is 3" in refusal("report", path)


def test_an_id_mistaken_for_the_truth_is_named(refusal, as_json):
    assert "probably an id" in refusal("split", table(label=range(limits.MAX_CLASSES + 1)))
    assert "truth_like_id" in codes(as_json("split", table(label=range(50))))


def test_too_many_images_are_refused_while_listing(refusal, monkeypatch):
    monkeypatch.setattr(contents, "MAX_IMAGES", 3)
    assert "limit of 3 images" in refusal("report", image_folder({"a": 2, "b": 2}))


def test_json_depth_is_measured_outside_strings():
    for text in '["[[[\\"]]"]', '["\\\\"]', '[""]':
        inner = "[" * 99 + text + "]" * 99
        json.loads(inner)
        limits.check_nesting("p", inner.encode())
        with pytest.raises(InputError, match="100 deep"):
            limits.check_nesting("p", f'["\\\\", "]", {inner}]'.encode())


def test_archives_that_unpack_too_far_are_refused_without_the_memory(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 60 << 20)
    monkeypatch.setattr(packed, "_KEPT_UNMEASURED", 1)
    content = bytes(64 << 20)
    paths = [text_file(gzip.compress(content, 1), "p.gz"), "p.npz", "p.xlsx", "p.rocfold"]
    for path in paths[1:]:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("big.npy", content)
    tracemalloc.start()
    messages = [refusal("report", path) for path in paths]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert all("unpacks to more than the limit" in message for message in messages)
    assert peak < 40 << 20


def test_work_that_will_not_fit_is_refused_with_its_size(refusal, monkeypatch):
    monkeypatch.setattr(limits, "free_memory", lambda: 1 << 30)
    np.savez("e.npz", embeddings=np.random.default_rng(0).random((9000, 2)), labels=np.arange(9000) // 2)
    assert "needs about 3.4 GiB of memory, and 1.0 GiB is free" in refusal("report", "e.npz", "--verify", "--pairs=all")
