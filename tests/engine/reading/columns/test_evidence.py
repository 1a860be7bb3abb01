"""Layouts with known figures: as they are, and shuffled, renamed and padded. The oracle is scikit-learn."""

import json
import shlex
from typing import NamedTuple

import numpy as np
import pytest
from made import assert_confirming_changes_nothing, codes, many_classes, table, two_classes
from rocfold.engine import Roles, Settings, analyse
from rocfold.engine.data.known_names import words
from sklearn.metrics import accuracy_score, roc_auc_score

ROWS = 120
_random = np.random.default_rng(5)
B, P = two_classes(ROWS)
Q = (1 / (1 + np.exp(0.5 - _random.normal(B)))).round(3)
P_CUT, Q_CUT = (P >= 0.5) * 1, (Q >= 0.5) * 1
Y, M = many_classes(4, ROWS)
N = _random.dirichlet(np.ones(4), ROWS) / 2 + M / 2
M_TOP, N_TOP, RANKED = M.argmax(axis=1), N.argmax(axis=1), np.argsort(-M)
TREES = np.array(["oak", "ash", "yew", "elm"])
SICK = np.array(["well", "ill"])
FLAG, NOISE = _random.integers(0, 2, ROWS), _random.random(ROWS).round(3)


class Figures(NamedTuple):
    accuracy: float
    auc: float | None


def of_score(score):
    return Figures(round(accuracy_score(B, score >= 0.5), 6), round(roc_auc_score(B, score), 6))


def of_labels(truth, labels):
    return Figures(round(accuracy_score(truth, labels), 6), None)


def of_matrix(matrix):
    area = roc_auc_score(Y, matrix, multi_class="ovr")
    return Figures(round(accuracy_score(Y, matrix.argmax(axis=1)), 6), round(area, 6))


def figures(result):
    areas = [model.get("auc") or model["macro"]["roc_area"] for model in result["models"]]
    return [
        Figures(round(model["accuracy"], 6), area and round(area, 6))
        for model, area in zip(result["models"], areas, strict=True)
    ]


def each(form, values, names=TREES):
    return {form.format(name): column for name, column in zip(names, values.T, strict=True)}


OF_P, OF_Q, OF_M, OF_N = of_score(P), of_score(Q), of_matrix(M), of_matrix(N)
M_LABELS, N_LABELS = of_labels(Y, M_TOP), of_labels(Y, N_TOP)
SORTED = np.take_along_axis(M, RANKED, axis=1)

LAYOUTS = {
    "a cut under a doubtful name": ({"y_foo": P_CUT, "y_foo_prob": P, "died": B}, [OF_P]),
    "two such": ({"y_a": P_CUT, "y_a_prob": P, "y_b": Q_CUT, "y_b_prob": Q, "died": B}, [OF_P, OF_Q]),
    "label beside the truth": ({"label": P_CUT, "probability": P, "groundtruth": B}, [OF_P]),
    "the top under a doubtful name": ({"class": TREES[M_TOP], **each("p_{}", M), "tree": TREES[Y]}, [OF_M]),
    "scores of models": ({"observed": B, "ours2": P, "theirs": Q}, [OF_P, OF_Q]),
    "scores of known models": ({"label": B, "Random Forest": P, "XGBoost": Q}, [OF_P, OF_Q]),
    "scores named so": ({"target": B, "old_proba": P, "new_proba": Q}, [OF_P, OF_Q]),
    "labels of models": ({"y_true": Y, "first": M_TOP, "other": N_TOP}, [M_LABELS, N_LABELS]),
    "labels named so": ({"y_true": Y, "pred_a": M_TOP, "pred_b": N_TOP}, [M_LABELS, N_LABELS]),
    "numbered models": ({"y_true": Y, "pred_1": M_TOP, "pred_2": N_TOP}, [M_LABELS, N_LABELS]),
    "two classes of known models": ({"y": B, "SVM": P_CUT, "kNN": Q_CUT}, [of_labels(B, P_CUT), of_labels(B, Q_CUT)]),
    "pairs": ({"y_true": B, "svm_pred": P_CUT, "rf_pred": Q_CUT, "svm_prob": P, "rf_prob": Q}, [OF_P, OF_Q]),
    "a pair and a score": ({"y_true": B, "svm_pred": P_CUT, "svm_prob": P, "cnn": Q}, [OF_P, OF_Q]),
    "two matrices": ({"label": TREES[Y], **each("svm_{}", M), **each("prob_{}_rf", N)}, [OF_M, OF_N]),
    "two matrices with labels": (
        {
            "label": Y,
            "a_pred": M_TOP,
            **each("a_prob_{}", M, range(4)),
            "b_pred": N_TOP,
            **each("b_prob_{}", N, range(4)),
        },
        [OF_M, OF_N],
    ),
    "an index beside its name": (
        {"true_idx": Y, "true_label": TREES[Y], "pred_idx": M_TOP, "pred_label": TREES[M_TOP]},
        [M_LABELS],
    ),
    "a feature called distance": ({"label": B, "distance": 40 * NOISE, "pred": P_CUT, "late": P}, [OF_P]),
    "the feature that made the truth": ({"actual": P_CUT, "pred": P_CUT, "rate": P}, [of_labels(B, B)]),
    "a feature with gaps": ({"actual": B, "pred": P_CUT, "rate": np.where(FLAG, P, np.nan)}, [of_labels(B, P_CUT)]),
    "a second probability": ({"y_test": B, "proba": P, "proba_calibrated": Q}, [OF_P, OF_Q]),
    "numbered observations": ({"obs_id": np.arange(ROWS) // 2, "y": Y, "pred": M_TOP}, [M_LABELS]),
    "a score named after a class": ({"project": SICK[B], "p_ill": P, "size": 9 * NOISE}, [OF_P]),
    "pairs named after a class": (
        {"label": SICK[B], "a_ill_prob": P, "a_pred": SICK[P_CUT], "b_ill_score": Q, "b_pred": SICK[Q_CUT]},
        [OF_P, OF_Q],
    ),
    "a cut named by its threshold": ({"label": B, "pred_threshold_0.5": P_CUT}, [of_labels(B, P_CUT)]),
    "labels that count from 1 beside others": (
        {"y": Y, "a_pred": M_TOP, "b_pred": N_TOP + 1, **each("b_prob_{}", N, range(4))},
        [M_LABELS, OF_N],
    ),
    "numbered matches": ({"match_id": np.arange(ROWS) // 9, "goal": B, "prob": P}, [OF_P]),
    "a label among flags": ({"SepsisLabel": B, "icu": FLAG, "prob": P}, [OF_P]),
    "matrices under any names": ({"y": TREES[Y], **each("mine :: {}", M), **each("yours :: {}", N)}, [OF_M, OF_N]),
    "numbered scores": ({"gt": B, "pred1": P, "pred2": (P + Q) / 2}, [OF_P, of_score((P + Q) / 2)]),
    "a score of something else": ({"p_churn": NOISE, "p_fraud": P, "fraud": B}, [OF_P]),
    "a score that is a feature": ({"label": B, "pred": P_CUT, "credit_score": NOISE}, [of_labels(B, P_CUT)]),
    "a spread beside the score": ({"label": B, "prob_mean": P, "prob_std": NOISE}, [OF_P]),
    "regression beside": ({"true_life": 99 * Q, "pred_life": 90 * NOISE, "will_break": B, "break_prob": P}, [OF_P]),
    "paired by the score": ({"actual": B, "score": P, "predicted": SICK[P_CUT]}, [OF_P]),
    "paired by a named score": ({"actual": SICK[B], "p_well": 1 - P, "predicted": P_CUT}, [OF_P]),
    "paired by meaning": ({"churn": np.array(["No", "Yes"])[B], "pred_churn": P_CUT}, [of_labels(B, P_CUT)]),
    "paired by a matrix": ({"actual": TREES[Y], "pred": M_TOP, **each("p_{}", M)}, [OF_M]),
    "a confidence in words": ({"truth": TREES[Y], "pred": TREES[M_TOP], "confidence": SICK[FLAG]}, [M_LABELS]),
    "top k": (
        {"label": Y, **each("top{}", RANKED[:, :3], "123"), **each("top{}_prob", SORTED[:, :3], "123")},
        [M_LABELS],
    ),
    "top k of all classes": (
        {"label": TREES[Y], **each("pred_{}", TREES[RANKED], "1234"), **each("prob_{}", SORTED, "1234")},
        [M_LABELS],
    ),
    "one-hot predictions": ({"label": Y, **each("pred_{}", np.eye(4, dtype=int)[M_TOP], range(4))}, [M_LABELS]),
    "run together": ({"gout": B, "smoker": FLAG, "marker": NOISE, "goutpredmarker": P}, [OF_P]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_open_with_no_question(as_json, layout):
    columns, expected = LAYOUTS[layout]
    assert figures(as_json("report", table(**columns))) == expected
    assert_confirming_changes_nothing("p.csv")


PADDING = {
    "age": _random.integers(18, 90, ROWS),
    "sex": FLAG[::-1],
    "bmi": 20 + 9 * NOISE[::-1],
    "is_member": np.roll(FLAG, 7),
    "ward": np.array(list("ABC"))[_random.integers(0, 3, ROWS)],
    "text": [f"sentence {number}" for number in range(ROWS)],
    "pain_score": _random.integers(0, 11, ROWS),
    "humidity": np.roll(NOISE, 3),
    "prediction_time": 30 * np.roll(NOISE, 9),
    "Unnamed: 0": np.arange(ROWS),
}
RENAMINGS = [
    str.upper,
    str.title,
    lambda name: name.replace("_", " "),
    lambda name: name.replace("_", "."),
    lambda name: name.replace("pred_", "predicted_").replace("_prob", "_probability"),
    lambda name: name.replace("true", "wahr").replace("pred_", "tahmin_").replace("label", "etiqueta"),
]


# Beside these, a further bare column within 0..1 may be a feature or a model, so only the leading model is sure.
BARE_SHARES = "scores of models", "scores of known models", "a pair and a score"


def disguised(columns, random):
    rename = RENAMINGS[random.integers(len(RENAMINGS))]
    padded = {name: PADDING[name] for name in random.choice(list(PADDING), random.integers(4), replace=False)} | columns
    rows = random.permutation(ROWS)
    return {rename(str(name)): np.asarray(padded[name])[rows] for name in random.permutation(list(padded))}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_disguised_layout_gives_the_same_figures_or_a_question(run, layout):
    columns, expected = LAYOUTS[layout]
    random = np.random.default_rng(list(layout.encode()))
    for _ in range(8):
        status, output, errors = run("report", table(**(changed := disguised(columns, random))), "--json")
        if status:
            assert "--" in errors, list(changed)
        else:
            result = json.loads(output)
            assert figures(result)[0] in expected, list(changed)
            if layout not in BARE_SHARES:
                assert set(figures(result)) == set(expected), list(changed)


QUESTIONS = [
    {"label": B, "target": FLAG, "score": P},
    {"is_male": FLAG, "died": B, "score": P},
    {"label": P_CUT, "died": B, "prob": P},
    {"y_foo": P_CUT, "y_foo_prob": P, "died": B, "age": PADDING["age"]},
    {"home": TREES[Y], "away": TREES[N_TOP], "odds": 1 + NOISE, "won": B, "prob": P},
    {"label": B, "one": P, "two": Q},
    {"label": B, "score": P, "distance": 9 - Q},
    {"y_true": B, "one": P_CUT, "two": Q_CUT},
    {"true_a": B, "pred_a": P_CUT, "true_b": Y, "pred_b": M_TOP},
    {"it's $(so)": B, "was `so`": FLAG, "pred": P_CUT},
]


@pytest.mark.parametrize("columns", QUESTIONS, ids=",".join)
def test_each_reading_that_is_offered_gives_the_figures_of_its_own_columns(refusal, as_json, columns):
    _, *lines = refusal("report", table(**columns)).splitlines()
    assert lines
    for options in map(shlex.split, lines[1::2]):
        given = [option.partition("=") for option in options]
        (truth,), labels, scores = (
            [columns[name] for option, _, name in given if option == role]
            for role in ("--truth", "--predicted", "--score")
        )
        models = as_json("report", "p.csv", *options)["models"]
        if scores:
            areas = [max(area := roc_auc_score(truth, score), 1 - area) for score in scores]
            assert [max(model["auc"], 1 - model["auc"]) for model in models] == pytest.approx(areas)
        else:
            assert [model["accuracy"] for model in models] == [accuracy_score(truth, each) for each in labels]


def test_another_tasks_prediction_is_not_offered_as_a_model(refusal):
    lines = refusal("report", table(F=B, Q=FLAG, pred_F=P_CUT, pred_Q=Q_CUT)).splitlines()
    assert {line.strip() for line in lines[2::2]} == {"--truth=F --predicted=pred_F", "--truth=Q --predicted=pred_Q"}


def test_a_models_own_answer_is_not_offered_as_the_truth(refusal):
    assert "--truth=y_foo" not in refusal("report", table(**QUESTIONS[3]))


def test_naming_one_model_makes_no_scores_of_the_others(as_json):
    path = table(y_true=Y, **each("pred_{}", np.c_[M_TOP, N_TOP, Y, RANKED[:, 1], RANKED[:, 2]], "abcde"))
    assert figures(as_json("report", path, "--predicted", "pred_b")) == [N_LABELS]
    assert figures(as_json("report", path, "--predicted", "pred_b", "--predicted", "pred_a")) == [N_LABELS, M_LABELS]
    assert len(analyse(path, Settings(roles=Roles(predicted="pred_a"))).dataset.models) == 1


def test_a_truth_that_equals_the_answer_is_pointed_out_unless_it_is_clearly_named(as_json):
    assert "truth_equals_prediction" in codes(as_json("report", table(label=P_CUT, score=P)))
    assert "truth_equals_prediction" in codes(as_json("report", table(label=M_TOP, **each("p{}", M, range(4)))))
    clear = as_json("report", table(y_true=P_CUT, score=P, died=B))
    assert (figures(clear), "truth_equals_prediction" in codes(clear)) == ([(1, 1)], False)


def test_a_handful_of_rows_is_no_evidence(as_json):
    result = as_json("report", table(label=[0, 0, 1, 1], score=[0.1, 0.2, 0.7, 0.9], sex=[0, 1, 0, 1]))
    assert (figures(result), "truth_equals_prediction" in codes(result)) == ([(1, 1)], False)


def test_a_cut_is_found_among_rare_positives_and_refuted_by_one_row(as_json):
    random = np.random.default_rng(0)
    score = random.random(30_000)
    answer, died = (score > 0.9997) * 1, (random.random(30_000) < score / 9) * 1
    assert "truth “died”" in as_json("report", table(y_foo=answer, y_foo_prob=score, died=died))["read_as"]
    answer[np.argsort(score)[-100]] = 1
    assert "truth_equals_prediction" not in codes(as_json("report", table(label=answer, score=score)))


@pytest.mark.parametrize("order", [np.arange(ROWS), np.argsort(B)], ids=["shuffled", "sorted"])
def test_models_that_are_stacked_under_any_name_are_not_pooled(as_json, order):
    columns = {"objective": np.repeat(["triplet", "softmax"], ROWS), "label": np.tile(B[order], 2)}
    columns["score"] = np.r_[P[order], Q[order]]
    assert figures(as_json("report", table(**columns, text=PADDING["text"] * 2))) == [OF_P, OF_Q]
    assert len(as_json("report", table(**columns, model=["ours"] * 2 * ROWS))["models"]) == 1
    # With no sign that the samples are the same, sorted classes may be a balanced design.
    is_sorted = (np.diff(B[order]) >= 0).all()
    assert len(as_json("report", table(**columns))["models"]) == (1 if is_sorted else 2)


def test_a_model_in_another_coding_is_not_dropped_in_silence(as_json):
    result = as_json("report", table(label=B, rf_pred=P_CUT, lof_pred=1 - 2 * Q_CUT))
    assert (figures(result), "predicted_unused" in codes(result)) == ([of_labels(B, P_CUT)], True)


def test_codings_are_never_paired_by_accuracy(refusal):
    message = refusal("report", table(actual=B, predicted=SICK[B]))
    assert "After --classes= list" in message
    assert "0,1" not in message


def test_bare_matrices_beside_a_truth_file(as_json):
    np.save("hard.npy", np.eye(4)[M_TOP])
    np.save("soft.npy", M)
    np.save("y.npy", Y)
    assert figures(as_json("report", "hard.npy", "--truth-file", "y.npy")) == [M_LABELS]
    table("t.csv", **each("{}", np.eye(4, dtype=int)[Y]))
    assert figures(as_json("report", "soft.npy", "--truth-file", "t.csv")) == [OF_M]
    assert figures(as_json("report", "hard.npy", "--truth-file", "t.csv")) == [M_LABELS]
    has = np.c_[B, FLAG, P_CUT, Y == 3] * 1
    table("t.csv", **each("{}", has))
    result = as_json("report", "soft.npy", "--truth-file", "t.csv", "--label", "ash")
    assert result["models"][0]["auc"] == pytest.approx(roc_auc_score(FLAG, M[:, 1]))
    assert "columns_by_position" in codes(result)


@pytest.mark.parametrize(
    "header",
    [
        "Gerçek,Tahmin",
        "GERÇEK SINIF,TAHMIN EDILEN",
        "clase_real,prediccion",
        "Vérité,Prédiction",
        "wahre_Klasse,Vorhersagewert",
        "Label Asli,Prediksi",
        "Истинный класс,Прогноз",
        "正解ラベル,予測ラベル",
        "실제값,예측값",
        "nhãn thực tế,dự đoán",
        "ค่าจริง,ทำนาย",
        "Expected Category,Detected Category",
        "correct_answer,model_answer",
        "actuallabel,svmpred",
    ],
)
def test_names_in_other_languages_and_run_together(model, header):
    truth, predicted = header.split(",")
    found = model(table(**{predicted: P_CUT, truth: B}))
    assert found["operating_point"]["fp"] == ((P_CUT == 1) & (B == 0)).sum() != found["operating_point"]["fn"]


@pytest.mark.parametrize("word", ["predator", "problem", "island", "classic", "realm", "years", "underscore"])
def test_ordinary_words_stay_whole(word):
    assert words(word) == (word,)
