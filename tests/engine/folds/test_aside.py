"""New folds leave a set's own test part aside."""

import csv
import shutil
from pathlib import Path

import numpy as np
import pytest
from made import codes, image_folder, picture, table
from rocfold.engine import Settings, analyse, split
from sklearn.model_selection import StratifiedKFold


def parts():
    sizes = {"test": 2, "train": 4, "val": 2}
    return image_folder({f"{part}/{label}": size for part, size in sizes.items() for label in "ab"})


def exported():
    with Path("folds.csv").open() as file:
        return list(csv.DictReader(file))


def test_the_folds_are_scikit_learns_over_train_and_validation(as_json):
    result = as_json("split", parts(), "-k", 3, "--out", "folds.csv", "--copy-to", "out")
    assert [(fold["train"], fold["test"]) for fold in result["folds"]] == [(8, 4)] * 3
    assert (codes(result), result["imbalance"]) == (["test_part_aside"], pytest.approx(0))
    rows = exported()
    assert [row["id"].split("/")[0] for row in rows] == ["train"] * 8 + ["val"] * 4
    labels = [row["label"] for row in rows]
    for fold, (_, test) in enumerate(StratifiedKFold(3, shuffle=True, random_state=0).split(labels, labels), 1):
        assert [at for at, row in enumerate(rows) if row["fold"] == str(fold)] == test.tolist()
    copied = sorted(path.read_bytes() for path in Path("out").rglob("*.png"))
    assert copied == sorted(Path("f", row["id"]).read_bytes() for row in rows)


@pytest.mark.parametrize("method", ["stratified", "holdout", "leave-one-out"])
def test_the_test_part_changes_no_score_even_when_saved(method):
    first = analyse(parts(), Settings(method=method))
    first.save("a.rocfold")
    for number, path in enumerate(Path("f/test").rglob("*.png")):
        picture(90 + number, 2).save(path)
    second = analyse("f", Settings(method=method))
    np.testing.assert_array_equal(*(each.scored.models[0].scores.values for each in (first, second)))
    assert not any(name.startswith("test/") for name in first.scored.ids())
    assert analyse("a.rocfold").folding.split.train_rows(0).tolist() == first.folding.split.train_rows(0).tolist()


def test_pooling_takes_it_in(as_json):
    result = as_json("split", parts(), "--pool-parts", "--out", "folds.csv")
    assert (len(result["folds"]), len(exported()), codes(result)) == (5, 16, ["parts_pooled"])


def test_copies_of_test_pictures_are_left_aside_too(as_json):
    shutil.copy(parts() / "test/a/00.png", "f/train/a/again.png")
    result = as_json("split", "f", "-k", 3, "--out", "folds.csv")
    assert "split_leak" not in codes(result)
    assert len(exported()) == 12
    assert "split_leak" in codes(as_json("split", "f", "-k", 3, "--split-copies"))


def test_a_tables_test_part_is_left_aside_and_shared_patients_are_told(as_json, run):
    path = table(label="xy" * 6, part=["train"] * 8 + ["test"] * 4, patient="aabbccddddee")
    assert "test_part_shares_groups" in codes(as_json("split", path, "-k", 2))
    output = run("split", path, "-k", 2, "--out", "folds.csv", "--snippet", "scikit-learn")[1]
    names = {}
    exec(output[output.index("import numpy") : output.index("from sklearn")], names)
    assert [sorted([*train, *test]) for train, test in names["splits"]] == [list(range(8))] * 2


def test_a_validation_part_alone_is_not_left_aside():
    folding = split(image_folder({"train/a": 3, "train/b": 3, "val/a": 1, "val/b": 1}), Settings(k=2))
    assert folding.balance.test.sum() == 8
