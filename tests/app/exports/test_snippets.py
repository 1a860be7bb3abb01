import numpy as np
import pytest
from made import image_folder, table
from rocfold.app.exports.snippets import LIBRARIES
from rocfold.engine import Settings, split
from sklearn.dummy import DummyClassifier

LABELS = ["a", "b"] * 10
SOURCES = {
    "numbers": lambda: table(label=["", *LABELS[1:]]),
    "ids": lambda: table(id=[f"0{n // 2}" for n in range(20)], label=LABELS),
    "images": lambda: image_folder({"a": 5, "b'": 5}, "it's here"),
}


@pytest.mark.parametrize("method", ["stratified", "holdout"])
@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("library", ["scikit-learn", pytest.param("pytorch", marks=pytest.mark.deep)])
def test_a_snippet_trains_on_exactly_the_folds(as_json, library, source, method):
    path = SOURCES[source]()
    (code,) = as_json("split", path, "--method", method, "--out", "folds.csv", "--snippet", library)["remarks"]
    names = {
        "model": DummyClassifier(),
        "X": np.zeros((20, 1)),
        "y": LABELS,
        "dataset": range(20),
        "transform": np.array,
    }
    exec(code, names := names | {"ids": [f"0{n // 2}" for n in range(20)]})
    folding = split(path, Settings(method=method))
    made, positions = folding.split, folding.dataset.positions
    expected = [
        [positions[rows].tolist() for rows in (made.train_rows(n), made.test_rows(n))] for n in range(len(made))
    ]
    assert [[rows.tolist() for rows in pair] for pair in names["splits"]] == expected
    assert len(names["scores"]) == len(made) if library == "scikit-learn" else len(list(names["test_loader"])) == 1


@pytest.mark.parametrize("library", LIBRARIES)
def test_every_snippet_is_python(as_json, library):
    for source in SOURCES.values():
        (code,) = as_json("split", source(), "--out", "folds.csv", "--snippet", library)["remarks"]
        assert "splits" in compile(code, library, "exec").co_names
