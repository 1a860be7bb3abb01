import re
from pathlib import Path

import pytest
from made import text_file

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
