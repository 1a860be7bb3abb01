"""Each model has its own direction, threshold and pins, on the command line and in the API."""

import shlex

import numpy as np
import pytest
from made import table, two_classes
from rocfold.app.exports.contents import Report
from rocfold.app.exports.repeat_command import repeating_command
from rocfold.engine import InputError, Roles, Settings, analyse
from sklearn.metrics import roc_auc_score

Y, UP = two_classes(200)
DOWN = (40 - 10 * UP - np.random.default_rng(1).normal(size=200)).round(2)
BOTH = "report", "p.csv", "--score", "up", "--score", "down"
ROLES = Roles(scores=("up", "down"))


@pytest.fixture(autouse=True)
def markers(in_empty_folder):
    table(label=Y, up=UP, down=DOWN, flipped=-DOWN)


def each(result, key):
    return [model[key] if key in model else model["operating_point"][key] for model in result["models"]]


def test_a_direction_is_for_the_model_that_it_names(as_json):
    result = as_json(*BOTH, "--direction", "down=lower")
    assert each(result, "auc") == pytest.approx([roc_auc_score(Y, UP), roc_auc_score(Y, -DOWN)])
    flipped = as_json(*BOTH[:-1], "flipped")
    assert result["comparisons"][0]["p"] == pytest.approx(flipped["comparisons"][0]["p"])
    assert each(as_json(*BOTH, "--direction", "lower"), "direction") == ["lower", "lower"]
    assert each(as_json(*BOTH, "--direction", "up=higher", "--direction", "lower"), "direction") == ["higher", "lower"]


def test_the_fix_for_a_model_below_chance_names_it(run):
    assert "(Lower is positive: --direction down=lower)" in run(*BOTH)[1]


def test_a_model_without_a_threshold_follows_the_rule_and_pins_add_up(as_json):
    own = "--direction=down=lower", "--threshold=down=35", "--pin=down=36"
    result = as_json(*BOTH, *own, "--rule=tpr:0.9", "--pin=eer")
    assert each(result, "rule") == ["tpr:0.9", "fixed"]
    assert each(result, "tp")[1] == (DOWN[Y == 1] < 35).sum()
    assert [[pin["rule"] for pin in pins] for pins in each(result, "pinned")] == [["eer"], ["eer", "fixed"]]


@pytest.mark.parametrize("option", ["--direction=dwn=lower", "--threshold=dwn=3", "--pin=dwn=3"])
def test_a_mistyped_model_is_refused(refusal, option):
    assert f"no model “dwn”, only “up” and “down”. Change {option.partition('=')[0]}" in refusal(*BOTH, option)


def test_so_are_a_mistyped_direction_and_a_threshold_for_all_beside_a_rule(refusal):
    assert "“up” is not higher or lower" in refusal(*BOTH, "--direction=down=up")
    assert "unless it names a model" in refusal(*BOTH, "--threshold=3", "--rule=eer")
    with pytest.raises(InputError, match="higher or lower"):
        Settings(direction_by_model={"down": "up"})


def test_options_on_a_saved_analysis_change_only_the_models_that_they_name(as_json):
    saved = as_json(*BOTH, "--direction=down=lower", "--threshold=down=35", "--threshold=up=0.3", "--out=a.rocfold")
    again = "report", "a.rocfold"
    assert as_json(*again)["models"] == saved["models"]
    assert each(as_json(*again, "--model-name=down"), "threshold") == [35, 0.3]
    assert each(as_json(*again, "--threshold=up=0.4"), "threshold") == [0.4, 35]
    assert each(as_json(*again, "--direction=up=lower"), "rule") == ["youden", "fixed"]
    assert each(as_json(*again, "--threshold=0.4"), "threshold") == [0.4, 0.4]
    assert each(as_json(*again, "--rule=eer"), "rule") == ["eer", "eer"]


def test_the_api_moves_one_threshold_and_the_repeat_command_keeps_each(as_json):
    settings = Settings(roles=ROLES, rule="eer", direction_by_model={"down": "lower"}, pins_by_model={"up": ("0.7",)})
    analyses = list(analyse("p.csv", settings).at_threshold(0.25).each_model())
    assert [str(one.outcome.point.rule) for one in analyses] == ["fixed", "eer"]
    repeated = as_json(*shlex.split(repeating_command(Report(analyses)))[1:])
    assert each(repeated, "tp") == [one.outcome.counts.tp for one in analyses]
    assert list(map(len, each(repeated, "pinned"))) == [1, 0]


def test_the_class_and_the_direction_are_asked_for_as_two_things(refusal):
    table(label=np.where(Y, "relapse", "remission"), up=UP, down=DOWN)
    message = refusal("report", "p.csv", "--score", "down")
    assert "which class is positive" in message
    assert "Name it with --positive. If a lower “down” points to it, add --direction lower." in message
