"""deploy/kiwf must give a command the very settings that systemd gives the service."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

WRAPPER = Path(__file__).parents[2] / "deploy" / "kiwf"
URL = "postgresql://kiwf:a$b`c;d(e@db/kiwf?sslmode=require&connect_timeout=9"


@pytest.fixture
def wrapper():
    return runpy.run_path(str(WRAPPER))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (f"A={URL}", URL),
        (f"A='{URL}'\n", URL),
        (f'  A = "{URL}"  \r\n', URL),
        ("A=  two words # and no comment \n", "two words # and no comment"),
        ("A=it's\nB=isn't\n", "it's"),
        ("A=1\n#A=2\n  ; A=3\nnonsense\n", "1"),
        ("A=1\nA=\nB=2\n", ""),
        ("A=one\\\ntwo\\\\\\&", "onetwo\\&"),
        ('A="say \\"\\$5\\" \\n\nB=2"', 'say "$5" \\n\nB=2'),
        ("A='a\\b' \"c\" d", "a\\bcd"),
    ],
)
def test_a_value_is_read_as_systemd_reads_it(wrapper, text, value):
    assert wrapper["variables"](text)["A"] == value


def test_the_command_gets_the_services_settings_and_none_of_roots(wrapper, tmp_path, monkeypatch):
    file, ran = tmp_path / "kiwf.env", []
    file.write_text(f"KIWF_DATA={tmp_path}\nDATABASE_URL={URL}\n")
    monkeypatch.chdir("/")
    monkeypatch.setenv("KIWF_SECRET_KEY", "root’s own")
    monkeypatch.setattr(sys, "argv", ["kiwf", "backup", "a b.zip"])
    monkeypatch.setattr(os, "execve", lambda path, args, env: ran.extend([args, env]))

    wrapper["main"](file)

    args, env = ran
    assert args[-3:] == ["/opt/kiwf/bin/kiwf", "backup", "a b.zip"]
    assert (env["DATABASE_URL"], "KIWF_SECRET_KEY" in env) == (URL, False)
    assert Path.cwd() == tmp_path


def handed_over(tmp_path, *arguments):
    """The arguments and the input that the service's account gets, from root in its home."""
    (tmp_path / "kiwf.env").write_text(f"KIWF_DATA={tmp_path / 'data'}\n")
    script = (
        "import os, pathlib, runpy\n"
        "show = ['sh', '-c', 'echo \"$@\"; cat', 'sh']\n"
        "os.execve = lambda path, args, env: os.execvp('sh', show + args[5:])\n"
        f"runpy.run_path({str(WRAPPER)!r})['main'](pathlib.Path('../kiwf.env'))"
    )
    command = [sys.executable, "-c", script, *arguments]
    output = subprocess.check_output(command, cwd=tmp_path / "home", input=b"")
    line, _, given = output.partition(b"\n")
    return line.decode(), given


@pytest.mark.parametrize("folder", ["home", "data"])
def test_root_opens_a_backup_that_the_service_may_not_read(tmp_path, folder):
    for name in "home", "data":
        (tmp_path / name).mkdir()
    backup = tmp_path / folder / "monday.zip"
    with ZipFile(backup, "w") as packed:
        packed.writestr("manifest.json", "{}")
    (tmp_path / folder / "link.zip").symlink_to(tmp_path / "kiwf.env")

    for name in "monday.zip", backup:
        found = handed_over(tmp_path, "restore", "--replace", name)
        assert found == ("restore --replace -", backup.read_bytes())
    assert handed_over(tmp_path, "restore", "link.zip") == ("restore link.zip", b"")
    assert handed_over(tmp_path, "backup", "monday.zip") == ("backup monday.zip", b"")
