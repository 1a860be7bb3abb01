"""Preparing a checkout: Qt's system libraries, and a virtual environment with rocfold installed."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = 3, 14
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

# What the PySide6 wheel links to, for X11 and offscreen, and fonts for Latin and Chinese labels.
DEBIAN_PACKAGES = """
    libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 libxkbcommon-x11-0 libxcb-cursor0
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1
    fonts-dejavu-core fonts-wqy-microhei
"""


def run(*command: object, **options: object) -> None:
    """Run a command, and exit with its status if it fails."""
    status = subprocess.run([str(word) for word in command], check=False, **options).returncode
    if status:
        sys.exit(status)


def prepare(*extras: str) -> None:
    """Quick when there is nothing to do."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("rocfold needs Python 3.14 or later.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in ("rocfold", *extras)]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    has_libraries = _install_system_packages()
    print("Installing rocfold in .venv; this takes a minute, once.", file=sys.stderr)
    if _is_too_old():
        shutil.rmtree(VENV)
    if shutil.which("pip", path=PROGRAMS) is None:
        run(sys.executable, "-m", "venv", VENV)
    target = f".[{','.join(extras)}]" if extras else "."
    run(
        PROGRAMS / "python",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--editable",
        target,
        cwd=ROOT,
        stdout=sys.stderr,
    )
    for stamp in stamps if has_libraries else ():
        stamp.write_text(wanted)


def _is_too_old() -> bool:
    """Whether `.venv` was made by a Python on which rocfold cannot be installed."""
    python = shutil.which("python", path=PROGRAMS)
    check = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    return python is not None and subprocess.run([python, "-c", check], check=False).returncode != 0


def _install_system_packages() -> bool:
    """On Debian and Ubuntu. Windows and macOS need nothing, and other Linux desktops have these."""
    if shutil.which("apt-get") is None:
        return True
    listing = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.run(listing, capture_output=True, text=True, check=False).stdout.splitlines()
    installed = {word.rstrip(",") for line in lines if line.startswith("installed ") for word in line.split()}
    missing = [package for package in DEBIAN_PACKAGES.split() if package not in installed]
    if importlib.util.find_spec("ensurepip") is None:
        missing.append("python3-venv")
    if not missing:
        return True
    print(f"Installing system packages: {' '.join(missing)}", file=sys.stderr)
    as_root = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], stdout=sys.stderr, check=False)
    failed = subprocess.run([*apt, "install", "-y", "--no-install-recommends", *missing], stdout=sys.stderr).returncode
    if failed:
        print("They could not be installed, so the window may not open.", file=sys.stderr)
    return not failed
