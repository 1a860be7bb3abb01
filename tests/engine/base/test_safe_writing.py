import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from made import image_folder, table, two_classes
from rocfold.engine import InputError, analyse
from rocfold.engine.base import leftovers
from rocfold.engine.base.safe_writing import written
from rocfold.engine.reading.images import cache

LABELS, SCORES = two_classes()
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's files")


def aged(path, hours):
    then = time.time() - hours * 3600
    os.utime(path, (then, then))
    return path


def old_file(name, hours=25):
    Path(name).write_text("half")
    return aged(Path(name), hours)


def left_by_a_kill(code):
    """`die` is a progress callback that ends the process with nothing cleared away."""
    before = set(Path().iterdir())
    start = "import os, pathlib; die = lambda *_: os._exit(9)\n"
    assert subprocess.run([sys.executable, "-c", start + code], check=False).returncode == 9
    (left,) = [each for each in set(Path().iterdir()) - before if each.name != ".cache"]
    return left


@pytest.mark.parametrize("mode", [0o444, 0o464])
@pytest.mark.parametrize(
    "command", ["report --out o.json", "report --out o.rocfold", "report --samples o.csv", "split --out o.csv"]
)
def test_a_read_only_file_is_not_replaced(refusal, command, mode):
    kind, option, name = command.split()
    old_file(name).chmod(mode)
    assert f"{name} is read-only" in refusal(kind, table(label=LABELS, score=SCORES), option, name)
    assert Path(name).read_text() == "half"


@on_posix
def test_nor_through_a_link_or_once_writing_has_begun():
    old_file("kept.rocfold").chmod(0o444)
    Path("link.rocfold").symlink_to("kept.rocfold")
    with pytest.raises(InputError, match="read-only"):
        analyse(table(label=LABELS, score=SCORES)).save("link.rocfold")
    with pytest.raises(InputError, match="read-only"), written(late := old_file("late.csv")):
        late.chmod(0o444)
    assert (Path("kept.rocfold").read_text(), late.read_text(), list(Path().glob(".*.part"))) == ("half", "half", [])


@on_posix
def test_a_pipe_and_a_read_only_folder_are_not_replaced(refusal):
    os.mkfifo("pipe.csv")
    assert "not a file" in refusal("split", table(label=LABELS, score=SCORES), "--out", "pipe.csv")
    Path("copies").mkdir(0o555)
    assert "read-only" in refusal("split", image_folder({"a": 5, "b": 5}), "--copy-to", "copies")
    assert (Path("pipe.csv").is_fifo(), list(Path("copies").iterdir())) == (True, [])


@pytest.mark.parametrize(
    "code",
    [
        "from rocfold.engine.base.safe_writing import written\nwith written(pathlib.Path('other.csv')): die()",
        "from rocfold.engine import split\nfrom rocfold.app.exports.fold_folders import copy_folds\n"
        "copy_folds(split('f'), pathlib.Path('copies'), progress=die)",
    ],
    ids=["file", "folder"],
)
def test_what_a_kill_left_is_cleared_after_a_day(run, code):
    root = image_folder({"a": 5, "b": 5})
    left = aged(left_by_a_kill(code), 23)
    assert (run("split", root, "--out", "folds.csv")[0], left.exists()) == (0, True)
    aged(left, 25)
    assert (run("split", root, "--copy-to", "again")[0], left.exists()) == (0, False)


def test_only_rocfolds_own_are_cleared(run):
    others = ["film.part", "out.csv.part", ".out.csv.part", ".notes.csv.0a1b2c3d.part", "a.rocfold-0a1b2c3d.part"]
    earlier = [".out.csv.0a1b2c3d.part", ".work.rocfold.0a1b2c3d.part"]
    for name in *others, *earlier:
        old_file(name)
    assert run("split", table(label=LABELS, score=SCORES), "--out", "out.csv")[0] == 0
    assert {each.name for each in Path().glob("*.part")} == set(others)


@on_posix
def test_a_link_with_such_a_name_is_not_followed():
    Path("mine").mkdir()
    kept = old_file("mine/kept.csv")
    link = leftovers.unfinished_beside(Path("copies"))
    link.symlink_to(aged(Path("mine"), 25))
    os.utime(link, (0, 0), follow_symlinks=False)
    leftovers.clear_leftovers(Path("copies"))
    assert (kept.exists(), link.is_symlink()) == (True, True)


def test_the_cache_clears_its_own_files_alone():
    (folder := cache.location()).mkdir(parents=True)
    left = old_file(leftovers.unfinished_beside(folder / f"{'a' * 32}.npz"))
    others = {old_file(folder / "mine.npz"), old_file(folder / "mine.npz.part")}
    cache.keep({"values": SCORES}, "key")
    assert (left.exists(), len(list(folder.iterdir()))) == (False, 3)
    cache.shrink(0)
    assert set(folder.iterdir()) == others
