"""Sets as they are published. Each test states the class and the part that every image must get."""

import time
from pathlib import Path

import numpy as np
import pytest
from made import picture, table, text_file
from rocfold.engine import InputError, Settings, analyse
from rocfold.engine.base.questions import Question, UnclearFolder
from rocfold.engine.opening import open_source

PETS = "cat", "dog"


def files(*paths):
    picture(0).resize((8, 8)).save("one.png")
    content = Path("one.png").read_bytes()
    for path in paths:
        Path("f", path).parent.mkdir(parents=True, exist_ok=True)
        Path("f", path).write_bytes(content)
    return list(paths)


def filled(*folders, size=3):
    return files(*(f"{folder}/{number}.png" for folder in folders for number in range(size)))


def opened(**settings):
    return open_source([Path("f")], Settings(**settings))


def labels(dataset):
    return dict(zip(dataset.ids(), np.array(dataset.classes)[dataset.truth].tolist(), strict=True))


def by_parent(paths):
    return {path: Path(path).parent.name for path in paths}


def sides(dataset):
    ids = np.array(dataset.ids())
    return set(ids[dataset.own_split.train_rows(0)]), set(ids[dataset.own_split.test_rows(0)])


def asked(**settings):
    with pytest.raises(UnclearFolder) as caught:
        opened(**settings)
    return {answer.title: answer.changes.values for answer in caught.value.answers}


@pytest.mark.parametrize(
    ("train", "test"),
    [
        ("training_set", "test_set"),
        ("archive/seg_train/seg_train", "archive/seg_test/seg_test"),
        ("Training", "Testing"),
        ("trainset", "testset"),
        ("TrainingData", "ValidationData"),
        ("a/b/train2017/images", "a/b/val2017"),
        ("cars_train/cars_train", "cars_test"),
        ("训练集", "测试集"),
    ],
)
def test_parts_under_their_many_names(train, test):
    trained = filled(*(f"{train}/{pet}" for pet in PETS))
    tested = filled(*(f"{test}/{pet}" for pet in PETS))
    dataset = opened()
    assert labels(dataset) == by_parent(trained + tested)
    assert sides(dataset) == (set(trained), set(tested))
    assert dataset.groups is None
    assert dataset.source.path_in_class(0) == "0.png"


@pytest.mark.parametrize(
    "classes",
    [
        ("bus", "car", "train"),
        ("bullet train", "test tube", "cat", "dog"),
        ("freight_train", "passenger_train"),
        ("mask", "no_mask"),
        ("raw", "ripe"),
        ("sample_a", "sample_b"),
    ],
)
def test_classes_that_sound_like_something_else_stay_classes(classes):
    paths = filled(*(f"wrapper/{name}" for name in classes))
    files("cover.png")
    dataset = opened()
    assert (labels(dataset), dataset.own_split) == (by_parent(paths), None)


@pytest.mark.parametrize("unlabelled", ["seg_pred/seg_pred", "test", "test/unknown", "single_prediction"])
def test_unlabelled_images_are_listed(unlabelled):
    paths = filled("seg_train/cat", "seg_train/dog")
    others = filled(unlabelled)
    dataset = opened()
    assert labels(dataset) == by_parent(paths)
    assert [where for where, _ in dataset.skipped.first(9)] == others


@pytest.mark.parametrize("pattern", ["{pet}/{part}", "{part}_{pet}"])
def test_parts_inside_the_classes_or_in_their_names(pattern):
    made = {(part, pet): filled(pattern.format(part=part, pet=pet)) for part in ("train", "test") for pet in PETS}
    dataset = opened()
    assert labels(dataset) == {path: pet for (_, pet), paths in made.items() for path in paths}
    assert sides(dataset)[1] == {*made["test", "cat"], *made["test", "dog"]}


@pytest.mark.parametrize("folders", [PETS, [f"{part}/{pet}" for part in ("train", "test") for pet in PETS]])
def test_a_set_unpacked_into_itself_counts_once(folders):
    paths = filled(*folders)
    filled(*(f"again/{folder}" for folder in folders))
    dataset = opened()
    assert labels(dataset) == by_parent(paths)
    assert [notice.code for notice in dataset.notices] == ["repeat_left_out"]


@pytest.mark.parametrize(("image", "mask"), [("images/{}.png", "masks/{}.png"), ("x ({}).png", "x ({})_mask.png")])
def test_masks_are_no_samples(image, mask):
    paths = files(*(f"{pet}/{image.format(number)}" for pet in PETS for number in range(3)))
    files(*(f"{pet}/{mask.format(number)}" for pet in PETS for number in range(3)))
    dataset = opened()
    assert (dataset.ids(), dataset.groups, dataset.notices[0].values["count"]) == (paths, None, 6)


@pytest.mark.parametrize(
    "pattern",
    ["{0}.{1}.jpg", "images/{0}_{1}.jpg", "{0}{1}.png", "{0} ({1}).png", "{1}-{0}.png", "{0}-{1}_jpg.rf.0a1.jpg"],
)
def test_labels_in_names(pattern):
    wanted = {pattern.format(name, number): name for name in ("cat", "great_dane") for number in range(8, 12)}
    files(*wanted)
    assert labels(opened()) == wanted


def test_a_competitions_test_images_have_no_labels_in_their_names():
    wanted = {f"train/{pet}.{number}.jpg": pet for pet in PETS for number in range(4)}
    files(*wanted, *(f"test1/{number}.jpg" for number in range(30)))
    dataset = opened()
    assert (labels(dataset), dataset.skipped.count) == (wanted, 30)


@pytest.mark.parametrize("starts", [("IMG", "DSC"), ("0", "1"), ("p01", "p02"), ("train", "test")])
def test_doubtful_names_are_asked_about(starts):
    wanted = {f"{start}_{number}.jpg": start for start in starts for number in range(4)}
    files(*wanted)
    (answer,) = asked().values()
    assert labels(opened(**answer)) == wanted


def one_hot(part, classes, header):
    wanted = {f"{part}/{number}.jpg": classes[number % len(classes)] for number in range(6)}
    files(*wanted)
    rows = [[Path(path).name, *(str(int(name == own)) for name in header)] for path, own in wanted.items()]
    text_file("\n".join(", ".join(row) for row in [["filename", *header], *rows]), f"f/{part}/_classes.csv")
    return wanted


def test_a_one_hot_table_in_each_part():
    """The parts share their file names, order the columns differently, and one lacks a class."""
    train = one_hot("train", ["cat", "dog", "eel"], ["cat", "dog", "eel"])
    valid = one_hot("valid", ["dog", "cat"], ["cat", "dog"])
    test = one_hot("test", ["eel", "cat", "dog"], ["eel", "dog", "cat"])
    dataset = opened()
    assert labels(dataset) == train | valid | test
    assert sides(dataset) == (set(train), set(test))
    assert labels(opened(roles=dataset.source.columns()[1])) == labels(dataset)


def test_a_table_with_several_labels_to_an_image_asks_which():
    files(*(f"{number}.jpg" for number in range(4)))
    table("f/_classes.csv", filename=[f"{number}.jpg" for number in range(4)], cat=[1, 1, 0, 0], dog=[1, 0, 0, 1])
    with pytest.raises(Question, match="multi-label"):
        opened()
    assert list(labels(opened(label="dog")).values()) == ["1", "0", "0", "1"]


def test_a_competitions_tables_beside_its_parts():
    trained = filled("train_images", size=4)
    filled("test_images", size=4)
    table("f/train.csv", id=range(4), label=PETS * 2)
    table("f/test.csv", id=range(4))
    assert labels(opened()) == dict(zip(trained, PETS * 2, strict=True))


def test_a_table_labels_folders_that_are_only_batches():
    paths = files("skin_images_part_1/a.jpg", "skin_images_part_1/b.jpg", "skin_images_part_2/c.jpg")
    assert "The classes are “skin_images_part_1” and “skin_images_part_2”" in asked()
    table("f/metadata.csv", image_id="abc", label=["x", "y", "x"])
    assert labels(opened()) == dict(zip(paths, "xyx", strict=True))


def test_a_name_in_one_folder_is_never_taken_for_that_in_another():
    files("a/1.jpg", "a/2.jpg", "b/3.jpg")
    table("t.csv", file=["/home/me/a/1.jpg", "b/2.jpg", "b/3.jpg"], label="xyy")
    assert labels(opened(truth_file="t.csv")) == {"a/1.jpg": "x", "b/3.jpg": "y"}


def test_several_sets_show_their_tree_and_ask(refusal):
    made = {name: filled(*(f"{name}/{part}/{pet}" for part in ("train", "test") for pet in PETS)) for name in "ab"}
    files("b/train/cat/more.png")
    assert labels(opened(**asked()["Only “a”"])) == by_parent(made["a"])
    message = refusal("split", "f")
    assert "--subfolder" in message
    assert "\n    a/  (12 images)\n      test/  (6 images)\n        cat/  (3 images, such as 0.png)\n" in message
    with pytest.raises(InputError, match="no sub-folder “c”"):
        opened(subfolder="c")


def test_classes_inside_patients_are_asked_about():
    paths = filled(*(f"{patient}/{label}" for patient in (8863, 8864, 8865) for label in "01"))
    dataset = opened(**asked()["The classes are “0” and “1”"])
    assert labels(dataset) == by_parent(paths)
    assert [dataset.groups.name_of(code) for code in dataset.groups.codes] == [path[:4] for path in paths]


def test_the_same_patients_in_every_class_need_no_question():
    filled(*(f"{side}/p{patient}" for side in ("left", "right") for patient in range(3)))
    assert opened().classes == ("left", "right")


def test_a_further_folder_beside_the_parts_is_asked_about():
    paths = filled(*(f"{part}/{pet}" for part in ("train", "test") for pet in PETS))
    filled("augmented/cat", "augmented/dog")
    assert labels(opened(**asked()["All but “augmented”"])) == by_parent(paths)


@pytest.mark.parametrize("others", [["figures/plot.png"], [f"figure{number}.png" for number in range(5)]])
def test_a_set_beside_some_figures_is_asked_about(others):
    paths = filled("PetPhotos/cat", "PetPhotos/dog", size=6)
    files(*others)
    assert labels(opened(**asked()["Only “PetPhotos”"])) == by_parent(paths)


def test_one_hot_classes_may_be_called_like_models():
    paths = filled("all", size=4)
    path = table(file=paths, forest=[1, 0, 0, 1], river=[0, 1, 1, 0])
    assert list(labels(opened(truth_file=path)).values()) == ["forest", "river", "river", "forest"]


@pytest.mark.parametrize("parts", [[""], ["train/", "test/"]])
def test_augmented_images_can_join_their_classes_but_never_the_test_part(parts):
    paths = filled(*(f"{part}{pet}" for part in parts for pet in PETS)) + filled("more/cat", "more/dog", size=4)
    dataset = opened(**asked()["All of them, in the classes “cat” and “dog”"])
    assert labels(dataset) == by_parent(paths)
    assert dataset.own_split is None or sides(dataset)[1] == {path for path in paths if path.startswith("test/")}


def test_a_layout_is_saved():
    for number, path in enumerate(filled(*(f"w/{part}/{pet}" for part in ("train/train", "test") for pet in PETS))):
        picture(number).save(Path("f", path))
    first = analyse("f")
    first.save("a.rocfold")
    source = analyse("a.rocfold").dataset.source
    assert source.reading == first.dataset.source.reading
    assert [source.path_in_class(position) for position in (0, 11)] == ["0.png", "2.png"]


def test_a_deep_tree_lists_at_once():
    try:
        paths = filled("d/" * 200 + "cat", "d/" * 200 + "dog")
    except OSError:
        pytest.skip("paths cannot be so long here")
    opened()
    start = time.process_time()
    assert labels(opened()) == by_parent(paths)
    assert time.process_time() - start < 0.5
