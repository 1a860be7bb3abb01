from itertools import combinations

import numpy as np
import pytest
from made import table, tied_scores, two_classes
from oracles import delong_error, placements
from rocfold.engine import RocCurve, Settings, analyse
from rocfold.engine.metrics.roc_figures import equal_error_rate, partial_auc, tpr_at
from rocfold.engine.results.uncertainty.score_intervals import t_reach, wilson
from scipy import stats
from sklearn import metrics


def test_wilson_agrees_with_scipy():
    for count, total in (0, 10), (4, 10), (10, 10), (7, 100_000):
        expected = stats.binomtest(count, total).proportion_ci(0.9, "wilson")
        assert wilson(count, total, 0.9) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_count_near_zero_gets_poissons_lower_bound(count):
    exact = stats.gamma.ppf(0.05, count) / 1000
    assert 0.75 * exact < wilson(count, 1000, 0.95)[0] <= exact


@pytest.mark.parametrize("freedom", [1, 2, 4, 9, 30, 1000])
def test_the_quantile_of_t_errs_wide_and_little(freedom):
    assert 1 <= t_reach(0.95, freedom) / stats.t.ppf(0.975, freedom) < 1 + 0.4 / freedom**2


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


def test_perfect_scores_get_a_bound_on_one_side(model):
    found = model(table(label=[0] * 30 + [1] * 30, score=range(60)))
    assert found["auc_ci_delong"] is None
    assert 0.85 < found["auc_ci"][0] < 0.99 < found["auc_ci"][1]
    assert found["eer_ci"][0] == 0 < found["eer_ci"][1]
    low, high = found["operating_point"]["intervals"]["fpr"]
    assert low == 0
    assert high > stats.binomtest(0, 30, alternative="less").proportion_ci().high


@pytest.mark.parametrize(("groups", "is_enough"), [(4, False), (5, True)])
def test_under_five_groups_there_is_no_interval_and_no_test(as_json, groups, is_enough):
    labels, scores = two_classes(200)
    path = table(label=labels, a=scores, b=scores[::-1], patient=np.arange(200) % groups)
    found = as_json("report", path, "--score", "a", "--score", "b", "-k", 2)
    first = found["models"][0]
    given = first["auc_ci"], first["eer_ci"], first["operating_point"]["intervals"]["tpr"], found["comparisons"][0]["p"]
    assert [each is not None for each in given] == [is_enough] * 4
    assert ("few_groups" in [notice["code"] for notice in found["notices"]]) != is_enough


def test_a_fold_mean_needs_enough_negatives_in_each_fold():
    labels, scores = two_classes(1000)
    tenth, hundredth, *_ = analyse(table(label=labels, score=scores)).details.levels
    assert hundredth.is_supported  # 299 negatives show 1 %; a fifth of these do not
    assert (np.isnan(tenth.fold_mean), np.isnan(hundredth.fold_mean)) == (False, True)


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
