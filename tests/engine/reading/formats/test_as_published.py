"""Laboratory values, lists by class, and workbooks with other sheets."""

import json

import pytest
from made import codes, table, text_file, workbook
from sklearn.metrics import roc_auc_score

SICK = [0, 0, 0, 0, 1, 1, 1, 1]
RANKS = [0, 0, 1, 3, 0, 2, 3, 4]


@pytest.mark.parametrize(
    "values",
    [
        ["<0.05", "<0.05", "0.05", "20", "< 0.05", "0.3", "20", ">20"],
        ["≤0,05", "≤0,05", "0,05", "20", "<=0,05", "0,3", "20", "\uff1e20"],
        ["<0", "<0", "0", "20", "<0", "3", "20", "≥20"],
    ],
)
def test_values_beyond_a_limit_rank_beyond_it(as_json, values):
    result = as_json("report", table(label=SICK, crp=values), "--score", "crp")
    assert result["models"][0]["auc"] == pytest.approx(roc_auc_score(SICK, RANKS))
    assert (result["rows"], "beyond_limits" in codes(result)) == (8, True)


def test_a_limit_needs_its_number_and_classes_may_look_like_limits(refusal, as_json):
    assert "“<LOD” is not a number" in refusal("report", table(label=SICK, score=[0.1] * 7 + ["<LOD"]))
    classes = ["<0.5", ">=0.5"] * 4
    assert as_json("report", table(actual=classes, predicted=classes))["classes"] == ["<0.5", ">=0.5"]


@pytest.mark.parametrize("units", ["-,-", "(class),[-]", "-----,"])
def test_a_row_of_units_is_no_class(as_json, units):
    result = as_json("report", text_file(f"real,foo_pred\n{units}\n0,0\n1,0\n1,1\n"))
    assert (result["rows"], result["classes"]) == (3, ["0", "1"])
    assert as_json("report", text_file("real,pred\n-,-\n+,+\n+,+\n+,+\n"))["rows"] == 4


ANSWERS = {"ash": ["ash", "ash", "oak"], "oak": ["oak", "ash"], "yew": []}
RECORDS = {key: [{"prediction": each, "is_correct": each == key} for each in said] for key, said in ANSWERS.items()}


@pytest.mark.parametrize("document", [ANSWERS, RECORDS, {"summary": {"total": 5}, "results": RECORDS}])
def test_lists_under_their_true_class(model, document):
    assert model(text_file(json.dumps(document), "p.json"))["confusion"] == [[2, 1], [1, 1]]


def test_a_list_for_each_model_beside_the_truth(as_json):
    document = {"labels": SICK, "preds": {"rule one": SICK, "ours": [0] * 8}}
    result = as_json("report", text_file(json.dumps(document), "p.json"))
    assert [model["accuracy"] for model in result["models"]] == [1, 0.5]


def test_columns_by_id_beside_settings(model):
    truth = {f"id{row}": label for row, label in enumerate(SICK)}
    document = {"config": {"seed": 1}, "predictions": dict.fromkeys(truth, 1), "ground_truth": truth, "total": 8}
    assert model(text_file(json.dumps(document), "p.json"))["confusion"] == [[0, 4], [0, 4]]


def test_lists_under_models_are_not_classes(refusal):
    document = {name: [{"model": name, "label": 1, "score": 0.5}] * 3 for name in ("svm", "net")}
    assert "--sheet" in refusal("report", text_file(json.dumps(document), "p.json"))


def test_the_only_sheet_with_predictions_is_read(as_json):
    predictions = [("Churn", "Predicted Churn"), *zip(SICK * 3, [0, 0, 0, 1, 1, 1, 1, 0] * 3, strict=True)]
    sheets = {
        "data": [("id", "age", "label"), *((row, 30 + row, row % 2) for row in range(50))],
        "results": predictions,
        "summary": [("model", "score"), ("svm", 0.75)],
    }
    result = as_json("report", text_file(workbook(sheets), "p.xlsx"))
    assert (result["models"][0]["accuracy"], "sheet “results”" in result["read_as"]) == (0.75, True)
