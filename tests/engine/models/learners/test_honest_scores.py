"""Trained models promise no more than they keep, and find nothing in noise."""

import numpy as np
import pytest
from made import codes, image_folder, picture
from rocfold.engine import Settings, analyse, split
from rocfold.engine.base.translation import Phrase
from rocfold.engine.models.learners.catalogue import LEARNERS, Learner
from rocfold.engine.models.learners.cross_validation import cross_validate
from rocfold.engine.models.learners.inner_trials import inner_trials
from rocfold.engine.models.learners.ridge import Ridge
from sklearn import linear_model
from sklearn.metrics import roc_auc_score


def out_of_fold(features, truth, fold, groups):
    scores = np.empty((len(truth), 2))
    for each in np.unique(fold):
        train = fold != each
        ridge = Ridge(groups=groups[train], priors=np.bincount(truth) / len(truth))
        scores[~train] = ridge.fit(features[train], truth[train]).predict_proba(features[~train])
    return scores


@pytest.mark.parametrize("sizes", [[1] * 30, [1, 2, 3, 7] * 6, [60, 5, 70, 9, 30]], ids=["rows", "small", "large"])
def test_the_inner_trials_equal_fitting_again_without_the_group(sizes):
    random = np.random.default_rng(0)
    groups = random.permutation(np.arange(len(sizes)).repeat(sizes))
    truth = np.arange(len(groups)) % 3
    features = random.normal(size=(len(groups), 12)) + 3
    trials = inner_trials(features, truth, groups, lambda: None)
    expected = np.empty((len(groups), 3))
    for group in range(len(sizes)):
        own = groups == group
        expected[own] = linear_model.Ridge(2.5).fit(features[~own], np.eye(3)[truth[~own]]).predict(features[own])
    assert sorted(trials.rows) == list(range(len(groups)))
    np.testing.assert_allclose(trials.shares + trials.signals(2.5), expected[trials.rows], atol=1e-6)


@pytest.mark.parametrize(("patients", "each"), [(60, 8), (30, 55)])
def test_with_groups_the_probabilities_come_true(patients, each):
    groups = np.arange(patients).repeat(each)
    truth = groups % 2
    gaps = []
    for seed in range(6):
        random = np.random.default_rng(seed)
        features = random.normal(size=(patients, 60))[groups] + 0.5 * random.normal(size=(len(groups), 60))
        features[:, 0] += 2.8 * truth
        scores = out_of_fold(features, truth, groups % 5, groups)
        gaps.append(scores.max(axis=1).mean() - np.mean(scores.argmax(axis=1) == truth))
    assert abs(np.mean(gaps)) < 0.05


def test_with_one_group_in_each_class_it_learns_and_stays_modest():
    truth = np.arange(40) % 2
    features = np.random.default_rng(0).normal(size=(40, 5)) + 6 * truth[:, None]
    scores = Ridge(groups=truth).fit(features, truth).predict_proba(features)
    assert scores.argmax(axis=1).tolist() == truth.tolist()
    assert scores.max() < 0.95


@pytest.mark.parametrize("positives", [15, 8])
def test_leaving_one_out_of_noise_scores_near_chance(positives):
    rows = np.arange(30)
    truth = (rows < positives).astype(int)
    noises = (np.random.default_rng(seed).normal(size=(30, 20)) for seed in range(20))
    aucs = [roc_auc_score(truth, out_of_fold(noise, truth, rows, rows)[:, 1]) for noise in noises]
    assert 0.38 < np.mean(aucs) < 0.56


def test_a_classifier_is_told_its_rows_groups_and_copies_and_the_priors_of_all_folds(monkeypatch):
    root = image_folder({"a": 6, "b": 6})
    (root / "a/05.png").write_bytes((root / "a/04.png").read_bytes())
    told = []

    def ridge(context):
        told.append(context)
        return Ridge()

    monkeypatch.setitem(LEARNERS, "told", Learner(Phrase("told"), LEARNERS["quick"].features, ridge))
    folding = split(root, Settings(group_from=r"\d+", k=2))
    cross_validate(folding, "told", Settings())
    expected = np.array([0, 1, 2, 3, 4, 4, 0, 1, 2, 3, 4, 4])
    assert [each.groups.tolist() for each in told] == [
        expected[folding.split.train_rows(fold)].tolist() for fold in (0, 1)
    ]
    cross_validate(split(root, Settings(method="leave-one-out", split_copies=True)), "told", Settings())
    assert [each.priors.tolist() for each in told[2:]] == [[0.5, 0.5]] * 12


def misleading_folder():
    """What is red in training is green in the test."""
    for part, first in ("train", 0), ("test", 1):
        for label in 0, 1:
            folder = image_folder({f"{part}/{'ab'[label]}": 0}) / part / "ab"[label]
            for number in range(5):
                picture(100 * first + 10 * label + number, (label + first) % 2).save(folder / f"{number}.png")
    return "f"


def test_no_flip_is_offered_for_a_model_trained_here(as_json, run):
    result = as_json("report", misleading_folder(), "--out", "a.rocfold")
    assert result["models"][0]["auc"] == 0
    assert "nothing_learnt" in codes(result)
    for source in "f", "a.rocfold":
        assert [notice.fix for notice in analyse(source).notices if notice.is_warning] == [None]
        assert "--direction" not in run("report", source)[1]


@pytest.mark.deep
def test_leaving_one_out_of_noise_does_not_flatter_the_cnn():
    settings = Settings(image_models=("cnn",), method="leave-one-out", epochs=1, image_size=20)
    analysis = analyse(image_folder({"a": 20, "b": 20}, learnable=False), settings)
    assert 0.25 < analysis.outcome.evaluation.ranking.curve.auc < 0.75
