"""deploy/kiwf must give a command the very settings that systemd gives the service."""

import os
import runpy
import sys
from pathlib import Path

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
