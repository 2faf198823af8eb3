"""The files that start the server, in a clone and on a Mac. bin/test-windows runs Windows' own."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from launcher import pythons, virtualenv, wheel
from launcher.messages import SetupError
from launcher.virtualenv import CHECKOUT

DOUBLE_CLICK = "Start KIWF Table.command"


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def folder(tmp_path):
    """The scripts, under an awkward name."""
    folder = tmp_path / "Zoë’s games (1)"
    shutil.copytree(CHECKOUT / "bin", folder / "bin", ignore=shutil.ignore_patterns("*.pyc"))
    for file in CHECKOUT / ".gitattributes", *CHECKOUT.glob("Start *"):
        shutil.copy(file, folder)
    return folder


@pytest.fixture
def path(tmp_path):
    """The only folder on PATH. Its python3 is Apple's."""
    path = tmp_path / "path"
    path.mkdir()
    for name in "sh", "dirname":
        (path / name).symlink_to(shutil.which(name))
    program(path / "python3", '[ "$1" = --version ] && echo Python 3.9.6')
    return path


def double_click(folder, path):
    options = {"env": {"PATH": str(path)}, "cwd": "/", "input": "\n", "text": True}
    return subprocess.run([folder / DOUBLE_CLICK], capture_output=True, **options)


def test_a_crlf_clone_gives_each_shell_the_line_ends_that_it_needs(folder, tmp_path):
    git = ["git", "-c", "core.autocrlf=true", "-C", folder]
    for command in ["init"], ["add", "."], ["checkout-index", "-a", f"--prefix={tmp_path}/clone/"]:
        subprocess.run([*git, *command], check=True, capture_output=True)
    files = [file for file in (tmp_path / "clone").rglob("*") if file.is_file()]
    assert {".cmd", ".command", ".sh", ""} <= {file.suffix for file in files}
    for file in files:
        text = file.read_bytes()
        assert text.count(b"\r\n") == text.count(b"\n") * (file.suffix == ".cmd"), file


def test_with_an_old_python_the_window_stays_and_says_where_to_get_one(folder, path):
    # This machine may have a Python in one of the places that are tried by their whole path.
    start = folder / "bin" / "launcher" / "start.sh"
    start.write_text(start.read_text().replace(" /opt/", " /no/").replace(" /Library/", " /no/"))
    ran = double_click(folder, path)
    assert (ran.returncode, ran.stdout) == (2, "Press Return to close this window. ")
    assert "found Python 3.9.6. Get it at https://www.python.org/downloads/" in ran.stderr


def test_a_double_click_serves_with_the_newer_python_and_no_flags(folder, path):
    (path / "python3.12").symlink_to(os.path.realpath(sys.executable))
    (folder / "bin" / "launch.py").write_text("import sys; print(sys.argv[1:])")
    ran = double_click(folder, path)
    assert (ran.returncode, ran.stdout) == (0, "['kiwf', 'serve']\n")


def test_the_checkout_is_found_by_a_path_that_every_code_page_reads(folder, monkeypatch):
    venv.create(folder / ".venv", symlinks=True)
    [packages] = folder.glob(".venv/lib/*/site-packages")
    link = packages / "_editable_impl_kiwf_table.pth"
    link.write_text(str(folder), "utf-8")
    (folder / "beside.py").write_text("print('found')")
    monkeypatch.setattr(virtualenv, "CHECKOUT", folder)
    monkeypatch.setattr(virtualenv, "VENV", folder / ".venv")

    virtualenv._link_by_relative_path()

    assert link.read_bytes().isascii()
    command = [folder / ".venv/bin/python", "-I", "-c", "import beside"]
    assert subprocess.check_output(command, text=True) == "found\n"


def test_the_oldest_python_that_is_checked_is_the_oldest_that_is_allowed():
    oldest, newest = pythons.oldest_and_newest()
    assert f'requires-python = ">={oldest}"' in (CHECKOUT / "pyproject.toml").read_text()
    for script, name in ("start.sh", f"python{newest}"), ("start.cmd", f"py -{newest}"):
        assert name in (CHECKOUT / "bin" / "launcher" / script).read_text()


def test_a_python_is_found_in_pyenv_though_its_shim_fails(path, tmp_path, monkeypatch):
    real = tmp_path / "pyenv/versions/3.99.1/bin/python"
    real.parent.mkdir(parents=True)
    program(real, "echo Python 3.99.1")
    program(path / "python3.99", "exit 127")
    monkeypatch.setenv("PATH", str(path))
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path / "pyenv"))
    assert pythons.find_or_install("3.99") == real


def test_a_missing_python_is_a_skip_and_in_ci_a_failure(path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(path))
    monkeypatch.setenv("CI", "")
    assert wheel.run(["3.99"]) == 0
    assert "Skipped: the wheel on Python 3.99" in capsys.readouterr().out
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SetupError, match=r"Python 3\.99 is missing"):
        wheel.run(["3.99"])
