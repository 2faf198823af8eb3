import subprocess
import sys
from pathlib import Path

import pytest

from kiwf_site.environment import Environment
from launcher import checks, processes, system_packages


def test_real_settings_never_reach_the_tests():
    real = {
        **dict.fromkeys(Environment.model_fields, "real"),
        "KIWF_DATA": "real",
        "PGDATABASE": "real",
        "KIWF_CHROMIUM": "chrome",
    }
    assert checks.isolated_environment(real, Path("scratch")) == {
        "KIWF_DATA": "scratch",
        "KIWF_CHROMIUM": "chrome",
    }


@pytest.mark.parametrize(
    ("failed", "skipped", "ci", "status"),
    [
        ([], [], True, 0),
        ([], ["the browser tests"], False, 0),
        ([], ["the browser tests"], True, 1),
        (["mypy"], [], False, 1),
    ],
)
def test_a_skip_is_always_named_and_fails_only_in_ci(capsys, failed, skipped, ci, status):
    assert checks.report(failed, skipped, ci=ci) == status
    said = capsys.readouterr().out
    assert all(name in said for name in failed + skipped)


@pytest.mark.parametrize("may_install", [True, False])
def test_a_missing_browser_is_installed_or_else_named_and_left_out(
    tmp_path, monkeypatch, may_install
):
    programs = {"firefox-esr": "firefox-esr", "webkit2gtk-driver": "WebKitWebDriver"}
    programs |= {"xvfb": "Xvfb"}
    commands = []

    def run(command, **_):
        commands.append(command)
        for package in {*command} & {*programs}:
            (tmp_path / programs[package]).touch(0o755)

    (tmp_path / "apt-get").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(processes, "run", run)
    monkeypatch.setattr(system_packages, "_as_root", lambda: [] if may_install else None)
    found = checks.Checks(tmp_path, {})

    found.find_other_browsers()
    found.only(["--sqlite"])

    left_out = "" if may_install else "not firefox and not webkit and "
    assert commands[-1][1:3] == ["-m", f"{left_out}not postgresql"]
    assert len(found.skipped) == (0 if may_install else 2)


def test_a_test_that_skips_itself_is_noticed(tmp_path):
    (tmp_path / "test_dice.py").write_text(
        "import pytest\ndef test_kept(): pass\ndef test_lost(): pytest.skip('under the sofa')\n"
    )
    command = [sys.executable, "-m", "pytest", "--junitxml=junit.xml"]
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True)
    assert checks.skipped_tests(tmp_path / "junit.xml") == ["test_dice.test_lost: under the sofa"]
