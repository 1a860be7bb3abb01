import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = "app", "engine", "resources", "widgets"


def test_an_installed_wheel_holds_every_file_and_runs_outside_the_checkout():
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, Path("source", folder), ignore=shutil.ignore_patterns("__pycache__"))
    sources = {path.relative_to("source") for path in Path("source").rglob("*.*")}
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, "source")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", "site", "./source"], check=True)

    assert {path.relative_to("site/rocfold") for path in Path("site/rocfold").rglob("*.*")} == sources
    assert {path.name.split("-")[0] for path in Path("site").iterdir()} == {"bin", "rocfold"}
    program = "from rocfold.app import cli as c; print(c.__file__); c.main(['report', '--example', 'faces'])"
    environment = os.environ | {"PYTHONPATH": "site"}
    output = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, check=True).stdout
    assert str(Path("site", "rocfold")).encode() in output
    assert b"AUC" in output
