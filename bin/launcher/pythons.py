"""The oldest and the newest Python that the project supports, for the checks."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from launcher import processes
from launcher.messages import notify
from launcher.virtualenv import CHECKOUT, VENV


def oldest_and_newest() -> tuple[str, str]:
    """By the classifiers in pyproject.toml."""
    project = (CHECKOUT / "pyproject.toml").read_text("utf-8")
    minors = [int(minor) for minor in re.findall(r":: Python :: 3\.(\d+)", project)]
    return f"3.{min(minors)}", f"3.{max(minors)}"


def missing() -> list[str]:
    """A sentence for each that cannot be had."""
    return [
        f"the wheel on Python {version}. Put python{version} or micromamba on PATH."
        for version in oldest_and_newest()
        if not find_or_install(version)
    ]


def find_or_install(version: str) -> Path | None:
    own = VENV / "pythons" / version
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    places = [
        sys.executable,
        shutil.which(f"python{version}"),
        *pyenv.glob(f"versions/{version}.*/bin/python"),
        own / "bin" / "python",
    ]
    for python in map(Path, filter(None, places)):
        if _is_version(python, version):
            return python
    return own / "bin" / "python" if from_conda_forge(version, own) else None


def from_conda_forge(version: str, folder: Path, *options: str) -> bool:
    if not shutil.which("micromamba"):
        return False
    notify(f"Installing Python {version} from conda-forge into {folder}, for the tests.")
    shutil.rmtree(folder, ignore_errors=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(folder), *options]
    channel = ["--override-channels", "--channel", "conda-forge"]
    # On Linux it cannot tell which Windows a package is for.
    env = {**os.environ, "CONDA_OVERRIDE_WIN": "10"}
    return not processes.run([*create, *channel, f"python={version}"], env=env, stdout=sys.stderr)


def _is_version(python: Path, version: str) -> bool:
    """By running it, since pyenv puts a name on PATH even for a version that is not chosen."""
    if not python.exists():
        return False
    answer = subprocess.run([python, "--version"], capture_output=True, text=True)
    return answer.stdout.startswith(f"Python {version}.")
