"""Groups that file names suggest."""

import hashlib
import shlex
from pathlib import Path

import numpy as np
import pytest
from made import codes, picture
from rocfold.engine import Settings, split
from rocfold.engine.data.dataset import Dataset
from rocfold.engine.folds.folding import make_folding
from rocfold.engine.reading.images.image_folder import ImageFolder


def digest(source, number):
    return hashlib.sha256(f"{source} {number}".encode()).hexdigest()[:32]


def folding_of(name, **settings):
    """Twenty sources of four files each. No file is opened."""
    paths = [f"{'ab'[source % 2]}/{name(source, number)}" for source in range(20) for number in range(4)]
    folder = ImageFolder(Path("f"), paths, stamps=np.arange(80))
    dataset = Dataset(
        name="f", source=folder, positions=np.arange(80), classes=("a", "b"), truth=np.arange(80) // 4 % 2
    )
    return make_folding(dataset, Settings(**settings))


def offers(folding):
    return [notice for notice in folding.notices if notice.code == "groups_in_names"]


@pytest.mark.parametrize(
    ("shared", "name"),
    [
        ("original", lambda s, n: f"IMG_{s}_jpg.rf.{digest(s, n)}.jpg"),
        ("original", lambda s, n: f"aug_Y{s}_0_{1000 + 7 * s + n}.jpg" if n else f"Y{s}.JPG"),
        ("original", lambda s, n: f"aug_{s} no._0_{1000 + n}.jpg" if n else f"{s} no.jpeg"),
        ("original", lambda s, n: f"aug_{4 * s + n}_leaf_{s}.png" if n else f"leaf_{s}.png"),
        ("original", lambda s, n: f"IMG_{s}{['', '_flipLR', '_rot90', '_180deg'][n]}.jpg"),
        ("original", lambda s, n: f"{['', 'flipped_', 'aug1_', 'blur-zoom-'][n]}IMG_{s}.jpg"),
        ("original", lambda s, n: f"IMG_{s}{['', ' (1)', ' (2)', ' (1) (1)'][n]}.jpg"),
        ("patient", lambda s, n: f"person{s}_{['virus', 'bacteria'][n % 2]}_{4 * s + n}.jpeg"),
        ("patient", lambda s, n: f"{4 * s + n}_Patient-{s:03}.png"),
        ("patient", lambda s, n: f"sub-{s:02}_ses-{n}_T1w.png"),
        ("date", lambda s, n: f"IMG_202403{s + 1:02}_10150{n}.jpg"),
        ("date", lambda s, n: f"{n}cam 2023-11-{s + 1:02} 08.15.0{n}.jpg"),
        ("date", lambda s, n: f"202403{s + 1:02}10150{n}.jpg"),
        ("stem", lambda s, n: f"{9000 + s}_idx5_x{n}_y0.png"),
        ("stem", lambda s, n: f"{['CNV', 'DME'][s % 2]}-{1016 + s}-{n}.jpeg"),
        ("stem", lambda s, n: f"SOB_{'BM'[s % 2]}_A-14-{2250 + s}AB-40-00{n}.png"),
    ],
)
def test_the_offer_gives_the_sources_and_counts_what_it_changes(shared, name):
    before = folding_of(name)
    (notice,) = offers(before)
    parted = sum(len(set(folds)) > 1 for folds in before.split.fold.reshape(20, 4))
    assert [notice.values[key] for key in ("shared", "groups", "leaking")] == [shared, 20, 4 * parted]
    after = folding_of(name, **notice.fix.changes.values)
    assert after.groups.codes.tolist() == np.arange(20).repeat(4).tolist()
    assert offers(after) == []


@pytest.mark.parametrize(
    "name",
    [
        lambda s, n: f"IMG_{4 * s + n:04}.jpg",
        lambda s, n: f"{['cat', 'dog'][s % 2]}_{4 * s + n}.jpg",
        lambda s, n: f"{['cat', 'dog'][s % 2]} ({4 * s + n}).jpg",
        lambda s, n: f"{s // 2 * 4 + n}_photo.jpg",
        lambda s, n: f"{digest(s, n)}_jpg.rf.{digest(n, s)}.jpg",
        lambda s, n: f"aug_0_{4 * s + n}.jpg",
        lambda s, n: f"IMG_20240301_{100000 + 4 * s + n}.jpg",
        lambda s, n: f"case_{4 * s + n}.png",
    ],
)
def test_names_that_only_count_or_tell_the_class_offer_nothing(name):
    assert folding_of(name).offered_groups == ()


def test_the_printed_option_works_in_a_shell_and_remakes_an_own_split(run, as_json):
    for source in range(12):
        for number, part in enumerate(["train", "train", "val"]):
            path = Path("f", part, "ab"[source % 2], f"{source}_jpg.rf.{digest(source, number)}.jpg")
            path.parent.mkdir(parents=True, exist_ok=True)
            picture(10 * source + number).save(path)
    (line,) = [line for line in run("split", "f")[1].splitlines() if "share an original" in line]
    assert "12 test images, 12 now" in line
    options = shlex.split(line.partition("whole: ")[2].removesuffix(")"))
    result = as_json("split", "f", *options)
    assert (len(result["folds"]), codes(result)) == (5, ["groups_kept"])
    assert options[1] == split("f").offered_groups[0].pattern.expression
