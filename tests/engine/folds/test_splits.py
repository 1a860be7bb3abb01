import gettext

import numpy as np
import pytest
from made import codes, table
from rocfold.engine import Settings, split
from rocfold.engine.base import translation
from rocfold.engine.folds.candidates import candidates
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold, train_test_split


def some_labels(seed):
    """Numbers and text, whose sort orders differ."""
    random = np.random.default_rng(seed)
    names = np.array([[2, 10, -1, 7], ["b", "A", "c10", "c2"]][seed % 2])[: 2 + seed % 3]
    return random.permutation(names.repeat(random.integers(7, 30, len(names))))


def folds(labels, **settings):
    made = split(table(label=labels), Settings(**settings)).split
    return [(made.train_rows(fold).tolist(), made.test_rows(fold).tolist()) for fold in range(len(made))]


def listed(pairs):
    return [(sorted(train), sorted(test)) for train, test in pairs]


@pytest.mark.parametrize("shuffle", [True, False])
@pytest.mark.parametrize(("method", "splitter"), [("kfold", KFold), ("stratified", StratifiedKFold)])
def test_folds_equal_scikit_learns(method, splitter, shuffle):
    for seed in range(30):
        labels, k = some_labels(seed), 2 + seed % 6
        expected = splitter(k, shuffle=shuffle, random_state=seed if shuffle else None).split(labels, labels)
        assert folds(labels, method=method, k=k, seed=seed, shuffle=shuffle) == listed(expected)


@pytest.mark.parametrize("shuffle", [True, False])
@pytest.mark.parametrize("share", [0.2, 0.3, 0.5, 0.37])
def test_holdout_equals_scikit_learns(share, shuffle):
    for seed in range(40):
        labels = some_labels(seed) if seed else np.arange(210) // 70
        strata = labels if shuffle else None
        expected = train_test_split(
            range(len(labels)), test_size=share, random_state=seed, shuffle=shuffle, stratify=strata
        )
        assert folds(labels, method="holdout", test_size=share, seed=seed, shuffle=shuffle) == listed([expected])


@pytest.mark.parametrize("rows", [2, 127, 128, 129, 300])
def test_leave_one_out_equals_scikit_learns(rows):
    labels = np.arange(rows) % 2
    assert folds(labels, method="leave-one-out") == listed(LeaveOneOut().split(labels))


@pytest.mark.parametrize("method", ["stratified", "kfold", "holdout", "leave-one-out"])
def test_groups_stay_whole_and_no_fold_is_empty(method):
    for seed in range(25):
        random = np.random.default_rng(seed)
        count = 5 + seed**2 * 5
        patients = random.permutation(np.arange(count).repeat(random.geometric(0.4, count) + 1))
        path = table(patient=patients, label=(patients + (random.random(len(patients)) < 0.2)) % 3)
        made, again = (split(path, Settings(method=method, seed=seed, k=5)) for _ in range(2))
        assert len(set(zip(patients, made.split.fold, strict=True))) == count
        assert made.balance.test.sum(axis=1).min() > 0
        assert made.balance.train.sum(axis=1).min() > 0
        assert method == "holdout" or made.balance.test.sum() == len(patients)
        assert np.array_equal(made.split.fold, again.split.fold)
        assert method in ("kfold", "leave-one-out") or count < 200 or made.balance.imbalance < 0.01


def test_imbalance_and_the_flag_for_a_missing_class(as_json):
    result = as_json("split", table(label="aaaabb"), "-k", 2, "--method", "kfold", "--no-shuffle")
    assert [fold["counts"] for fold in result["folds"]] == [{"a": 3, "b": 0}, {"a": 1, "b": 2}]
    assert result["imbalance"] == pytest.approx(np.sqrt((2 * 0.25**2 + 2 * 0.5**2) / 4))
    assert codes(result) == ["class_missing_from_fold", "class_missing_from_training"]


def test_k_is_lowered_only_when_it_was_not_given(as_json, refusal):
    path = table(label="aaabbb")
    assert len(as_json("split", path)["folds"]) == 3
    assert len(as_json("split", path, "-k", 6)["folds"]) == 6
    assert "7 folds cannot be made from the 6 rows of p.csv" in refusal("split", path, "-k", 7)


def test_one_row_has_no_folds(as_json):
    result = as_json("report", table(label=[1], score=[0.7]))
    assert result["models"][0]["folds"] == []
    assert "no_folds" in codes(result)


def test_the_files_own_folds_are_used_until_others_are_asked_for(as_json):
    path = table(label="abababab", Resample=["Fold10", "Fold10", "Fold2", "Fold2"] * 2)
    assert [fold["name"] for fold in as_json("split", path)["folds"]] == ["Fold2", "Fold10"]
    assert as_json("split", path, "-k", 4)["method"] == "stratified"


def test_a_group_on_both_sides_of_the_files_folds_is_a_leak(as_json):
    assert "split_leak" in codes(as_json("split", table(patient="aabb", label="xyxy", fold=[1, 2, 1, 2])))
    assert "split_leak" not in codes(as_json("split", table(patient="aabb", label="xyxy", fold=[1, 1, 2, 2])))


def test_repeated_ids_are_groups_unless_they_count_rows(as_json):
    assert "groups_kept" in codes(as_json("split", table(id="aabbcc", label="xyxyxy")))
    assert codes(as_json("split", table(id=[1, 2, 3, 1, 2, 3], label="xyxyxy"))) == []


def test_groups_can_be_ignored(as_json):
    result = as_json("split", table(patient="aaaaab", label="xyxyxy"), "-k", 3, "--group-from", "none")
    assert [fold["test"] for fold in result["folds"]] == [2, 2, 2]


def test_report_and_split_make_the_same_folds(as_json, model):
    path = table(label=[0, 1, 1] * 9, score=["", *np.linspace(0, 1, 26)])
    sizes = [fold["test"] for fold in as_json("split", path, "-k", 4)["folds"]]
    assert [fold["rows"] for fold in model(path, "-k", 4)["folds"]] == sizes == [7, 7, 6, 6]


def test_candidates_keep_their_keys_and_reasons_in_another_language(monkeypatch):
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return message if "{" in message else message.upper()

    dataset = split(table(label="xy" * 10)).dataset
    monkeypatch.setattr(translation, "_catalogue", Shouting())
    assert [(each.key, each.title, each.folding is None) for each in candidates(dataset, Settings())] == [
        ("Plain", "PLAIN", False),
        ("Stratified", "STRATIFIED", False),
        ("Stratified and grouped", "STRATIFIED AND GROUPED", True),
    ]
