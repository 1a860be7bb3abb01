import shutil
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from made import codes, image_folder, picture
from PIL import Image, ImageEnhance
from rocfold.engine import Cancelled, Settings, analyse, split
from rocfold.engine.reading.images.decoding import thumbnail
from sklearn.model_selection import StratifiedKFold


def test_a_folder_is_cross_validated_on_scikit_learns_folds():
    analysis = analyse(image_folder({"a": 10, "b": 10, "c": 10}), Settings(seed=3))
    ids = analysis.dataset.ids()
    labels = [path.split("/")[0] for path in ids]
    assert ids == sorted(ids)
    for fold, (_, test) in enumerate(StratifiedKFold(5, shuffle=True, random_state=3).split(ids, labels)):
        assert analysis.outcome.evaluation.split.test_rows(fold).tolist() == test.tolist()
    assert analysis.outcome.confusion().accuracy == 1
    assert analysis.fold_meaning.startswith("Cross-validation")


def test_with_nothing_to_learn_the_score_is_chance(model):
    assert 0.25 < model(image_folder({"a": 40, "b": 40}, learnable=False))["auc"] < 0.75


def test_a_class_missing_from_training_keeps_the_columns_in_place(model):
    result = model(image_folder({"a": 4, "b": 12, "c": 12}), "--method", "kfold", "-k", 7, "--no-shuffle")
    assert [result["per_class"][name]["recall"] for name in "abc"] == [0, 1, 1]


def test_holdout_scores_only_the_test_images(as_json):
    result = as_json("report", image_folder({"a": 10, "b": 10}), "--test-size", "30%")
    assert (result["rows"], result["models"][0]["confusion"]) == (20, [[3, 0], [0, 3]])


def test_leave_one_out(model):
    result = model(image_folder({"a": 4, "b": 4}), "--method", "leave-one-out")
    assert [fold["rows"] for fold in result["folds"]] == [1] * 8
    assert (result["auc"], result["fold_mean"]["auc"]) == (1, None)


def test_strays_are_not_classes_and_broken_images_are_listed(as_json):
    root = image_folder({"猫": 3, "dog": 3, ".cache": 1, "__MACOSX": 1, "empty": 0, "broken": 0})
    (root / "LICENSE.txt").write_text("text")
    (root / "dog/notes.txt").write_text("text")
    (root / "dog/cut.png").write_bytes((root / "dog/00.png").read_bytes()[:900])
    (root / "broken/empty.jpg").write_bytes(b"")
    picture(5).save(root / "cover.jpg")
    result = as_json("split", root)
    assert (result["classes"], result["rows"]) == (["dog", "猫"], 6)
    assert [each["where"] for each in result["skipped"]["examples"]] == ["broken/empty.jpg", "dog/cut.png", "cover.jpg"]


def test_links_are_followed_but_not_round_in_circles(as_json):
    root = image_folder({"a": 3, "b": 2})
    try:
        (root / "c").symlink_to(image_folder({"x": 0, "y": 0, "z": 2}, "elsewhere").absolute() / "z")
        (root / "a/up").symlink_to(root.absolute())
        (root / "a/far_up").symlink_to(Path.cwd())
    except OSError:
        pytest.skip("this account cannot make links")
    assert as_json("split", root)["rows"] == 7


@pytest.mark.parametrize(
    ("sizes", "message"),
    [({"a": 0}, "no images in f"), ({".": 3}, "not in sub-folders"), ({"all/a": 2}, "only one folder")],
)
def test_unusable_folders_name_the_cause(refusal, sizes, message):
    assert message in refusal("report", image_folder(sizes))


def test_a_folder_of_unreadable_images_names_one(refusal):
    root = image_folder({"a": 0, "b": 0})
    for name in "ab":
        (root / name / "x.jpg").write_text("not a picture")
    assert "a/x.jpg (empty, or not an image)" in refusal("report", root)


def test_copies_stay_in_one_fold():
    root = image_folder({"a": 10, "b": 10})
    shutil.copy(root / "a/00.png", root / "a/same.png")
    picture(1, 0).resize((80, 60)).save(root / "a/small.jpg", quality=70)
    ImageEnhance.Brightness(picture(2, 0)).enhance(1.08).save(root / "b/bright.webp", quality=90)
    for seed in range(5):
        folding = split(root, Settings(seed=seed))
        ids = np.array(folding.dataset.ids())
        sets = [ids[rows].tolist() for rows in folding.dataset.copies]
        assert sets == [["a/00.png", "a/same.png"], ["a/01.png", "a/small.jpg"], ["a/02.png", "b/bright.webp"]]
        assert all(len(set(folding.split.fold[rows])) == 1 for rows in folding.dataset.copies)
    assert [notice.code for notice in folding.notices] == ["label_conflict", "copies_kept"]
    parted = split(root, Settings(split_copies=True, method="leave-one-out"))
    assert "split_leak" in [notice.code for notice in parted.notices]


def test_sub_folders_of_every_class_are_groups():
    root = image_folder(
        {f"{label}/p{number}": 3 for label, numbers in [("a", "123"), ("b", "345")] for number in numbers}
    )
    folding = split(root, Settings(k=3))
    patients = [path.split("/")[1] for path in folding.dataset.ids()]
    assert len(set(zip(patients, folding.split.fold, strict=True))) == 5


def test_groups_from_file_names():
    folding = split(image_folder({"a": 4, "b": 4}), Settings(group_from=r"(\d+)\.png", k=4))
    assert folding.split.fold[:4].tolist() == folding.split.fold[4:].tolist()


def test_train_val_and_test_folders_are_the_users_own_split(as_json):
    root = image_folder(
        {f"{part}/{label}": size for part, size in [("train", 6), ("val", 2), ("test", 3)] for label in "ab"}
    )
    assert as_json("split", root)["folds"] == [{"name": "test", "train": 12, "test": 6, "counts": {"a": 3, "b": 3}}]
    result = as_json("report", root)
    assert result["models"][0]["confusion"] == [[3, 0], [0, 3]]
    assert "validation_chooses" in codes(result)
    shutil.copy(root / "train/a/00.png", root / "val/a/again.png")
    assert "split_leak" in codes(as_json("split", root))


def test_awkward_pictures_look_as_they_should():
    original = picture(0)
    original.save("plain.png")
    exif = Image.Exif()
    exif[0x0112] = 6
    original.transpose(Image.Transpose.ROTATE_90).save("turned.png", exif=exif)
    original.convert("CMYK").save("print.tiff")
    pillow_heif.from_pillow(original).save("phone.heic", quality=95)
    original.save("web.avif", quality=95)
    plain = thumbnail(Path("plain.png")).astype(int)
    for name in "turned.png", "print.tiff", "phone.heic", "web.avif":
        assert np.abs(thumbnail(Path(name)) - plain).mean() < 3
    Image.fromarray(np.asarray(original.convert("L"), np.uint16) * 16 + 300).save("deep.png")
    assert np.corrcoef(thumbnail(Path("deep.png"))[..., 0].ravel(), plain[..., 1].ravel())[0, 1] > 0.8
    drawing = Image.new("RGBA", (48, 48))
    drawing.paste((0, 0, 0, 255), (0, 0, 24, 48))
    drawing.save("drawing.png")
    assert np.ptp(thumbnail(Path("drawing.png"))) > 100


@pytest.mark.parametrize("stage", ["Listing", "Reading", "Looking", "Describing", "Training"])
def test_every_stage_can_be_cancelled(stage):
    def progress(task, fraction):
        if task.startswith(stage):
            raise Cancelled

    with pytest.raises(Cancelled):
        analyse(image_folder({"a": 3, "b": 3}), progress=progress)
