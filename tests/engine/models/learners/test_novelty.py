"""Sets with only good pictures to train on."""

import numpy as np
import pytest
from made import codes, image_folder
from rocfold.engine import Settings, analyse
from rocfold.engine.base.progress import silent
from rocfold.engine.models.learners.catalogue import LEARNERS
from sklearn.neighbors import NearestNeighbors


def bottles():
    return image_folder({"train/good": 8, "test/good": 4, "test/crack": 3, "test/stain": 2, "ground_truth/crack": 3})


def test_each_score_is_the_distance_to_the_nearest_training_picture():
    analysis = analyse(bottles())
    ids = analysis.dataset.ids()
    embeddings = LEARNERS["quick"].embeddings(analysis.dataset.source, Settings(), silent).astype(float)
    is_trained = np.char.startswith(ids, "train/")
    wanted = NearestNeighbors(n_neighbors=1).fit(embeddings[is_trained]).kneighbors(embeddings[~is_trained])[0]
    np.testing.assert_allclose(analysis.scored.models[0].scores.values, wanted.ravel())
    assert analysis.outcome.evaluation.positive_name == "defect"
    assert analysis.outcome.evaluation.is_positive().tolist() == ["good" not in name for name in analysis.scored.ids()]


def test_the_result_is_exported_saved_and_given_by_kind(as_json, model, run):
    result = as_json("report", bottles(), "--predictions", "p.csv", "--out", "a.rocfold")
    assert codes(result) == ["masks_left_out", "one_class_to_train"]
    assert (result["classes"], result["models"][0]["rows"]) == (["good", "defect"], 9)
    assert model("p.csv")["auc"] == model("a.rocfold")["auc"] == result["models"][0]["auc"] > 0.9
    assert model("a.rocfold", "--positive", "good")["auc"] == pytest.approx(result["models"][0]["auc"])
    assert all(kind in run("report", "a.rocfold", "--subgroup", "kind")[1] for kind in ("crack", "stain"))


def test_new_folds_need_the_test_part(refusal, model):
    assert "--pool-parts" in refusal("report", bottles(), "-k", 3)
    assert model("f", "-k", 3, "--pool-parts")["rows"] == 17


def test_good_validation_pictures_are_trained_on_and_one_defect_keeps_its_name(as_json):
    sizes = {"train/good": 4, "validation/good": 2, "test_public/good": 2, "test_public/bad": 2}
    result = as_json("split", image_folder(sizes | {"test_public/ground_truth/bad": 2, "test_private": 2}))
    assert result["folds"] == [{"name": "test", "train": 6, "test": 4, "counts": {"good": 2, "bad": 2}}]
