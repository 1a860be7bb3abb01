"""Ids, groups and class codes stay as they are written."""

import csv
import os
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from made import picture, table, text_file, two_classes, workbook, written
from rocfold.app.cli import main
from rocfold.engine import InputError, Settings, analyse
from rocfold.engine.base.questions import Question
from rocfold.engine.base.settings import Roles
from sklearn.metrics import roc_auc_score

LABELS, SCORES = two_classes(60)
AUC = roc_auc_score(LABELS, SCORES)
ORDER = np.random.default_rng(0).permutation(60)
POINTED = np.array([f"2301.{10 * number:05}" for number in range(1, 61)])
LONG = np.array([2**62 + number for number in range(60)])


def rows_of(columns):
    return list(zip(*columns.values(), strict=True))


def delimited(separator, **columns):
    return "".join(separator.join(map(str, row)) + "\n" for row in [columns, *rows_of(columns)])


def arff(**columns):
    header = "".join(f"@attribute {name} numeric\n" for name in columns)
    return f"@relation r\n{header}@data\n" + delimited(",", **columns).partition("\n")[2]


def records(**columns):
    return ["{" + ", ".join(map('"{}": {}'.format, columns, row, strict=True)) + "}" for row in rows_of(columns)]


def json_columns(**columns):
    return "{" + ", ".join(f'"{name}": [{", ".join(map(str, cells))}]' for name, cells in columns.items()) + "}"


FORMATS = {
    "commas": lambda **columns: delimited(",", **columns),
    "tabs": lambda **columns: delimited("\t", **columns),
    "spaces": lambda **columns: delimited(" ", **columns),
    "ARFF": arff,
    "ARFF with a comment": lambda **columns: arff(**columns) + "% the end\n",
    "JSON Lines": lambda **columns: "\n".join(records(**columns)),
    "JSON records": lambda **columns: "[" + ",".join(records(**columns)) + "]",
    "JSON columns": json_columns,
    "xlsx": lambda **columns: workbook({"p": [list(columns), *([*map(str, row)] for row in rows_of(columns))]}),
}
each_format = pytest.mark.parametrize("write", FORMATS.values(), ids=FORMATS)


def auc(analysis):
    return analysis.outcome.evaluation.ranking.curve.auc


def subgroups(path, column):
    dataset = analyse(path).dataset
    return dataset.source.values(column, dataset.positions)[1]


@each_format
@pytest.mark.parametrize(
    "ids", [POINTED, LONG, np.array([f"1.{n}" for n in range(1, 61)])], ids=["arXiv", "long", "1.10"]
)
def test_ids_join_as_written(write, ids):
    truth = text_file(write(id=ids[ORDER], label=LABELS[ORDER]), "truth")
    analysis = analyse(text_file(write(id=ids, score=SCORES)), Settings(truth_file=truth))
    assert auc(analysis) == pytest.approx(AUC)
    assert analysis.dataset.ids() == list(map(str, ids))


def test_ids_with_a_point_and_an_unknown_name_are_asked_about():
    settings = Settings(truth_file=table("t.csv", paper=POINTED[ORDER], label=LABELS[ORDER]))
    path = table(paper=POINTED, score=SCORES)
    with pytest.raises(Question, match="identify the rows") as asked:
        analyse(path, settings)
    assert auc(analyse(path, settings.changed(asked.value.answers[0].changes))) == pytest.approx(AUC)


@each_format
@pytest.mark.parametrize("classes", [("1.1", "1.10", "1.2"), ("250.01", "401.9", "428.1")])
def test_class_codes(write, classes):
    analysis = analyse(text_file(write(actual=classes * 4, predicted=(*classes, classes[2]) * 3)))
    assert analysis.dataset.classes == classes
    assert analysis.outcome.confusion().accuracy == np.mean(np.equal(classes * 4, (*classes, classes[2]) * 3))


def test_class_codes_in_a_truth_file_and_in_the_names_of_scores():
    truth = table("t.csv", id=range(6), label=["1.1", "1.10"] * 3)
    labels = table(id=range(6), label=["1.1", "1.10", "1.10"] * 2)
    assert analyse(labels, Settings(truth_file=truth)).outcome.confusion().accuracy == 0.5
    scores = table(label=np.where(LABELS, "1.10", "1.1"), **{"p_1.1": 1 - SCORES, "p_1.10": SCORES})
    assert auc(analyse(scores)) == pytest.approx(AUC)


def test_rounded_measurements_are_still_regression():
    random = np.random.default_rng(1)
    actual = random.normal(5, 1, 200)
    with pytest.raises(InputError, match="regression"):
        analyse(table(actual=actual.round(1), predicted=(actual + random.normal(0, 0.2, 200)).round(1)))


@each_format
@pytest.mark.parametrize("groups", [[f"1.{number}" for number in range(1, 11)], LONG[:10]], ids=["1.10", "long"])
def test_groups(write, groups):
    path = text_file(write(speaker=np.repeat(groups, 6), label=LABELS, score=SCORES))
    assert list(analyse(path).dataset.groups.names) == list(map(str, groups))


def test_a_fold_change_is_no_fold():
    assert analyse(table(label=LABELS, score=SCORES, fold=(1 + 9 * SCORES).round(1))).dataset.own_split is None


def test_any_column_that_is_named_keeps_its_spelling():
    path = table(build=["0.1", "0.10", "0.2"] * 20, label=LABELS, score=SCORES)
    assert subgroups(path, "build") == ["0.1", "0.10", "0.2"]
    assert len(analyse(path, Settings(where=("build=0.10",))).dataset) == 20
    assert len(analyse(path, Settings(roles=Roles(group="build"))).dataset.groups.names) == 3


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("region", ["Europe", "Asia", "NA"], ["Asia", "Europe", "NA"]),
        ("site", ["EU", "APAC", "NA"], ["APAC", "EU", "NA"]),
        ("site", ["Lyon", "", "NA"], ["Lyon", "NA", "(blank)"]),
        ("site", [" EU", " APAC", " NA"], ["APAC", "EU", "NA"]),
        ("site", ['"EU"', '"SA"', '"NA"'], ["EU", "NA", "SA"]),
        ("region", ['"EU"', '"SA"', "NA"], ["EU", "SA", "(blank)"]),
        ("sex", ["male", "female", "NA"], ["female", "male", "(blank)"]),
        ("smokes", ["TRUE", "FALSE", "NA"], ["FALSE", "TRUE", "(blank)"]),
        ("region", ["1", "2", "NA"], ["1", "2", "(blank)"]),
    ],
)
def test_na_as_a_subgroup(name, cells, expected):
    assert subgroups(text_file(delimited(",", **{name: cells * 20}, label=LABELS, score=SCORES)), name) == expected


@pytest.mark.parametrize(
    ("actual", "predicted", "is_class"),
    [
        ("EU AS NA", "EU EU AS", True),
        ("DE FR NA", "DE NA FR", True),
        ("AD MCI NA", "AD MCI AD", False),
        ("AD MCI NA", "AD MCI NA", False),
        ("cat dog NA", "cat dog NA", False),
        ("YES NO NA", "YES NO NA", False),
    ],
)
def test_na_as_a_class(actual, predicted, is_class):
    dataset = analyse(table(actual=actual.split() * 5, predicted=predicted.split() * 5)).dataset
    assert ("NA" in dataset.classes) == is_class
    assert len(dataset) == (15 if is_class else 10)


def test_na_as_a_group():
    path = table(area=["EU", "APAC", "NA"] * 20, label=LABELS, score=SCORES)
    assert np.bincount(analyse(path, Settings(roles=Roles(group="area"))).dataset.groups.codes).tolist() == [20] * 3


def test_na_that_arff_declares_is_a_class():
    header = "@relation r\n@attribute actual {cat,NA}\n@attribute predicted {cat,NA}\n@data\n"
    dataset = analyse(text_file(header + "cat,cat\nNA,cat\nNA,NA\n?,cat\n")).dataset
    assert (dataset.classes, len(dataset)) == (("cat", "NA"), 3)


@pytest.mark.parametrize("write", [*FORMATS.values(), lambda **columns: written(pl.DataFrame(columns).write_parquet)])
def test_long_whole_scores_never_tie(write):
    ranks = SCORES.argsort().argsort()
    with pytest.raises(InputError, match="too many digits"):
        analyse(text_file(write(label=LABELS, score=2**62 + ranks)))
    far_apart = analyse(text_file(write(label=LABELS, score=2**62 + 4096 * ranks)))
    assert auc(far_apart) == pytest.approx(roc_auc_score(LABELS, ranks))


def test_long_decimals_are_different_groups():
    patients = [Decimal(10**20 + number // 6) for number in range(60)]
    frame = pl.DataFrame({"patient": patients, "label": LABELS, "score": SCORES})
    assert len(analyse(text_file(written(frame.write_parquet))).dataset.groups.names) == 10


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_class_folders_that_are_not_utf8_export_apart():
    for tint, name in enumerate(["苹果", "香蕉"]):
        folder = Path("f", os.fsdecode(name.encode("gbk")[:1] + bytes([0xFE + tint])))
        folder.mkdir(parents=True)
        for seed in range(6):
            picture(10 * tint + seed, tint).save(folder / f"{seed}.png")
    assert not main(["report", "f", "--model", "quick", "-k", "2", "--predictions", "out.csv"])
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    labels = {row["label"] for row in rows}
    assert len(labels) == 2
    assert {f"p_{label}" for label in labels} <= rows[0].keys()
