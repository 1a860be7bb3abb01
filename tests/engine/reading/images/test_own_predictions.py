"""The user's own predictions, joined to a folder by file name."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from made import codes, image_folder, table
from rocfold.engine import Roles, Settings, analyse
from sklearn.metrics import accuracy_score, roc_auc_score

PATHS = [f"{pet}/{number:02}.png" for pet in ("cat", "dog") for number in range(6)]
PETS = [path[:3] for path in PATHS]
IS_DOG = [int(pet == "dog") for pet in PETS]
P_DOG = np.random.default_rng(1).random(12).round(3)
SAID = np.where(P_DOG > 0.5, "dog", "cat").tolist()
AUC = pytest.approx(roc_auc_score(IS_DOG, P_DOG))


def pets():
    return image_folder({"cat": 6, "dog": 6})


@pytest.mark.parametrize("option", [(), ("--truth-file",)])
@pytest.mark.parametrize(
    "columns",
    [
        {"p_dog": P_DOG},
        {"cat": 1 - P_DOG, "dog": P_DOG},
        {"label": PETS, "p_dog": P_DOG},
        {"species": PETS, "prob_dog": P_DOG},
        {"target": IS_DOG, "p_dog": P_DOG},
        {"y_true": IS_DOG, "score": P_DOG},
        {"prediction": SAID, "confidence": np.maximum(P_DOG, 1 - P_DOG)},
    ],
    ids=" ".join,
)
def test_scores_are_judged_and_nothing_is_trained(model, columns, option):
    assert model(pets(), *option, table(filename=PATHS, **columns))["auc"] == AUC


@pytest.mark.parametrize("spelling", ["D:\\data\\f\\{}\\{}.PNG", "/kaggle/input/f/{}/{}.png", "{}/{}"])
def test_rows_find_their_pictures_in_any_order_also_when_saved(spelling):
    order = np.random.default_rng(0).permutation(12)
    names = [spelling.format(PETS[row], PATHS[row][4:6]) for row in order]
    analyse([pets(), table(image=names, p_dog=P_DOG[order])]).save("a.rocfold")
    analysis = analyse("a.rocfold")
    dataset = analysis.dataset
    assert (dataset.ids(), analysis.details.figures["auc"].value) == (names, AUC)
    shown = [dataset.source.picture_paths(position) for position in dataset.positions]
    assert shown == [[Path("f", PATHS[row]).absolute()] for row in order]


def test_a_label_that_differs_from_the_folder_is_asked_about(refusal, model, as_json):
    path = table(id=PATHS, label=SAID)
    assert "--predicted label or --truth label" in refusal("report", pets(), path)
    assert model("f", path, "--predicted", "label")["accuracy"] == pytest.approx(accuracy_score(PETS, SAID))
    assert model("f", "--truth-file", path)["name"] == "quick"
    result = as_json("report", "f", table(id=PATHS, true_label=SAID, p_dog=P_DOG))
    assert (result["models"][0]["auc"], "truth_differs_from_folder" in codes(result)) == (1, True)


def test_what_does_not_match_is_told_and_no_judged_row_is_lost(as_json):
    paths = ["cat/gone.png", *PATHS[1:]]
    result = as_json("report", pets(), table(file=paths, label=PETS, p_dog=P_DOG))
    assert result["models"][0]["auc"] == AUC
    assert {"rows_without_picture", "images_without_prediction"} <= set(codes(result))
    result = as_json("report", "f", table(file=paths, p_dog=P_DOG))
    assert (result["rows"], result["skipped"]["count"]) == (11, 1)


def test_a_name_that_several_images_have_is_never_guessed(refusal):
    names = [path[4:] for path in PATHS]
    assert "several images in f are called “00.png”" in refusal("report", pets(), table(file=names, p_dog=P_DOG))
    dataset = analyse(["f", table(file=names, label=PETS, p_dog=P_DOG)]).dataset
    assert dataset.source.picture_paths(6) == [Path("f/dog/00.png")]
    analysis = analyse(["f", table(file=names, y_true=IS_DOG, score=P_DOG)])
    assert (analysis.details.figures["auc"].value, analysis.dataset.source.picture_paths(6)) == (AUC, [])


def test_labels_and_predictions_in_two_files_and_a_model_in_each(as_json):
    image_folder({"all": 12})
    names = [f"{number:02}.png" for number in range(12)]
    labels = table("labels.csv", image=names, label=PETS, age=30 + 40 * P_DOG)
    files = table("a.csv", image=names, p_dog=P_DOG), table("b.csv", file=names[::-1], p_dog=P_DOG)
    result = as_json("report", "f", *files, "--truth-file", labels)
    assert [each["auc"] for each in result["models"]] == [AUC, pytest.approx(roc_auc_score(IS_DOG, P_DOG[::-1]))]
    result = as_json("report", "f", labels)
    assert (result["models"][0]["name"], "columns_not_judged" in codes(result)) == ("quick", True)
    shutil.move(labels, "f")
    assert as_json("report", "f", files[0])["models"][0]["auc"] == AUC


def test_copies_and_patients_tie_rows_together():
    image_folder({f"{pet}/{pet}{patient}": 2 for pet in ("cat", "dog") for patient in range(3)})
    paths = sorted(path.relative_to("f").as_posix() for path in Path("f").rglob("*.png"))
    shutil.copy(Path("f", paths[0]), Path("f", paths[2]))
    analysis = analyse(["f", table(file=paths, p_dog=P_DOG)], Settings(k=2))
    assert [rows.tolist() for rows in analysis.dataset.copies] == [[0, 2]]
    fold = analysis.folding.split.fold
    assert (len(set(fold[:4])), fold[::2].tolist()) == (1, fold[1::2].tolist())


def test_the_folders_parts_count(as_json, refusal):
    image_folder({f"{part}/{pet}": 6 for part in ("train", "test") for pet in ("cat", "dog")})
    shutil.copy("f/train/cat/00.png", "f/test/cat/00.png")
    paths = [f"{part}/{path}" for part in ("train", "test") for path in PATHS]
    result = as_json("report", "f", table(file=paths, p_dog=[*IS_DOG, *P_DOG]))
    assert result["models"][0]["auc"] == AUC
    assert {"training_rows_left_out", "split_leak"} <= set(codes(result))
    assert "Which part was scored?" in refusal("report", "f", table(file=PATHS, p_dog=P_DOG))
    result = as_json("report", "f", table("test_scores.csv", file=PATHS, p_dog=P_DOG))
    assert ("split_leak" in codes(result), "images_without_prediction" in codes(result)) == (True, False)


def test_confirming_the_columns_changes_nothing():
    sources = [pets(), table(file=PATHS, p_dog=P_DOG)]
    roles = analyse(sources).dataset.source.columns()[1]
    assert analyse(sources, Settings(roles=roles)).details.figures["auc"].value == AUC
    ignoring = Settings(truth_file=table(file=PATHS, label=PETS, p_dog=P_DOG), roles=Roles(ignored="p_dog"))
    assert analyse("f", ignoring).model_names == ["quick"]
