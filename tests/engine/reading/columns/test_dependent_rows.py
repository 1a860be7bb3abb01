"""Groups and pairs that a table's columns reveal, and those on both sides of its parts."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from made import codes, table, text_file, two_classes
from rocfold.engine import Settings, analyse

Y, P = two_classes(240)
PEOPLE = np.arange(240) // 8


def dataset_of(**columns):
    return analyse(table(**{"label": Y, "score": P} | columns)).dataset


def sets_of(values):
    """The division of the rows, whatever its parts are called."""
    first = {}
    return [first.setdefault(value, row) for row, value in enumerate(list(values))]


def leaks(result):
    return [notice["text"] for notice in result["notices"] if notice["code"] == "split_leak"]


@pytest.mark.parametrize(
    "name",
    [
        "participant_id",
        "speaker",
        "lesion_id",
        "MRN",
        "something_id",
        "id",
        "filename",
        "StudyInstanceUID",
        "video_name",
        "lesionid",
        "id_paciente",
        "hospital_patient_id",
        "PTID",
        "患者编号",
        "住院号",
        "病灶ID",
        "说话人",
    ],
)
def test_a_repeating_id_is_a_group(name):
    assert sets_of(dataset_of(**{name: [f"k{person}" for person in PEOPLE]}).groups.codes) == sets_of(PEOPLE)


@pytest.mark.parametrize(
    "name",
    [
        "site",
        "site_id",
        "hospital_id",
        "cohort_id",
        "patient_type_id",
        "patient_age",
        "num_lesion",
        "zip_code",
        "index",
        "医院编号",
    ],
)
def test_a_site_or_a_category_is_no_group(name):
    assert dataset_of(**{name: PEOPLE}).groups is None


def test_few_values_make_a_category_only_of_an_unknown_name():
    assert dataset_of(something_id=PEOPLE % 3).groups is None
    assert dataset_of(student=np.where(PEOPLE % 2, "Yes", "No")).groups is None
    assert sets_of(dataset_of(participant_id=PEOPLE % 3).groups.codes) == sets_of(PEOPLE % 3)


def test_a_coding_of_the_truth_or_of_the_prediction_is_no_group():
    said = np.roll(PEOPLE, 3)
    words = np.array([f"bird{number}" for number in range(30)])
    assert analyse(table(actual=words[PEOPLE], predicted=words[said], a_id=PEOPLE, b_id=said)).dataset.groups is None


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"lesion_id": np.arange(240) // 2, "patient_id": PEOPLE}, PEOPLE),
        ({"patient": np.arange(240) // 2, "family_id": PEOPLE}, PEOPLE),
        ({"patient": PEOPLE // 10, "subject": PEOPLE}, PEOPLE // 10),
        ({"lesion_id": np.arange(240) % 4, "patient_id": PEOPLE}, PEOPLE),
        ({"group": PEOPLE % 3, "speaker": PEOPLE}, PEOPLE),
        ({"user_id": np.arange(240) // 4, "card_id": PEOPLE * 2 + np.arange(240) % 2}, PEOPLE),
    ],
    ids=["nested", "families", "few", "numbered within each", "arms of a study", "linked"],
)
def test_several_columns_give_the_coarser_or_the_linked_groups(columns, expected):
    assert sets_of(dataset_of(**columns).groups.codes) == sets_of(expected)


def test_blank_ids_tie_no_rows():
    lesions = ["" if row % 2 else f"L{row // 8}" for row in range(240)]
    assert sets_of(dataset_of(lesion_id=lesions).groups.codes) == sets_of(
        name or row for row, name in enumerate(lesions)
    )


def test_the_user_has_the_last_word(as_json, refusal):
    path = table(participant_id=PEOPLE, lesion_id=np.arange(240) // 2, label=Y, score=P)
    assert as_json("report", path)["resampled"] == "groups"
    assert "independent" in refusal("report", path, "--rule", "guaranteed-fpr:0.2")
    assert as_json("report", path, "--group-from", "none")["resampled"] == "rows"
    assert as_json("report", path, "--ignore", "participant_id", "--ignore", "lesion_id")["resampled"] == "rows"
    roles = analyse(path).dataset.source.roles
    assert roles.group == "participant_id"
    assert analyse(path, Settings(roles=replace(roles, group="lesion_id"))).dataset.groups.codes.max() == 119


def test_ids_of_stacked_models_do_not_repeat():
    stacked = {"model": np.repeat(["a", "b"], 240), "label": np.tile(Y, 2), "score": np.r_[P, 1 - P]}
    assert dataset_of(**stacked, scan_id=np.tile(np.arange(240), 2)).groups is None
    assert sets_of(dataset_of(**stacked, scan_id=np.tile(PEOPLE, 2)).groups.codes) == sets_of(PEOPLE)


def test_rows_counted_afresh_in_each_fold_are_no_group():
    counted = {"index": np.arange(240) % 60, "fold": np.arange(240) // 60}
    assert dataset_of(**counted).groups is None
    assert dataset_of(**counted, label=np.arange(240) % 60 // 30).groups is None


@pytest.mark.parametrize(("tested", "repeats"), [(120, [0, 0, 1, 1]), (90, [0, 1, 2, 3])], ids=["k-fold", "bootstrap"])
def test_resampled_rows_are_one_sample_and_no_leak(as_json, tested, repeats):
    random = np.random.default_rng(0)
    rows = np.concatenate([random.permutation(240) for _ in range(2 if tested == 120 else 4)])
    rows = rows.reshape(4, -1)[:, :tested].ravel()
    path = table(obs=Y[rows], prob=P[rows], rowIndex=rows + 1, Resample=np.repeat(list("abcd"), tested))
    dataset = analyse(path).dataset
    assert sets_of(dataset.groups.codes) == sets_of(rows)
    assert dataset.own_split.repeat_of_fold.tolist() == repeats
    assert codes(as_json("report", path)) == ["repeats_pooled"]


SHOTS = [(person, shot) for person in range(8) for shot in range(3)]
PAIRS = list(combinations(SHOTS, 2))
SAME = [int(one[0] == other[0]) for one, other in PAIRS]
DISTANCE = (np.random.default_rng(1).random(len(PAIRS)) - 0.3 * np.array(SAME)).round(3)


def sides(spelling):
    return [
        [spelling.format(*pair[side], 7 * (3 * pair[side][0] + pair[side][1])) for pair in PAIRS] for side in (0, 1)
    ]


def assert_identities_are_the_people(dataset):
    people = [pair[side][0] for side in (0, 1) for pair in PAIRS]
    assert sets_of(np.concatenate(dataset.identities)) == sets_of(people)


@pytest.mark.parametrize(
    ("first", "second", "spelling"),
    [
        ("img1", "img2", "faces/person{0}/{1}.jpg"),
        ("enroll", "test", "id1027{0}/clip{2}/00001.wav"),
        ("left", "right", "Ann_Lee{0}_000{1}.jpg"),
        ("path_a", "path_b", "C:\\data\\p{0}\\{1}.png"),
        ("utt1", "utt2", "spk{0}-x-{1}"),
        ("image_id_1", "image_id_2", "{2}"),
        ("this", "that", "x{2}.jpg"),
    ],
)
def test_pairs_are_tied_by_whose_pictures_they_show(first, second, spelling):
    columns = dict(zip((first, second), sides(spelling), strict=True))
    assert_identities_are_the_people(analyse(table(**columns, same=SAME, distance=DISTANCE)).dataset)


def test_a_trial_list_needs_no_header():
    lines = zip(SAME, *sides("id1027{0}/clip{2}/00001.wav"), DISTANCE, strict=True)
    path = text_file("".join(" ".join(map(str, line)) + "\n" for line in lines), "trials.txt")
    assert_identities_are_the_people(analyse(path).dataset)


def test_features_and_masks_are_no_pairs():
    files = {"image_path": [f"a/{row}.png" for row in range(240)], "mask_path": [f"b/{row}.png" for row in range(240)]}
    assert dataset_of(x1=PEOPLE, x2=PEOPLE[::-1], **files).identities is None


@pytest.mark.parametrize(
    ("earlier", "later", "words"),
    [("train", "test", "training rows"), ("train", "val", "training rows"), ("val", "test", "validation and")],
)
def test_groups_in_two_parts_are_counted(as_json, earlier, later, words):
    path = table(split=np.where(np.arange(240) < 100, earlier, later), patient=PEOPLE, label=Y, score=P)
    result = as_json("report", path, "--out", "a.rocfold")
    (leak,) = leaks(result)
    assert words in leak
    assert "1 group from column “patient”" in leak
    assert "groups_kept" not in codes(result)
    assert leaks(as_json("report", "a.rocfold")) == [leak]
    assert not leaks(
        as_json("report", table(split=np.where(PEOPLE < 12, earlier, later), patient=PEOPLE, label=Y, score=P))
    )


def test_one_row_in_each_part_is_a_leak_but_a_count_of_rows_is_not(as_json):
    numbers = np.r_[np.random.default_rng(0).permutation(120), np.arange(120)]
    columns = {"split": np.repeat(["train", "test"], 120), "label": Y, "score": P}
    assert "120 groups" in leaks(as_json("report", table(mrn=numbers, **columns)))[0]
    assert not leaks(as_json("report", table(id=numbers, **columns)))


def test_each_fold_may_list_its_own_training_rows(as_json):
    def report(fold_of_row):
        fold = np.repeat([0, 1, 2], 240)
        part = np.where(np.tile(fold_of_row, 3) == fold, "test", "train")
        return as_json(
            "report", table(fold=fold, split=part, patient=np.tile(PEOPLE, 3), label=np.tile(Y, 3), score=np.tile(P, 3))
        )

    assert not leaks(report(PEOPLE % 3))
    assert "30 groups" in leaks(report(np.arange(240) % 3))[0]


def test_identities_in_two_parts_are_counted(as_json):
    first, second = sides("p{0}/{1}.jpg")
    part = ["test" if one[0] >= 5 else "train" for one, _ in PAIRS]
    path = table(img1=first, img2=second, split=part, same=SAME, distance=DISTANCE)
    assert "3 identities" in leaks(as_json("report", path))[0]
    assert "3 identities" in leaks(as_json("split", table(img1=first, img2=second, split=part, same=SAME)))[0]


def test_groups_of_the_validation_rows_void_the_guarantee(refusal):
    patient = np.r_[PEOPLE[:120], 100 + np.arange(120)]
    path = table(split=np.repeat(["val", "test"], 120), patient=patient, label=Y, score=P)
    assert "independent" in refusal("report", path, "--rule", "guaranteed-fpr:0.2")


def test_groups_from_a_pattern_are_checked_across_parts(as_json):
    files = [f"p{person}_{row}.png" for row, person in enumerate(PEOPLE)]
    path = table(file=files, split=["train", "test"] * 120, label=Y, score=P)
    assert not leaks(as_json("report", path))
    assert "30 groups from the names" in leaks(as_json("report", path, "--group-from", "^[^_]+"))[0]


def test_any_models_file_may_give_the_groups():
    files = [table("a.csv", label=Y, score=P), table("b.csv", label=Y, score=1 - P, speaker=PEOPLE)]
    assert sets_of(analyse(files).dataset.groups.codes) == sets_of(PEOPLE)


def test_a_numbered_group_is_neither_the_truth_nor_the_score():
    roles = analyse(table(participant_id=PEOPLE, disease=Y, marker=P)).dataset.source.roles
    assert (roles.truth, roles.scores, roles.group) == ("disease", ("marker",), "participant_id")
