from itertools import combinations

import numpy as np
import pytest
from made import table, tied_scores, two_classes
from oracles import delong_error, placements
from rocfold.engine import RocCurve, Settings, analyse
from rocfold.engine.metrics.roc_figures import equal_error_rate, partial_auc, tpr_at
from rocfold.engine.results.uncertainty.curve_intervals import Replicates, delong_interval
from rocfold.engine.results.uncertainty.rate_intervals import wilson
from rocfold.engine.results.uncertainty.resampling import Resampler
from scipy import integrate, stats
from sklearn import metrics

TRUE_AUC = stats.norm.cdf(1.2 / np.sqrt(2))  # of normal scores 1.2 apart


def covered(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


def test_wilson_agrees_with_scipy():
    for count, total in (0, 10), (3, 10), (10, 10), (7, 100_000):
        expected = stats.binomtest(count, total).proportion_ci(0.9, "wilson")
        assert wilson(count, total, 0.9) == pytest.approx(tuple(expected), abs=1e-12)


def test_delongs_variance_agrees_with_every_pair():
    for seed in range(80):
        labels, scores = tied_scores(seed)
        if min(labels.sum(), (~labels).sum()) > 1:
            variance = RocCurve.from_scores(labels, scores).auc_variance
            assert variance == pytest.approx(delong_error(*placements(labels, scores)) ** 2, abs=1e-12)


def test_curve_figures_agree_with_scikit_learn():
    for seed in range(80):
        labels, scores = tied_scores(seed)
        curve, (fpr, tpr, _) = RocCurve.from_scores(labels, scores), metrics.roc_curve(labels, scores)
        area = partial_auc(curve, 0, 0.3)
        standardised = 0.5 * (1 + (area - 0.045) / (0.3 - 0.045))
        assert standardised == pytest.approx(metrics.roc_auc_score(labels, scores, max_fpr=0.3))
        assert area + partial_auc(curve, 0.3, 1) == pytest.approx(curve.auc)
        assert equal_error_rate(curve) == pytest.approx(np.interp(1, fpr + tpr, fpr))
        between = np.array([0.1234, 0.5678])
        assert tpr_at(curve, between) == pytest.approx(np.interp(between, fpr, tpr))


def test_intervals_cover_the_truth_as_often_as_they_say():
    random, found = np.random.default_rng(0), {name: [] for name in ("delong", "auc", "eer", "ap", "band")}
    for trial in range(100):
        labels = random.random(500) < 0.4
        curve = RocCurve.from_scores(labels, random.normal(1.2 * labels))
        replicates = Replicates.of_curve(curve, Resampler(trial, 0.9))
        found["delong"].append(delong_interval(curve, 0.9))
        found["auc"].append(replicates.interval(curve.auc, replicates.aucs()))
        found["eer"].append(replicates.interval(equal_error_rate(curve), replicates.equal_error_rates()))
        found["ap"].append(replicates.interval(curve.average_precision, replicates.average_precisions()))
        fprs, *ends = replicates.band()
        found["band"].append([np.interp(0.2, fprs, each) for each in ends])
    normal = stats.norm
    precision = lambda t: 0.4 * normal.sf(t - 1.2) / (0.4 * normal.sf(t - 1.2) + 0.6 * normal.sf(t))  # noqa: E731
    truths = {
        "delong": TRUE_AUC,
        "auc": TRUE_AUC,
        "eer": normal.sf(0.6),
        "ap": integrate.quad(lambda t: precision(t) * normal.pdf(t - 1.2), -8, 8)[0],
        "band": normal.sf(normal.isf(0.2) - 1.2),
    }
    for name, truth in truths.items():
        assert 0.82 <= covered(found[name], truth) <= 0.97, name


def test_with_groups_only_resampling_them_keeps_the_coverage():
    random, groups, by_group, by_row = np.random.default_rng(0), np.arange(1200) // 12, [], []
    for trial in range(100):
        labels = (random.random(100) < 0.5)[groups]
        scores = 1.2 * labels + 0.8 * random.normal(size=100)[groups] + 0.6 * random.normal(size=1200)
        curve = RocCurve.from_scores(labels, scores)
        replicates = Replicates.of_curve(curve, Resampler(trial, 0.9, groups), (labels, scores))
        by_group.append(replicates.interval(curve.auc, replicates.aucs()))
        by_row.append(delong_interval(curve, 0.9))
    assert covered(by_row, TRUE_AUC) < 0.6 < 0.82 <= covered(by_group, TRUE_AUC) <= 0.97


@pytest.mark.parametrize("people", [40, 150])
def test_resampling_identities_covers_the_false_accept_rate(people):
    random, (first, second) = np.random.default_rng(0), np.triu_indices(people, 1)
    by_identity, by_row = [], []
    for trial in range(50):
        looks = 0.5 * random.normal(size=people)
        accepted = looks[first] + looks[second] + np.sqrt(0.5) * random.normal(size=len(first)) > 1
        by_identity.append(Resampler(trial, 0.9, identities=(first, second)).share_interval(accepted))
        by_row.append(wilson(int(accepted.sum()), len(accepted), 0.9))
    assert covered(by_row, stats.norm.sf(1)) < 0.6 < 0.8 <= covered(by_identity, stats.norm.sf(1))


def test_copying_every_row_within_its_group_narrows_nothing(model):
    labels, scores = two_classes(200)
    once = model(table(label=labels, score=scores))
    copied = model(table(label=labels.repeat(9), score=scores.repeat(9), patient=np.arange(200).repeat(9)))
    for width in (
        lambda each: np.ptp(each["auc_ci"]),
        lambda each: np.ptp(each["operating_point"]["intervals"]["tpr"]),
    ):
        assert width(copied) == pytest.approx(width(once), rel=0.15)


def test_the_seed_fixes_the_bootstrap(model):
    path = table(label=(made := two_classes())[0], score=made[1])
    first, again, other = (model(path, "--seed", seed)["eer_ci"] for seed in (1, 1, 2))
    assert first == again != other


def test_perfect_scores_have_no_interval_and_no_errors_are_said_in_words(model, run):
    path = table(label="000111", score=[0.1, 0.2, 0.3, 0.7, 0.8, 0.9])
    assert model(path)["auc_ci"] is None
    assert "none in 3" in run("report", path)[1]


def test_models_are_compared_by_the_paired_delong_test(as_json):
    labels, scores = two_classes(120)
    random = np.random.default_rng(0)
    models = {
        name: (scores + noise * random.normal(size=120)).round(1)
        for name, noise in zip("abc", (0, 0.2, 0.5), strict=True)
    }
    result = as_json("report", table(label=labels, **models), "--score", "a", "--score", "b", "--score", "c")
    for found, (a, b) in zip(result["comparisons"], combinations(models, 2), strict=True):
        differences = [
            one - two for one, two in zip(*(placements(labels == 1, models[n]) for n in (a, b)), strict=True)
        ]
        z = differences[0].mean() / delong_error(*differences)
        assert (found["a"], found["b"], found["z"], found["p"]) == (
            a,
            b,
            pytest.approx(z),
            pytest.approx(2 * stats.norm.sf(abs(z))),
        )


def test_labels_alone_are_compared_by_mcnemar(as_json):
    random = np.random.default_rng(0)
    truth = random.integers(0, 3, 90)
    first, second = (np.where(random.random(90) < share, truth, (truth + 1) % 3) for share in (0.9, 0.7))
    paths = table("a.csv", actual=truth, predicted=first), table("b.csv", actual=truth, predicted=second)
    (found,) = as_json("report", *paths)["comparisons"]
    only_first, differing = ((first == truth) & (second != truth)).sum(), (first != second).sum()
    assert (found["test"], found["p"]) == ("McNemar", pytest.approx(stats.binomtest(only_first, differing).pvalue))


def test_a_further_model_that_cannot_meet_the_rule_is_marked():
    path = table("a.csv", label="0011", score=[1, 2, 3, 4]), table("b.csv", label="0011", score=[4, 3, 2, 1])
    good, bad = analyse(path, Settings(rule="precision:0.9")).each_model()
    assert (good.outcome.counts.tp, bad.outcome.counts.tp, bad.outcome.point.is_unmet) == (2, 0, True)
