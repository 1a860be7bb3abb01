import csv
from pathlib import Path

import numpy as np
import pytest
from made import class_table, many_classes, table, text_file, tied_scores, two_classes
from rocfold.engine import Cell, Listing, RocCurve, Settings, analyse
from rocfold.engine.metrics.roc_figures import FPR_GRID
from rocfold.engine.presentation.curve_kinds import CURVE_KINDS, CurvePlane
from scipy import special, stats
from sklearn import calibration, metrics

KINDS = {str(kind.name): kind for kind in CURVE_KINDS}


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(("name", "written"), [("score", lambda p: p), ("logit", special.logit)])
def test_calibration_agrees_with_scikit_learn(model, name, written):
    labels, scores = two_classes()
    scores = scores + 1e-5  # off the bins' edges
    result = model(table(label=labels, **{name: written(scores)}))
    assert result["brier"] == pytest.approx(metrics.brier_score_loss(labels, scores))
    assert result["log_loss"] == pytest.approx(metrics.log_loss(labels, scores))
    bins = [(each["observed"], each["predicted"]) for each in result["calibration"] if each["rows"]]
    np.testing.assert_allclose(
        np.transpose(bins), calibration.calibration_curve(labels, scores, n_bins=10, strategy="uniform")
    )


def test_distances_have_no_calibration(model):
    assert model(table(same="0011", distance=[0.9, 0.8, 0.2, 0.1]))["calibration"] is None


def test_figures_of_many_classes_agree_with_scikit_learn(model):
    (labels, scores), result = many_classes(6, 300), model(class_table(6, 300))
    predicted, one_hot = scores.argmax(axis=1), np.eye(6)[labels]
    expected = {
        "auc_one_vs_one": metrics.roc_auc_score(labels, scores, multi_class="ovo"),
        "micro_auc": metrics.roc_auc_score(one_hot.ravel(), scores.ravel()),
        "top_2_accuracy": metrics.top_k_accuracy_score(labels, scores, k=2),
        "top_5_accuracy": metrics.top_k_accuracy_score(labels, scores, k=5),
        "balanced_accuracy": metrics.balanced_accuracy_score(labels, predicted),
        "kappa": metrics.cohen_kappa_score(labels, predicted),
    }
    assert {key: result[key] for key in expected} == pytest.approx(expected)
    errors, worst = metrics.confusion_matrix(labels, predicted) * (1 - np.eye(6)), result["most_confused"][0]
    assert errors[int(worst["actual"]), int(worst["predicted"])] == worst["rows"] == errors.max()
    curves = analyse("p.csv").details.class_curves
    assert curves.micro_auc == pytest.approx(expected["micro_auc"])
    assert np.trapezoid(curves.macro, FPR_GRID) == pytest.approx(metrics.roc_auc_score(one_hot, scores), abs=2e-3)


def test_hand_and_till_counts_ties_half(model):
    labels, scores = many_classes(3, 90)
    scores = np.random.default_rng(0).multinomial(4, scores) / 4
    result = model(table(label=labels, **{f"p_{index}": column for index, column in enumerate(scores.T)}))
    assert result["auc_one_vs_one"] == pytest.approx(metrics.roc_auc_score(labels, scores, multi_class="ovo"))


def test_each_kind_of_curve_agrees_with_scikit_learn():
    for seed in range(20):
        labels, scores = tied_scores(seed)
        curve, drawn = RocCurve.from_scores(labels, scores), {}
        for name, kind in KINDS.items():
            plane = CurvePlane.of(kind, curve, None)
            points = plane.outline(curve, plane.whole(curve), 100)
            drawn[name] = np.array(plane.place(points.fpr, points.tpr))[:, 1:]
        precision, recall, thresholds = (each[::-1] for each in metrics.precision_recall_curve(labels, scores))
        share = (scores >= thresholds[:, None]).mean(axis=1)
        np.testing.assert_allclose(drawn["PR"], [recall[1:], precision[1:]])
        np.testing.assert_allclose(drawn["Gain"], [share, recall[1:]])
        np.testing.assert_allclose(drawn["Lift"], [share, recall[1:] / share])
        fpr, tpr = drawn["ROC"]
        inner = (fpr % 1 > 0) & (tpr % 1 > 0)
        np.testing.assert_allclose(drawn["DET"][:, inner], stats.norm.ppf([fpr[inner], 1 - tpr[inner]]), atol=1e-9)
        np.testing.assert_allclose(10 ** drawn["Log ROC"][0, inner], fpr[inner])


def test_a_zoomed_view_of_any_kind_holds_every_point():
    labels = np.random.default_rng(0).random(200_000) < 0.5
    curve = RocCurve.from_scores(labels, scores := np.random.default_rng(1).normal(labels))
    fpr, tpr, _ = metrics.roc_curve(labels, scores, drop_intermediate=False)
    stretch = slice(70_000, 70_200)
    for kind in CURVE_KINDS:
        plane = CurvePlane.of(kind, curve, None)
        points = plane.outline(curve, [(min(each), max(each)) for each in plane.place(fpr[stretch], tpr[stretch])], 600)
        assert set(zip(fpr[stretch], tpr[stretch], strict=True)) <= set(zip(points.fpr, points.tpr, strict=True))


def test_subgroups_have_their_own_rates_at_the_shared_threshold(model, run, refusal):
    labels, scores = two_classes()
    sites = np.where(labels == 0, np.resize(["a", "b", "only negatives", ""], 400), np.resize(["a", "B "], 400))
    path = table(label=labels, score=scores, site=sites)
    found = {
        each["name"].lower(): each for each in model(path, "--subgroup", "SITE", "--threshold", "0.4")["subgroups"]
    }
    rows = np.isin(sites, ["b", "B "])
    assert set(found) == {"a", "b", "only negatives", "(blank)"}
    assert found["b"]["tpr"] == pytest.approx(metrics.recall_score(labels[rows], scores[rows] >= 0.4))
    assert found["b"]["auc"] == pytest.approx(metrics.roc_auc_score(labels[rows], scores[rows]))
    interval = stats.binomtest(found["b"]["fp"], int((labels[rows] == 0).sum())).proportion_ci(method="wilson")
    assert found["b"]["intervals"]["fpr"] == pytest.approx(list(interval))
    assert found["only negatives"]["tpr"] is None
    assert "Undefined: TPR. Reason: no row belongs to the class" in run("report", path, "--subgroup", "site")[1]
    assert "no column “town”" in refusal("report", path, "--subgroup", "town")


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_a_cell_lists_its_rows_worst_first(direction):
    labels, scores = two_classes()
    outcome = analyse(table(label=labels, score=scores), Settings(threshold=0.5, direction=direction)).outcome
    said, keys = (scores >= 0.5, scores) if direction == "higher" else (scores < 0.5, -scores)
    for actual in 0, 1:
        for predicted in 0, 1:
            rows = Listing.of(outcome.evaluation, Cell(actual, predicted)).rows(outcome)
            assert sorted(rows) == list(np.flatnonzero((labels == actual) & (said == predicted)))
            assert list(keys[rows]) == sorted(keys[rows], reverse=not actual)


def test_misjudged_rows_are_exported_as_text(run):
    path = table(id=["007", "=1", "x", "y"], label=["=a", "=a", "b", "b"], p_b=[0.6, 0.9, 0.2, 0.7])
    assert run("report", path, "--samples", "wrong.csv")[0] == 0
    assert [list(row.values()) for row in rows_of("wrong.csv")] == [
        ["'=1", "'=a", "b", "0.9"],
        ["007", "'=a", "b", "0.6"],
        ["x", "b", "'=a", "0.2"],
    ]


def test_a_threshold_is_applied_to_new_scores_as_people_save_them(run, refusal):
    path = table(same="0011", distance=[0.9, 0.8, 0.3, 0.1])
    new = text_file("New pairs\nid;Distance\na;0,49\nb;0,5\nc;\n".encode("utf-16"), "new.csv")
    status, output, _ = run("report", path, "--threshold", "0.5", "--apply", new, "--decisions", "d.csv")
    assert (status, [(row["id"], row["decision"]) for row in rows_of("d.csv")]) == (
        0,
        [("a", "1"), ("b", "0"), ("c", "")],
    )
    assert "no decision: 1 row, from line 5" in output
    assert "no column “distance”" in refusal(
        "report", path, "--apply", table("o.csv", score=[1]), "--decisions", "d.csv"
    )
    assert "would be lost" in refusal("report", path, "--apply", new, "--decisions", new)


def test_applying_to_the_evaluated_logits_repeats_the_matrix():
    labels, scores = many_classes(3, 200)
    path = table(label=labels, **{f"logit_{index}": column for index, column in enumerate(np.log(scores).T)})
    analysis = analyse(path, Settings(positive="1", rule="f1"))
    counts, decisions = analysis.outcome.counts, analysis.apply_to(path).frame["decision"].to_numpy()
    assert ((decisions == "1") & (labels == 1)).sum() == counts.tp
    assert (decisions == "1").sum() == counts.tp + counts.fp


def test_made_folds_of_pairs_share_no_identity():
    first, second = np.triu_indices(20)
    lines = [f"p{a} p{b} f{a}-{b} {(a == b) + (a * b % 7) / 10}" for a, b in zip(first, second, strict=True)]
    split = analyse(text_file("\n".join(lines), "scores-dev")).folding.split
    for fold in range(len(split)):
        tested, trained = ({*first[rows], *second[rows]} for rows in (split.test_rows(fold), split.train_rows(fold)))
        assert tested
        assert not tested & trained
