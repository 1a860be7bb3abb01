import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from made import codes, picture, table, text_file
from PIL import Image
from rocfold.engine import Settings, analyse
from rocfold.engine.models.verification.pairs import made_pairs
from scipy.spatial.distance import pdist
from sklearn import metrics


def faces(people=8, each=4):
    """Each picture is half its person's pattern and half its own. They are named as in LFW."""
    for person in range(people):
        Path(f"f/P{person}").mkdir(parents=True)
        for number in range(1, each + 1):
            Image.blend(picture(person), picture(100 * person + 50 + number), 0.4).save(
                f"f/P{person}/P{person}_{number:04}.jpg"
            )
    return Path("f")


def embeddings(count=60):
    random = np.random.default_rng(0)
    people = random.integers(0, 10, count)
    return people, random.normal(size=(10, 8))[people] + random.normal(size=(count, 8))


def test_pairs_are_every_pair_or_a_seeded_sample_of_distinct_ones():
    for seed in range(20):
        people = np.random.default_rng(seed).integers(0, 2 + seed, 30)
        every = set(combinations(range(30), 2))
        genuine = sum(people[one] == people[two] for one, two in every)
        for wanted, size in ("all", 435), ("100", 100):
            pairs, again = made_pairs(people, wanted, seed), made_pairs(people, wanted, seed)
            drawn = {tuple(sorted(pair)) for pair in zip(pairs.first.tolist(), pairs.second.tolist(), strict=True)}
            assert (len(drawn), len(pairs.first), drawn <= every) == (size, size, True)
            assert np.array_equal(pairs.second, again.second)
            assert (people[pairs.first] == people[pairs.second]).sum() == (genuine if size > 100 else min(genuine, 50))


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("form", ["csv", "npz", "npy"])
def test_own_embeddings_give_scipys_distances(model, form, metric):
    people, points = embeddings()
    np.savez("e.npz", embeddings=points, labels=people)
    np.save("e.npy", points)
    np.save("y.npy", people)
    columns = {f"e{index}": column for index, column in enumerate(points.T)}
    table("e.csv", id=range(60), file=[f"{n}.jpg" for n in range(60)], person=[f"P{n}" for n in people], **columns)
    truth = ["--truth-file", "y.npy"] if form == "npy" else []
    result = model(f"e.{form}", *truth, "--verify", "--metric", metric, "--threshold", 1)
    same, distances = pdist(people[:, None]) == 0, pdist(points, metric)
    assert (result["direction"], result["auc"]) == ("lower", pytest.approx(metrics.roc_auc_score(same, -distances)))
    assert result["operating_point"]["tp"] == (same & (distances < 1)).sum()


def test_sampled_pairs_have_the_same_distances():
    people, points = embeddings(200)
    np.savez("e.npz", embeddings=points, labels=people)
    dataset = analyse("e.npz", Settings(verify=True, pairs="50")).dataset
    pairs = dataset.source.pairs
    expected = np.linalg.norm(points[pairs.first] - points[pairs.second], axis=1)
    np.testing.assert_allclose(dataset.models[0].scores.values, expected)


@pytest.mark.parametrize("name", ["quick", pytest.param("pretrained", marks=pytest.mark.deep)])
def test_a_folder_of_identities_is_verified_with_no_identity_in_two_folds(name):
    analysis = analyse(faces(), Settings(verify=True, image_models=(name,), download=True))
    split, people = (
        analysis.folding.split,
        [{name[:2] for name in pair.split(" | ")} for pair in analysis.dataset.ids()],
    )
    folds = [set().union(*(people[row] for row in split.test_rows(fold))) for fold in range(len(split))]
    assert (len(people), sum(map(len, folds)), len(set().union(*folds))) == (32 * 31 // 2, 8, 8)
    assert analysis.details.figures["auc"].value > 0.7


def test_copies_make_no_pair_and_few_identities_are_pointed_out(as_json):
    shutil.copy(faces(3) / "P0/P0_0001.jpg", "f/P0/again.jpg")
    result = as_json("report", "f", "--verify")
    assert (result["rows"], {"copy_pairs_dropped", "few_identities"} <= set(codes(result))) == (13 * 12 // 2 - 1, True)


def test_lfws_list_gives_the_pairs_and_the_folds(as_json, refusal):
    lines = ["2\t1", "P0\t1\t2", "P0\t1\tP1\t3", "P2\t2\t4", "P2\t1\tP3\t9"]
    result = as_json("report", faces(4), "--verify", "--pairs", text_file("\r\n".join(lines), "list.txt"))
    assert [fold["rows"] for fold in result["models"][0]["folds"]] == [2, 1]
    assert result["skipped"]["examples"] == [{"where": "list.txt, line 5", "reason": "no image P3/P3_0009"}]
    assert "announces 4 pairs" in refusal("report", "f", "--verify", "--pairs", text_file("\n".join(lines[:3])))
    assert "line 2" in refusal("report", "f", "--verify", "--pairs", text_file("P0 1 2\nP0 one"))


def test_too_many_pairs_are_refused_before_they_are_made(refusal):
    np.savez("e.npz", embeddings=np.random.default_rng(0).random((11_000, 2)), labels=np.arange(11_000) // 2)
    assert "50,000,000" in refusal("report", "e.npz", "--verify", "--pairs", "all")
