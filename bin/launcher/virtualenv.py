"""The checkout's .venv, kept in step with the locks in requirements/.

With pip, since uv would ignore the index, cache and certificates that pip is configured with.
"""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from launcher import processes
from launcher.install_lock import install_lock
from launcher.messages import SetupError, notify

CHECKOUT = Path(__file__).resolve().parents[2]
REQUIREMENTS = CHECKOUT / "requirements"
VENV = CHECKOUT / ".venv"
TOOLS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = TOOLS / ("python.exe" if sys.platform == "win32" else "python")
PIP: processes.Command = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check"]

Purpose = Literal["run", "dev"]


def prepare(purpose: Purpose) -> None:
    """Install what is missing. Nothing is removed, so serving leaves the dev tools in place."""
    with install_lock(Path(__file__)):
        if _read_stamp(purpose) == _fingerprint(purpose) and _python_runs("import kiwf_site"):
            return
        # A venv's scripts name its path, so one that was moved or copied must be made again.
        if _read_stamp("path") not in (None, str(VENV)) or not _python_runs("import pip"):
            _create()
        notify("Installing into .venv. This takes a minute, and only when the requirements change.")
        lock = REQUIREMENTS / f"{purpose}.txt"
        # Python compiles what is used when it is first used, which is a small part of the whole.
        install: processes.Command = ["install", "--no-compile", "-r", lock, "-e", CHECKOUT]
        if processes.run([*PIP, *install], stdout=sys.stderr):
            raise SetupError("Installing failed for the reason above. It needs the internet.")
        _link_by_relative_path()
        _write_stamp("path", str(VENV))
        _write_stamp("run", _fingerprint("run"))
        _write_stamp(purpose, _fingerprint(purpose))


def _create() -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        package = f"python3.{sys.version_info.minor}-venv"
        raise SetupError(
            "This Python lacks its venv or ensurepip module. "
            f"On Debian or Ubuntu, get them with: sudo apt install {package}"
        )
    if processes.run([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        raise SetupError(f"Could not make {VENV}, for the reason above.")


def _link_by_relative_path() -> None:
    """Pip names the checkout in UTF-8, which an older Python reads in the system's code page."""
    for link in VENV.glob("[Ll]ib/**/site-packages/*kiwf_table.pth"):
        link.write_text(os.path.relpath(CHECKOUT, link.parent), encoding="ascii")


def _python_runs(statement: str) -> bool:
    """False too when an upgrade of the system took away the Python that .venv was made from."""
    command = [str(PYTHON), "-I", "-c", statement]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def _fingerprint(purpose: Purpose) -> str:
    files = [CHECKOUT / "pyproject.toml", REQUIREMENTS / "run.txt", REQUIREMENTS / f"{purpose}.txt"]
    return hashlib.sha256(bytes(VENV) + b"".join(file.read_bytes() for file in files)).hexdigest()


def _write_stamp(name: str, text: str) -> None:
    (VENV / f"installed-{name}").write_bytes(os.fsencode(text))


def _read_stamp(name: str) -> str | None:
    path = VENV / f"installed-{name}"
    return os.fsdecode(path.read_bytes()) if path.exists() else None
