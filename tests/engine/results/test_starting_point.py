"""Where the threshold starts when the user has chosen none."""

import numpy as np
import pytest
from made import table, two_classes
from sklearn import metrics

LABELS, PROBABILITIES = two_classes(600)
SIMILARITIES = 0.7 + PROBABILITIES / 4


@pytest.mark.parametrize(
    "columns",
    [
        {"label": LABELS, "cosine_similarity": SIMILARITIES},
        {"label": LABELS, "cos_score": SIMILARITIES},
        {"label": LABELS, "match_score": SIMILARITIES},
        {"label": LABELS, "相似度": SIMILARITIES},
        {"same": LABELS, "score": SIMILARITIES},
        {"is_match": LABELS, "score": SIMILARITIES},
        {"label": np.where(LABELS, "genuine", "impostor"), "score": SIMILARITIES},
        {"label": np.where(LABELS, "target", "non-target"), "score": SIMILARITIES},
    ],
    ids=" ".join,
)
def test_a_similarity_is_no_probability(model, run, columns):
    result = model(table(**columns), "--out", "a.rocfold")
    fpr, tpr, _ = metrics.roc_curve(LABELS, SIMILARITIES)
    point = result["operating_point"]
    assert point["tpr"] - point["fpr"] == pytest.approx((tpr - fpr).max())
    assert result["calibration"] is None
    assert model("a.rocfold")["operating_point"] == point


@pytest.mark.parametrize("name", ["probability", "match_probability"])
def test_a_probability_of_a_match_stays_one(model, name):
    result = model(table(same=LABELS, **{name: PROBABILITIES}))
    assert result["operating_point"]["threshold"] == 0.5


def test_a_similarity_for_each_class_is_neither_probabilities_nor_logits(model):
    for shift in 0, -0.8:
        path = table(label=np.where(LABELS, "cat", "dog"), sim_cat=SIMILARITIES + shift, sim_dog=SIMILARITIES[::-1])
        result = model(path, "--positive", "cat")
        assert (result["calibration"], result["operating_point"]["rule"]) == (None, "youden")
        assert result["auc"] == pytest.approx(metrics.roc_auc_score(LABELS, SIMILARITIES))


@pytest.mark.parametrize(
    ("name", "scores", "cut", "is_lower"),
    [
        ("probability", PROBABILITIES, 0.2, False),
        ("probability", PROBABILITIES, 0.5, False),
        ("probability", 1 - PROBABILITIES, 0.7, True),
        ("probability", 100 * PROBABILITIES, 35, False),
        ("logit", 8 * PROBABILITIES - 4, -1, False),
        ("distance", 2 - 2 * PROBABILITIES, 1.3, True),
        ("distance", 2 * PROBABILITIES, 1.3, False),
        ("score", 900 - 600 * PROBABILITIES, 600, True),
    ],
)
def test_it_starts_at_the_files_own_cut(model, name, scores, cut, is_lower):
    predicted = (scores < cut if is_lower else scores >= cut).astype(int)
    path = table(y_true=LABELS, y_pred=predicted, **{name: scores})
    point = model(path, "--out", "a.rocfold")["operating_point"]
    assert point["condition"] == f"{name} {'<' if is_lower else '≥'} {cut}"
    counts = [point[key] for key in ("tn", "fp", "fn", "tp")]
    assert counts == metrics.confusion_matrix(LABELS, predicted).ravel().tolist()
    assert point["rule"] == ("default" if cut == 0.5 else "own_cut")
    assert model("a.rocfold")["operating_point"] == point


def test_a_score_that_points_to_the_other_class_serves_both(model):
    path = table(y_true=LABELS, y_pred=(PROBABILITIES > 0.3).astype(int), score=1 - PROBABILITIES)
    auc = metrics.roc_auc_score(LABELS, PROBABILITIES)
    of_other = model(path, "--positive", "0")
    assert (of_other["auc"], of_other["operating_point"]["condition"]) == (pytest.approx(auc), "score ≥ 0.7")
    assert model(path, "--direction", "lower")["auc"] == pytest.approx(auc)
    assert model(path, "--direction", "higher")["auc"] == pytest.approx(1 - auc)


def test_two_probability_columns_start_at_the_cut_too(model):
    path = table(y_true=LABELS, y_pred=(PROBABILITIES >= 0.2).astype(int), p_0=1 - PROBABILITIES, p_1=PROBABILITIES)
    assert model(path)["operating_point"]["threshold"] == 0.2


@pytest.mark.parametrize("cut", [0.3, 0.5])
def test_scores_that_were_rounded_afterwards_keep_their_cut(model, cut):
    path = table(y_true=LABELS, y_pred=(cut <= PROBABILITIES).astype(int), probability=PROBABILITIES.round(2))
    assert model(path)["operating_point"]["threshold"] == cut


def test_predictions_that_are_no_cut_leave_the_usual_threshold(model):
    path = table(y_true=LABELS, y_pred=LABELS[::-1], probability=PROBABILITIES)
    assert model(path)["operating_point"]["threshold"] == 0.5
