import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from made import image_folder, table, two_classes


def process(*arguments, **environment):
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    return subprocess.run(
        [sys.executable, *map(str, arguments)], env=kept | environment, capture_output=True, text=True, timeout=120
    )


def test_the_readable_report_shows_the_figures(run):
    status, output, _ = run(
        "report", table(same=[1] * 6 + [0] * 5, distance=[1, 2, 3, 4, 8, 9, 5, 7, 10, 11, 12]), "--threshold", "6"
    )
    assert status == 0
    for text in (
        "distance < 6",
        "TP 4   FP 1   TN 4   FN 2",
        "66.7 %",
        "20.0 %",
        "72.7 %",
        "Weighted average",
        "Mean ± SD",
    ):
        assert text in output


def test_undefined_figures_come_with_their_reason(run):
    assert (
        "Undefined: Precision. Reason: the class is never predicted"
        in run("report", table(actual="abc", predicted="abb"))[1]
    )


def test_labels_cannot_steer_the_terminal(run):
    output = run("report", table(actual=["\x1b[2Jx"] + ["y"] * 99, predicted=["y"] * 100))[1]
    assert "\\x1b[2Jx" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["report"], "a file or a folder"),
        (["report", "missing.csv"], "no file or folder missing.csv"),
        (["report", "p.csv", "-k", "many"], "-k"),
        (["report", "p.csv", "-k", "1"], "at least 2"),
        (["report", "p.csv", "--seed", "-1"], "seed"),
        (["report", "p.csv", "--threshold", "high"], "finite number"),
        (["report", "p.csv", "--threshold", "1", "--rule", "youden"], "not allowed"),
        (["report", "p.csv", "--test-size", "20"], "between 0 and 1"),
        (["report", "p.csv", "--test-size", "0.999"], "none to train on"),
        (["report", "p.csv", "--out", "r.doc"], ".json"),
        (["split", "p.csv", "--out", "p.csv"], "is the input"),
        (["split", "p.csv", "--out", "nowhere/f.csv"], "no folder nowhere"),
    ],
)
def test_bad_options_are_refused_plainly(refusal, arguments, message):
    before = table(label=[0, 1] * 5, score=range(10)).read_bytes()
    assert message in refusal(*arguments)
    assert Path("p.csv").read_bytes() == before


def test_out_writes_the_same_json(as_json):
    result = as_json("report", table(label=[0, 1], score=[1, 2]), "--out", "r.json")
    assert json.loads(Path("r.json").read_text()) == result


def test_folds_are_exported_with_exact_ids_and_inert_labels(run):
    run("split", table(id=["007", "a,b", " c", "d"], label=["=1+1", "-1"] * 2, user="uuvv"), "-k", 2, "--out", "f.csv")
    rows = list(csv.DictReader(Path("f.csv").read_text().splitlines()))
    assert [(row["id"], row["label"], row["group"]) for row in rows] == [
        ("007", "'=1+1", "u"),
        ("a,b", "-1", "u"),
        (" c", "'=1+1", "v"),
        ("d", "-1", "v"),
    ]
    assert rows[0]["fold"] == rows[1]["fold"] != rows[2]["fold"]


def test_a_holdout_is_exported_as_train_and_test(run):
    run("split", image_folder({"a": 5, "b": 5}), "--method", "holdout", "--out", "f.csv")
    rows = list(csv.DictReader(Path("f.csv").read_text().splitlines()))
    assert (rows[0]["id"], sorted(row["fold"] for row in rows)) == ("a/00.png", ["test"] * 2 + ["train"] * 8)


@pytest.mark.parametrize(
    ("name", "rows", "folds"), [("faces", 20_000, 10), ("dice", 210, 5), ("cancer", 569, 5), ("digits", 1797, 5)]
)
def test_examples(as_json, name, rows, folds):
    result = as_json("report", "--example", name)
    assert (result["rows"], len(result["models"][0]["folds"]), result["notices"]) == (rows, folds, [])
    assert 0.85 < result["models"][0]["accuracy"] < 1
    assert ("simulated" in result["source"]) == (name in ("faces", "dice"))


def test_a_report_imports_neither_qt_nor_scikit_learn():
    path = table(**dict(zip(["label", "score"], two_classes(), strict=True)))
    done = process("-X", "importtime", "-m", "rocfold.app", "report", path, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert "polars" in done.stderr
    assert not any(heavy in done.stderr for heavy in ("PySide6", "sklearn", "scipy", "PIL"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_report_is_printed():
    done = process("-m", "rocfold.app", table(label=[0, 1], score=[0.1, 0.9]))
    assert (done.returncode, "no display" in done.stderr, "AUC 1.000" in done.stdout) == (0, True, True)
    assert process("-m", "rocfold.app").returncode == 2
