import numpy as np
import pytest
from made import codes, table
from sklearn.metrics import confusion_matrix, roc_auc_score

ACTUAL = list("abcabcabca")
HALF_RIGHT = [*"ab", "", *"ab", "", "a", "", "", "b"]


def test_among_many_classes_a_blank_is_the_class_no_answer(as_json):
    result = as_json("report", table(actual=ACTUAL, predicted=HALF_RIGHT))
    assert result["classes"] == ["a", "b", "c", "no answer"]
    expected = confusion_matrix(ACTUAL, [label or "no answer" for label in HALF_RIGHT])
    assert result["models"][0]["confusion"] == expected.tolist()
    assert (result["models"][0]["accuracy"], result["skipped"]["count"]) == (0.5, 0)
    assert "blanks_are_wrong" in codes(result)


def test_with_two_classes_a_blank_is_a_false_negative_or_a_false_positive(model):
    point = model(table(actual=[1, 1, 1, 0, 0, 0, 0], predicted=[1, 1, "", 0, 0, "", "NA"]))["operating_point"]
    assert [point[count] for count in ("tp", "fn", "tn", "fp")] == [2, 1, 2, 2]


def test_the_notice_names_the_option_that_leaves_them_out(run, model):
    path = table(actual=ACTUAL, predicted=HALF_RIGHT)
    assert "(Leave them out: --blank-labels leave-out)" in run("report", path)[1]
    assert model(path, "--blank-labels", "leave-out")["accuracy"] == pytest.approx(5 / 6)


def test_mostly_blank_labels_are_left_out_unless_asked(as_json, model):
    path = table(actual=ACTUAL, predicted=[*"abca", *[""] * 6])
    result = as_json("report", path)
    assert (result["rows"], result["models"][0]["accuracy"]) == (4, 1)
    assert "blanks_left_out" in codes(result)
    assert model(path, "--blank-labels", "wrong")["accuracy"] == 0.4


def test_a_part_explains_blanks_only_if_it_has_no_answer_at_all(as_json):
    part = ["train"] * 10 + ["val"] * 10 + ["test"] * 10
    result = as_json("report", table(split=part, actual=ACTUAL * 3, predicted=[""] * 20 + HALF_RIGHT))
    assert (result["rows"], result["models"][0]["accuracy"], result["skipped"]["count"]) == (10, 0.5, 10)


@pytest.mark.parametrize("actual", ["abcabcabca", "ababababab"])
def test_a_blank_confidence_does_not_excuse_a_blank_label(model, actual):
    path = table(
        actual=actual, predicted=[*actual[:7], "", "", ""], confidence=[0.9, 0.8, 0.7, 0.6, 0.9, 0.8, 0.7, "", "", ""]
    )
    assert model(path)["accuracy"] == 0.7


def test_where_a_threshold_decides_the_rows_without_a_label_keep_their_scores(model):
    random = np.random.default_rng(0)
    truth = random.integers(0, 2, 200)
    scores = (1 / (1 + np.exp(1 - 2 * truth - random.normal(size=200)))).round(3)
    labels = np.where(abs(scores - 0.5) < 0.1, "", (scores > 0.5).astype(int).astype(str))
    result = model(table(y_true=truth, y_pred=labels, y_prob=scores))
    assert (result["rows"], result["auc"]) == (200, pytest.approx(roc_auc_score(truth, scores)))


def test_logits_stay_logits_beside_the_class_no_answer(as_json):
    logits = {f"logit_{name}": [3 * (name == label) - row / 10 for row, label in enumerate(ACTUAL)] for name in "abc"}
    result = as_json("report", table(actual=ACTUAL, predicted=HALF_RIGHT, **logits))
    assert (result["models"][0]["accuracy"], result["models"][0]["macro"]["roc_area"]) == (0.5, 1)
    assert "softmax" in codes(result)
    assert "classes_without_scores" not in codes(result)


def test_a_blank_is_wrong_even_where_no_answer_is_a_true_class(model):
    assert (
        model(table(actual=["a", "b", "no answer"] * 2, predicted=["a", "b", "no answer", "a", "b", ""]))["accuracy"]
        == 5 / 6
    )


def test_a_model_that_skips_rows_does_not_win(as_json):
    path = table(
        model=["shy"] * 10 + ["bold"] * 10,
        id=[*range(10)] * 2,
        actual=ACTUAL * 2,
        predicted=[*HALF_RIGHT, *"abcabcaaaa"],
    )
    result = as_json("report", path, "--out", "a.rocfold")
    assert [(each["name"], each["value"]) for each in result["ranking"]["models"]] == [("bold", 0.8), ("shy", 0.5)]
    assert as_json("report", "a.rocfold")["models"] == result["models"]
