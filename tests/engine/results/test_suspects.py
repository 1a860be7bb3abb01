"""Wrong labels are planted, so the truth about them is known."""

import shutil

import numpy as np
import pytest
from made import image_folder, table
from rocfold.engine import Settings, analyse
from rocfold.engine.results import label_evidence, suspects


def planted(classes, rows=600, seed=0, gap=5):
    """Labels, of which every 20th is wrong; the true classes; and logits that know only those."""
    random = np.random.default_rng(seed)
    truth = random.integers(classes, size=rows)
    labels = np.where(np.arange(rows) % 20 == 0, (truth + 1) % classes, truth)
    return labels, truth, random.normal(size=(rows, classes)) + gap * np.eye(classes)[truth]


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)


def by_class(prefix, values):
    return {f"{prefix}_{index}": column for index, column in enumerate(values.T)}


@pytest.mark.parametrize(
    ("classes", "columns", "options"),
    [
        (2, lambda logits: {"probability": softmax(logits)[:, 1]}, []),
        (2, lambda logits: {"probability": softmax(logits)[:, 0]}, ["--positive=0"]),
        (2, lambda logits: by_class("p", softmax(logits)), ["--positive=0"]),
        (2, lambda logits: {"logit": logits[:, 1] - logits[:, 0]}, []),
        (2, lambda logits: {"distance": np.exp(logits[:, 0] - logits[:, 1])}, []),
        (2, lambda logits: {"score": 500 + 30 * (logits[:, 1] - logits[:, 0])}, []),
        (4, lambda logits: by_class("p", softmax(logits)), []),
        (4, lambda logits: by_class("p", 100 * softmax(logits)), []),
        (4, lambda logits: by_class("logit", logits), []),
        (4, lambda logits: by_class("distance", np.exp(-logits)), ["--direction=lower"]),
    ],
)
def test_planted_labels_come_first_whatever_the_scores_are(as_json, classes, columns, options):
    labels, truth, logits = planted(classes)
    found = as_json("report", table(label=labels, **columns(logits)), *options)["suspects"]
    rows = np.array([int(each["id"]) - 1 for each in found])
    assert (rows[:30] % 20 == 0).sum() >= 28
    assert len(rows) <= 36
    assert [int(each["label"]) for each in found] == labels[rows].tolist()
    assert np.mean([int(each["suggested"]) for each in found] == truth[rows]) > 0.9
    assert [each["score"] for each in found] == sorted((each["score"] for each in found), reverse=True)


def test_no_label_is_doubted_by_labels_alone_or_by_scores_that_know_nothing(as_json):
    labels, truth, logits = planted(3, gap=0)
    assert as_json("report", table(label=labels, **by_class("p", softmax(9 * logits))))["suspects"] == []
    assert as_json("report", table(label=labels, predicted=truth))["suspects"] == []


@pytest.mark.parametrize("classes", [2, 3])
def test_the_short_cuts_for_large_tables_lose_no_suspect(monkeypatch, classes):
    monkeypatch.setattr(label_evidence, "_SAMPLE_ROWS", 500)
    monkeypatch.setattr(suspects, "MOST_SUSPECTS", 40)
    monkeypatch.setattr(suspects, "_BOUNDING_ROWS", 900)
    monkeypatch.setattr(suspects, "_BLOCK_CELLS", 300)
    labels, _, logits = planted(classes, rows=4000)
    found = analyse(table(label=labels, **by_class("p", softmax(logits)))).details.suspects
    every_row, _ = found.evidence[0].doubts(np.arange(4000))
    assert found.dataset.positions.tolist() == np.argsort(-every_row)[:40].tolist()


def test_validation_rows_are_checked_and_a_repeated_row_is_listed_once(as_json):
    labels, _, logits = planted(2, rows=200, gap=8)
    score = softmax(logits)[:, 1]
    wrong = [f"r{row}" for row in range(0, 200, 20)]
    ids = [f"r{row}" for row in range(200)]
    parts = table(id=ids, label=labels, score=score, part=["val"] * 100 + ["test"] * 100)
    assert {each["id"] for each in as_json("report", parts)["suspects"][:10]} == set(wrong)
    folds = [f"Fold{row % 2}.Rep{row // 200}" for row in range(400)]
    repeats = table(id=ids * 2, label=[*labels] * 2, score=[*score] * 2, fold=folds)
    assert sorted(each["id"] for each in as_json("report", repeats)["suspects"][:10]) == sorted(wrong)


def test_training_pictures_are_checked_too_and_saved(as_json, run):
    root = image_folder({"train/a": 15, "train/b": 15, "test/a": 8, "test/b": 8})
    (root / "train/a/03.png").rename(root / "train/b/x.png")
    (root / "test/b/01.png").rename(root / "test/a/y.png")
    found = as_json("report", root, "--out=a.rocfold")["suspects"]
    assert {(each["id"], each["suggested"]) for each in found} == {("train/b/x.png", "a"), ("test/a/y.png", "b")}
    assert "Among 46 images with scores, 2 labels are in doubt." in run("report", root)[1]
    assert analyse(root, Settings()).details.suspects.listed(1)[0].id == found[0]["id"]
    shutil.rmtree(root)
    assert as_json("report", "a.rocfold")["suspects"] == found
