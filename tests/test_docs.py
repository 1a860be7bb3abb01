import re
from pathlib import Path

import numpy as np
import pytest
from made import text_file
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("code", blocks("python.md", "python"), ids=lambda code: code.split()[3])
def test_the_python_examples_hold(code):
    assert "assert" in code
    exec(code, {})


def test_the_sample_file_is_read(model):
    (sample,) = blocks("inputs.md", "csv")
    assert model(text_file(sample))["confusion"] == [[1, 1], [0, 2]]


def test_the_lines_for_scikit_learn_write_a_file_that_is_read(model):
    features, labels = load_iris(return_X_y=True)
    names = {"model": GaussianNB(), "X": features, "y": np.array(["z", "a", "m"])[labels]}
    exec(blocks("layouts.md", "python")[0], names)
    expected = cross_val_score(GaussianNB(), features, labels, cv=names["splits"])
    assert [fold["accuracy"] for fold in model("predictions.npz")["folds"]] == pytest.approx(expected)
