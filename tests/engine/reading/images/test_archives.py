"""A zip of images opens like its folder."""

import shutil
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from made import image_folder, picture, table, written
from rocfold.engine import Cancelled, analyse, split
from rocfold.engine.reading.images import archives


def png(seed):
    return written(lambda stream: picture(seed).save(stream, "PNG"))


def zipped(names=(), first="a"):
    with zipfile.ZipFile("pets.zip", "w") as archive:
        for seed, name in enumerate([f"{first}/1.png", f"{first}/2.png", "b/1.png", "b/2.png", *names]):
            archive.writestr(name, png(seed))
    return Path("pets.zip")


def test_a_zip_gives_what_its_folder_does_also_when_saved(as_json):
    shutil.make_archive("pets", "zip", ".", image_folder({"cat": 4, "dog": 4}, learnable=False))
    assert as_json("report", "pets.zip", "--out", "a.rocfold")["models"] == as_json("report", "f")["models"]
    shutil.rmtree(".cache")
    reopened = analyse("a.rocfold").dataset
    assert reopened.source.picture_paths(5)[0].read_bytes() == Path("f/dog/01.png").read_bytes()
    assert reopened.notices == ()
    assert as_json("report", "a.rocfold", "-k", 2)["models"] == as_json("report", "f", "-k", 2)["models"]
    Path("pets.zip").unlink()
    assert [notice.code for notice in analyse("a.rocfold").dataset.notices] == ["source_gone"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_member_is_lost_or_lands_elsewhere(tmp_path):
    link = zipfile.ZipInfo("a/link.png")
    link.external_attr = 0o120777 << 16
    odd = ["../a/3.png", "/a/4.png", "a\\5.png", "C:/a/6.png", "./a/../7.png", "a/1.png", "a/CON.png", "a/x?.png"]
    odd += [f"a/{'长' * 200}.png", link]
    strays = ["a/2.png/inside.png", "a/" + "deep/" * 1200 + "x.png"]
    dataset = split(zipped([*odd, *strays, "__MACOSX/a/._1.png", "a/notes.txt"])).dataset
    assert (dataset.class_sizes.tolist(), dataset.skipped.count) == ([2 + len(odd), 2], len(strays))
    files = [dataset.source.picture_paths(position)[0] for position in dataset.positions]
    assert {file.read_bytes() for file in files} == set(map(png, range(4 + len(odd))))
    assert all(file.resolve().is_relative_to(dataset.source.root.resolve()) for file in files)
    assert not any(file.is_symlink() for file in files)
    assert {path.name for path in tmp_path.iterdir()} == {".cache", "pets.zip"}
    assert [path.name for path in Path(".cache/archives").iterdir()] == [dataset.source.root.name]


@pytest.mark.parametrize(("name", "encoding"), [("正常的图片", "gbk"), ("猫", "utf-8"), ("café", "cp437")])
def test_names_in_an_unstated_encoding(name, encoding):
    raw = name.encode(encoding)
    path = zipped(first="Q" * len(raw))
    path.write_bytes(path.read_bytes().replace(b"Q" * len(raw) + b"/", raw + b"/"))
    assert set(split(path).dataset.classes) == {name, "b"}


def test_a_damaged_member_is_listed_and_a_cleaned_cache_is_mended():
    path = zipped(["a/3.png"])
    path.write_bytes(path.read_bytes().replace(png(4), png(4)[:-20] + bytes(20)))
    dataset = split(path).dataset
    assert [where for where, _ in dataset.skipped.first(9)] == ["a/3.png"]
    dataset.source.picture_paths(0)[0].unlink()
    assert split(path).dataset.ids() == dataset.ids()


def test_the_limits_hold_before_anything_is_written(refusal, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("rocfold.engine.base.limits.MAX_UNPACKED_BYTES", 1000)
        assert "unpacks to more than the limit" in refusal("split", zipped())
    monkeypatch.setattr("rocfold.engine.reading.images.contents.MAX_IMAGES", 3)
    assert "more than the limit of 3 images" in refusal("split", "pets.zip")
    assert not Path(".cache/archives").exists()


def test_cancelling_leaves_nothing():
    def progress(task, fraction):
        if task.startswith("Unpacking") and fraction:
            raise Cancelled

    with pytest.raises(Cancelled):
        split(zipped(), progress=progress)
    assert list(Path(".cache/archives").iterdir()) == []


def test_only_archives_of_other_runs_are_cleared(monkeypatch):
    root = split(zipped()).dataset.source.root
    archives.shrink(0)
    assert root.exists()
    monkeypatch.setattr(archives, "_in_use", set())
    archives.shrink(0)
    assert not root.exists()


def test_predictions_and_the_snippet_work_on_a_zip(model, run, monkeypatch, tmp_path):
    names = ["a/1.png", "a/2.png", "b/1.png", "b/2.png"]
    assert model(zipped(), table(file=names, p_b=[0.1, 0.6, 0.5, 0.9]))["auc"] == 0.75
    output = run("split", "pets.zip", "--out", "folds.csv", "--snippet", "keras")[1]
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    made = {}
    exec(output[output.index("import numpy") : output.index("import keras")], made)
    assert [Path(path).read_bytes() for path in made["paths"]] == list(map(png, range(4)))


def test_a_workbook_with_a_picture_is_still_a_table(model):
    picture(0).save("logo.png")
    with xlsxwriter.Workbook("p.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("label", "score"), (0, 0.2), (1, 0.7)]):
            sheet.write_row(number, 0, row)
        sheet.insert_image("E1", "logo.png")
    assert model("p.xlsx")["auc"] == 1
