"""The files of MATLAB, SPSS, Stata, SAS and R give what the same table gives as CSV."""

import gzip
import pickle
import struct
import zlib
from compression import zstd
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import psutil
import pyreadstat
import pytest
import rdata
from made import figures, many_classes, table, text_file, two_classes, written
from rocfold.engine import InputError, analyse
from rocfold.engine.base.progress import Cancelled
from scipy.io import savemat
from sklearn.metrics import roc_auc_score

LABELS, SCORES = two_classes(60)
AUC = roc_auc_score(LABELS, SCORES)
COLUMNS = {"label": LABELS, "score": SCORES}
NAMES = np.array(["healthy", "diseased"])
WORDS = {0: "healthy", 1: "diseased"}


def mat(variables, **options):
    return written(lambda stream: savemat(stream, variables, **options))


def stat(write, columns=COLUMNS, **options):
    write(pd.DataFrame(columns), "made", **options)
    return Path("made").read_bytes()


def stata(columns=COLUMNS, **options):
    return written(lambda stream: pd.DataFrame(columns).to_stata(stream, write_index=False, **options))


def r(write, value, **options):
    write("made", value, **options)
    return Path("made").read_bytes()


def records():
    return np.array(list(zip(LABELS, SCORES, strict=True)), [("label", object), ("score", object)])


FILES = {
    "MATLAB rows": lambda: mat(COLUMNS),
    "MATLAB columns, compressed": lambda: mat(COLUMNS, oned_as="column", do_compression=True),
    "MATLAB struct": lambda: mat({"results": COLUMNS, "settings": {"rate": 0.1, "layers": [3, 4]}, "seed": 1}),
    "MATLAB records": lambda: mat({"results": records()}),
    "MATLAB cells": lambda: mat({"label": LABELS.astype(str).astype(object), "score": SCORES.astype(object)}),
    "SPSS": lambda: stat(pyreadstat.write_sav),
    "SPSS by rows": lambda: stat(pyreadstat.write_sav, row_compress=True),
    "SPSS zsav": lambda: stat(pyreadstat.write_sav, compress=True),
    "SPSS portable": lambda: stat(pyreadstat.write_por),
    "Stata 114": lambda: stata(version=114),
    "Stata 118": lambda: stata(version=118),
    "SAS": lambda: stat(pyreadstat.write_sas7bdat),
    "SAS transport 5": lambda: stat(pyreadstat.write_xport, file_format_version=5),
    "SAS transport 8": lambda: stat(pyreadstat.write_xport),
    "rds": lambda: r(rdata.write_rds, pd.DataFrame(COLUMNS)),
    "rds as text": lambda: r(rdata.write_rds, pd.DataFrame(COLUMNS), file_format="ascii", compression=None),
    "rds in zstd": lambda: zstd.compress(r(rdata.write_rds, pd.DataFrame(COLUMNS), compression=None)),
    "rda of vectors": lambda: r(rdata.write_rda, COLUMNS, compression=None),
    "rda of data frames": lambda: r(
        rdata.write_rda, {"inputs": pd.DataFrame({"age": [1, 2]}), "test": pd.DataFrame(COLUMNS)}, compression="xz"
    ),
}
each_kind = pytest.mark.parametrize("kind", FILES)


@each_kind
def test_the_result_is_that_of_csv(as_json, kind):
    assert figures(as_json("report", text_file(FILES[kind](), "p"))) == figures(as_json("report", table(**COLUMNS)))


@each_kind
def test_a_file_that_is_cut_off_is_refused(refusal, kind):
    content = FILES[kind]()
    assert "damaged" in refusal("report", text_file(content[: len(content) * 2 // 3 | 1], "p"))


@each_kind
def test_any_damage_gives_a_result_or_a_refusal(kind):
    content = np.frombuffer(FILES[kind](), np.uint8)
    random = np.random.default_rng(0)
    outcomes = set()
    for _ in range(20 if kind.startswith(("MATLAB", "rd")) else 2):  # the others start a process each time
        changed = content.copy()
        changed[random.integers(0, min(len(content), 700), 3)] = random.integers(0, 256, 3)
        try:
            outcomes.add(0 <= analyse(text_file(changed.tobytes(), "broken")).outcome.confusion().accuracy <= 1)
        except InputError as error:
            outcomes.add("broken" in str(error))
    assert outcomes == {True}


@each_kind
def test_the_limit_on_rows_holds(refusal, monkeypatch, kind):
    path = text_file(FILES[kind](), "p")
    monkeypatch.setattr("rocfold.engine.base.limits.MAX_ROWS", 50)
    assert " 50" in refusal("report", path)


@pytest.mark.parametrize("kind", ["MATLAB columns, compressed", "SPSS zsav", "rds", "rds in zstd"])
def test_the_limit_on_unpacking_holds(refusal, monkeypatch, kind):
    path = text_file(FILES[kind](), "p")
    monkeypatch.setattr("rocfold.engine.base.limits.MAX_UNPACKED_BYTES", 500)
    assert "unpacks to more than the limit" in refusal("report", path)


@pytest.mark.parametrize(
    "content",
    [
        lambda: stat(pyreadstat.write_sav, variable_value_labels={"label": WORDS}),
        lambda: stata(value_labels={"label": WORDS}),
    ],
)
def test_value_labels_name_the_classes_and_one_stays_positive(as_json, content):
    path = text_file(content(), "p")
    assert as_json("report", path)["classes"] == ["diseased", "healthy"]
    assert as_json("report", path)["models"][0]["auc"] == pytest.approx(AUC)
    assert analyse(path).outcome.evaluation.positive == 0


def test_value_labels_in_a_truth_file_name_the_predictions_too(as_json):
    columns = {"id": np.arange(60), "label": LABELS}
    truth = text_file(stat(pyreadstat.write_sav, columns, variable_value_labels={"label": WORDS}), "truth")
    predicted = (SCORES > 0.5).astype(int)
    result = as_json("report", table(id=np.arange(60), predicted=predicted), "--truth-file", truth)
    assert figures(result) == figures(as_json("report", table(label=NAMES[LABELS], predicted=NAMES[predicted])))


def test_labelled_ratings_keep_their_order(model):
    ratings = np.digitize(SCORES, [0.3, 0.7])
    labels = {"reader": {0: "no", 1: "maybe", 2: "certain"}}
    content = stat(pyreadstat.write_sav, {"label": LABELS, "reader": ratings}, variable_value_labels=labels)
    assert model(text_file(content, "p"), "--score", "reader")["auc"] == pytest.approx(roc_auc_score(LABELS, ratings))


@pytest.mark.parametrize(
    "content",
    [
        lambda: stat(
            pyreadstat.write_sav,
            {"label": [9, 1, *LABELS], "score": [0.5, -99, *SCORES]},
            missing_ranges={"label": [9], "score": [{"lo": -100, "hi": -1}]},
            variable_value_labels={"label": WORDS | {9: "unknown"}},
        ),
        lambda: stat(
            pyreadstat.write_dta,
            {"label": ["a", 1, *LABELS.tolist()], "score": [0.5, None, *SCORES]},
            missing_user_values={"label": ["a"]},
        ),
        lambda: r(
            rdata.write_rds,
            pd.DataFrame({"label": pd.Categorical([None, "1", *map(str, LABELS)]), "score": [0.5, np.nan, *SCORES]}),
        ),
    ],
)
def test_missing_values_are_left_out(as_json, content):
    result = as_json("report", text_file(content(), "p"))
    assert (result["rows"], len(result["classes"])) == (60, 2)
    assert result["models"][0]["auc"] == pytest.approx(AUC)


def test_cancel_ends_the_reading_process():
    def cancel_once_begun(task, fraction):
        if set(psutil.Process().children()) - earlier:
            raise Cancelled

    earlier = set(psutil.Process().children())
    with pytest.raises(Cancelled):
        analyse(text_file(FILES["SPSS"](), "p"), progress=cancel_once_begun)
    assert set(psutil.Process().children()) <= earlier


def test_text_in_another_encoding(as_json, refusal):
    names = np.array(["gut", "boese"])[LABELS]
    content = stat(pyreadstat.write_xport, {"actual": names, "guess": names}).replace(
        b"boese", "böse ".encode("latin1")
    )
    assert "--encoding" in refusal("report", text_file(content, "p"))
    assert as_json("report", "p", "--encoding", "latin1")["classes"] == ["böse", "gut"]


def test_a_float_of_stata_meets_its_own_threshold(as_json):
    scores = np.where(LABELS, 0.7, 0.2)
    path = text_file(stata({"label": LABELS, "score": scores.astype(np.float32)}), "p")
    expected = as_json("report", table(label=LABELS, score=scores), "--threshold", "0.7")
    assert figures(as_json("report", path, "--threshold", "0.7")) == figures(expected)


def test_factor_levels_are_classes_as_written(as_json):
    levels = ["NA", "1.10", "1.1"]
    frame = pd.DataFrame({"obs": pd.Categorical(levels * 4, levels), "pred": pd.Categorical(levels[:2] * 6, levels)})
    result = as_json("report", text_file(r(rdata.write_rds, frame), "p"))
    assert (result["rows"], result["classes"]) == (12, ["1.1", "1.10", "NA"])


def test_a_data_frame_of_scores_joins_the_truth_beside_it(model):
    saved = {"truth": NAMES[LABELS], "probs": pd.DataFrame({"healthy": 1 - SCORES, "diseased": SCORES})}
    assert model(text_file(r(rdata.write_rda, saved), "p"))["auc"] == pytest.approx(AUC)


def test_one_of_several_data_frames_is_chosen(refusal, as_json):
    frame = pd.DataFrame(COLUMNS)
    path = text_file(r(rdata.write_rda, {"train": frame, "test": frame[:40]}), "p")
    assert "“train” and “test”" in refusal("report", path)
    assert as_json("report", path, "--sheet", "test")["rows"] == 40


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_a_matlab_matrix_has_its_classes_either_way(as_json, turn):
    truth, scores = many_classes(3, 60)
    names = np.array(["ant", "bee", "cicada"])
    saved = {"labels": names[truth], "scores": turn(scores), "classNames": names.astype(object)}
    expected = table(label=names[truth], **dict(zip(names, scores.T, strict=True)))
    assert figures(as_json("report", text_file(mat(saved), "p"))) == figures(as_json("report", expected))


@pytest.mark.parametrize(
    ("place", "value"), [(0xB8, 99), (0x90, 0x806), (0x90, 1), (0x90, 40)], ids=["type", "complex", "cells", "class"]
)
def test_a_matlab_file_that_would_mislead_its_reader_is_refused(refusal, place, value):
    content = bytearray(mat(COLUMNS))
    struct.pack_into("<I", content, place, value)
    assert "damaged" in refusal("report", text_file(bytes(content), "p"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"MATLAB 7.3 MAT-file".ljust(512) + b"\x89HDF\r\n\x1a\n", "-v7"),
        (b"\x89HDF\r\n\x1a\n\0\0", "HDF5"),
        (b"SQLite format 3\0", "SQLite"),
        (written(pl.DataFrame(COLUMNS).write_ipc), "Feather"),
        (pickle.dumps(COLUMNS, 0), "pickle"),
        (zlib.compress(pickle.dumps(COLUMNS)), "pickle"),
        (gzip.compress(pickle.dumps(COLUMNS)), "pickle"),
        (mat({"volume": np.zeros((3, 4, 5))}), "“volume” is not rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(refusal, content, message):
    assert message in refusal("report", text_file(content, "p"))
