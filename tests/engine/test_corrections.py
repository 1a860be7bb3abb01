"""The oracle is the same source with the corrections made in its files."""

import csv
import json
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from made import codes, figures, image_folder, table, text_file, two_classes
from rocfold.app.exports.contents import Report
from rocfold.app.exports.corrections_csv import corrections_csv
from rocfold.app.exports.repeat_command import repeating_command
from rocfold.engine import Settings, analyse, split
from rocfold.engine.analysis import reanalyse
from rocfold.engine.base.settings import Changes

LABELS, SCORES = two_classes(60)
IDS = [f"{row:03}" for row in range(60)]


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("more", [{}, {"fold": np.arange(60) % 3}, {"part": ["val", "test"] * 30}])
def test_a_corrected_table_gives_the_figures_of_an_edited_one(as_json, run, more):
    columns = {"id": IDS, "label": LABELS.copy(), "score": SCORES} | more
    source = table(**columns)
    before = source.read_bytes()
    columns["label"][[6, 7]] ^= 1
    edited = table("e.csv", **{name: np.delete(values, [8, 9]) for name, values in columns.items()})
    fixes = table("c.csv", id=IDS[6:11], label=[*columns["label"][6:8], "", "", LABELS[10]])
    result = as_json("report", source, "--corrections", fixes, "--rule=f1")
    assert result["models"] == as_json("report", edited, "--rule=f1")["models"]
    assert result["corrections"] == {"relabelled": 2, "left_out": 2}
    assert "After corrections: 2 rows relabelled, 2 rows left out." in run("report", source, "--corrections", fixes)[1]
    assert source.read_bytes() == before


def test_pictures_are_trained_on_their_new_labels_and_exported_with_them(as_json):
    root = image_folder({"a": 6, "b": 6, "c": 1})
    (root / "a/05.png").rename(root / "b/x.png")
    fixes = "--corrections", text_file("Label;ID\r\nA;b\\x.png\r\n;./c/00.png\r\n", "c.csv")
    result = as_json("report", root, *fixes)
    assert (result["classes"], result["models"][0]["confusion"]) == (["a", "b"], [[6, 0], [0, 6]])
    as_json("split", root, *fixes, "--out=folds.csv", "--copy-to=out")
    labels = {row["id"]: row["label"] for row in rows_of("folds.csv")}
    assert (len(labels), labels["b/x.png"]) == (12, "a")
    assert [path.parent.name for path in Path("out").rglob("x.png")] == ["a"]
    assert (root / "b/x.png").exists()


def test_scores_never_outlive_their_labels():
    trained = analyse(image_folder({"train/a": 5, "train/b": 5, "test/a": 2, "test/b": 2}))
    settings = trained.settings.changed(Changes(corrected_labels={"train/a/00.png": "b"}))
    after = reanalyse(trained.dataset, settings, training=trained.training, previous=trained)
    assert (after.training, after.outcome, after.dataset.class_sizes.tolist()) == (None, None, [6, 8])
    undone = reanalyse(after.dataset, trained.settings, training=trained.training, previous=after)
    assert (undone.training, undone.dataset) == (trained.training, trained.dataset)


@pytest.mark.parametrize("more", [{}, {"fold": np.arange(60) % 3}])
def test_nor_do_a_tables_figures(more):
    before = analyse(source := table(id=IDS, label=LABELS, score=SCORES, **more))
    settings = Settings(corrected_labels={"000": str(1 - LABELS[0])})
    after = reanalyse(before.dataset, settings, previous=before)
    assert after.outcome.counts == analyse(source, settings).outcome.counts != before.outcome.counts
    assert reanalyse(after.dataset, Settings(), previous=after).outcome.counts == before.outcome.counts


def test_one_of_each_copy_is_kept_and_a_training_one_first():
    root = image_folder({"train/a": 4, "train/b": 4, "test/a": 2, "test/b": 2})
    for copy in "train/a/00 copy.png", "test/a/0.png", "train/b/other label.png":
        shutil.copy(root / "train/a/00.png", root / copy)

    def left_out(**more):
        return set(split(root).dataset.ids()) - set(split(root, Settings(drop_copies=True, **more)).dataset.ids())

    assert left_out() == {"train/a/00 copy.png", "test/a/0.png"}
    assert left_out(corrected_labels={"test/a/0.png": "a"}) == {"train/a/00 copy.png"}


def test_pairs_follow_their_pictures(as_json):
    root = image_folder({"a": 3, "b": 3, "c": 3})
    result = as_json("report", root, "--verify", "--correct=a/00.png,b", "--correct=c/01.png,")
    (root / "a/00.png").rename(root / "b/moved.png")
    (root / "c/01.png").unlink()
    expected = as_json("report", root, "--verify")
    assert (result["rows"], result["models"][0]["auc"]) == (28, expected["models"][0]["auc"])


def test_they_are_saved_and_can_be_changed_afterwards(as_json):
    source = table(id=IDS, label=LABELS, score=SCORES)
    plain = as_json("report", source)
    fixes = table("c.csv", id=["001", "002"], label=["", ""])
    saved = as_json("report", source, "--corrections", fixes, "--correct=003,", "--out=a.rocfold")
    fixes.unlink()
    assert (as_json("report", "a.rocfold"), saved["rows"]) == (saved, 57)
    restored = as_json(
        "report", "a.rocfold", "--corrections", table("c.csv", id=[], label=[]), f"--correct=003,{LABELS[3]}"
    )
    assert (figures(restored), codes(restored)) == (figures(plain), codes(plain))


@pytest.mark.parametrize("count", [2, 30])
def test_the_export_and_the_repeat_command_give_them_back(as_json, count):
    names = np.array(["=no", "yes"])
    source = table(id=[f"é,{name}" for name in IDS], label=names[LABELS], score=SCORES)
    labels = {f"é,{IDS[row]}": names[1 - LABELS[row]] for row in range(count)}
    analysis = analyse(source, Settings(positive="yes", corrected_labels=labels | {"é,059": ""}))
    Path("corrections.csv").write_bytes(corrections_csv(analysis.dataset))
    _, *words = shlex.split(repeating_command(Report([analysis])))
    assert ("--corrections=corrections.csv" in words) == (count == 30)
    assert as_json(*words)["models"][0]["confusion"] == analysis.outcome.confusion().dense().tolist()
    assert as_json(*words)["corrections"] == {"relabelled": count, "left_out": 1}


def test_an_id_that_matches_nothing_is_named(as_json):
    source = table(id=IDS, label=LABELS, score=SCORES)
    result = as_json("report", source, "--corrections", table("c.csv", id=["001", "7"], label=["", ""]))
    assert (result["rows"], "no row has its id: “7”" in json.dumps(result["notices"], ensure_ascii=False)) == (59, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,label\n001,2\n", "“2”, which is no class"),
        ("id,label\nx,1\n", "its own are like “000”"),
        ("001,1\n", "needs a header"),
        ("", "needs a header"),
        ("id,label\n001\n", "line 2"),
        ("id,label\n001,1\n001,\n", "second label"),
        ('id,label\n"001,1\n', "not CSV"),
        ("id,label\n" + "".join(f"{name},\n" for name in IDS), "too few rows"),
        ("id,label\n" + "".join(f"{name},\n" for name in IDS[::2]), "nothing to test in “0”"),
    ],
)
def test_corrections_that_cannot_be_meant_are_refused(refusal, content, message):
    source = table(id=IDS, label=LABELS, score=SCORES, fold=np.arange(60) % 2)
    assert message in refusal("report", source, "--corrections", text_file(content, "c.csv"))


def test_no_export_replaces_their_file(refusal):
    fixes = table("c.csv", id=["1"], label=[""])
    assert "c.csv" in refusal("split", table(label=LABELS, score=SCORES), "--corrections", fixes, "--out", fixes)


def test_a_table_says_that_it_has_no_copies_to_leave_out(as_json):
    assert "no_copies_to_drop" in codes(as_json("report", table(label=LABELS, score=SCORES), "--drop-copies"))
