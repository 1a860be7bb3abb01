"""In a set's own split, the result without the test pictures that have a copy in training."""

import csv
import shutil
from pathlib import Path

import pytest
from made import image_folder
from sklearn.metrics import accuracy_score, roc_auc_score


def leaking_folder(classes="ab", copied=4):
    """Nothing can be learnt. One more test picture has a copy in val, and one in the test part itself."""
    sizes = {f"{part}/{name}": size for part, size in [("train", 8), ("val", 2), ("test", 5)] for name in classes}
    root = image_folder(sizes, learnable=False)
    ids = [f"test/{name}/same{number}.png" for name in classes for number in range(copied)]
    for each in ids:
        shutil.copy(root / each.replace("test", "train").replace("same", "0"), root / each)
    shutil.copy(root / "val/a/00.png", root / "test/a/from val.png")
    shutil.copy(root / "test/b/00.png", root / "test/b/twin.png")
    return root, ids


def notice_text(result):
    (text,) = [each["text"] for each in result["notices"] if each["code"] == "copies_in_training"]
    return text


@pytest.mark.parametrize("classes", ["ab", "abc"])
def test_the_figures_are_those_of_the_other_pictures(as_json, run, classes):
    root, ids = leaking_folder(classes)
    result = as_json("report", root, "--predictions", "p.csv", "--out", "a.rocfold")
    without = result["models"][0]["without_copies"]
    with Path("p.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    others = [row for row in rows if row[0].startswith("test/") and row[0] not in ids]
    truth = [row[0].split("/")[1] for row in others]
    scores = [[float(cell) for cell in row[-len(classes) :]] for row in others]
    accuracy = accuracy_score(truth, [classes[each.index(max(each))] for each in scores])
    assert header[-1].endswith(classes[-1])
    assert (without["left_out"], without["rows"]) == (ids, len(others))
    assert without["accuracy_ci"][0] < without["accuracy"] == pytest.approx(accuracy)
    figure = f"{100 * accuracy:.1f} %"
    if classes == "ab":
        assert without["auc"] == pytest.approx(roc_auc_score(truth, [each[1] for each in scores]))
        figure = f"{without['auc']:.3f}"
    assert f"is {figure} on the others" in notice_text(result)
    assert as_json("report", "a.rocfold")["models"][0]["without_copies"] == without
    assert "With no copy in training" in run("report", root)[1]
    assert notice_text(as_json("split", root)).startswith(f"{len(ids)} of the {len(ids) + len(others)} test images")


def test_it_is_absent_with_new_folds_and_has_no_figures_when_all_are_copies(model):
    root, _ = leaking_folder()
    assert model(root, "-k", 2)["without_copies"] is None
    for path in root.glob("test/*/[!s]*"):
        path.unlink()
    without = model(root)["without_copies"]
    assert (without["rows"], len(without["left_out"]), "accuracy" in without) == (0, 8, False)
