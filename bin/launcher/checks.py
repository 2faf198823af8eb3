"""bin/test: the linters, the tests on both databases, and the wheel."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from launcher import cluster, postgresql, processes, pythons, system_packages, virtualenv
from launcher.virtualenv import CHECKOUT, TOOLS

LINTERS = [
    "ruff check",
    "ruff format --check",
    "mypy",
    "lint-imports",
    "djlint templates --lint",
    "python manage.py makemigrations --check --dry-run",
]
# One more than a small machine has cores, since tests often wait for a server or a browser.
WORKERS = ["-n", "3", "--dist", "worksteal"]
# Prefixes of the variables that configure a real server. libpq reads those that begin with PG.
_REAL_SETTINGS = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "KIWF_", "PG")
_TEST_OPTIONS = ("KIWF_CHROMIUM", "KIWF_SEEDS")


def run(arguments: list[str]) -> int:
    virtualenv.prepare("dev")
    with tempfile.TemporaryDirectory(prefix="kiwf-test-") as scratch:
        checks = Checks(Path(scratch), isolated_environment(os.environ, Path(scratch) / "data"))
        checks.find_chromium()
        checks.find_other_browsers()
        if arguments:
            checks.only(arguments)
        else:
            checks.everything()
        for junit in sorted(Path(scratch).glob("*.xml")):
            checks.skipped += [f"on {junit.stem}, {test}" for test in skipped_tests(junit)]
    return report(checks.failed, checks.skipped, ci=in_ci())


def in_ci() -> bool:
    return os.environ.get("CI") == "true"


def isolated_environment(real: Mapping[str, str], data: Path) -> dict[str, str]:
    """The environment, less everything that could lead a test to somebody's real campaigns."""
    kept = {name: value for name, value in real.items() if not name.startswith(_REAL_SETTINGS)}
    kept |= {name: real[name] for name in _TEST_OPTIONS if name in real}
    # Browser tests start a server each, which would otherwise compile the project each time.
    kept.pop("PYTHONDONTWRITEBYTECODE", None)
    return {**kept, "KIWF_DATA": str(data)}


def skipped_tests(junit: Path) -> list[str]:
    return [
        f"{case.get('classname')}.{case.get('name')}: {skip.get('message')}"
        for case in ElementTree.parse(junit).iter("testcase")
        for skip in case.iter("skipped")
    ]


def report(failed: list[str], skipped: list[str], *, ci: bool) -> int:
    print()
    for sentence in skipped:
        print(f"Skipped: {sentence}")
    for name in failed:
        print(f"Failed: {name}")
    if ci and skipped:
        print("Failed: nothing may be skipped in CI.")
    elif not failed:
        print("All that ran passed.")
        return 0
    return 1


@dataclass
class Checks:
    scratch: Path
    env: dict[str, str]
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    # The markers of the browsers that are not to be had.
    missing: list[str] = field(default_factory=list)

    def find_chromium(self) -> None:
        find = partial(system_packages.find_or_install, system_packages.chromium)
        if path := find("chromium-headless-shell") or find("chromium"):
            self.env["KIWF_CHROMIUM"] = path
        else:
            self.missing.append("browser")
            self.skipped.append(
                "the browser tests, for want of Chromium. Get it with: sudo apt install chromium, "
                "or set KIWF_CHROMIUM to your Chrome or Chromium."
            )

    def find_other_browsers(self) -> None:
        for name, find, packages in (
            ("Firefox", system_packages.firefox, ["firefox-esr"]),
            ("WebKit", system_packages.webkit, ["webkit2gtk-driver", "xvfb"]),
        ):
            if not system_packages.find_or_install(find, *packages):
                self.missing.append(name.lower())
                self.skipped.append(
                    f"the journey in {name}. Get it with: sudo apt install {' '.join(packages)}"
                )

    def only(self, arguments: list[str]) -> None:
        own = [argument for argument in arguments if argument != "--sqlite"]
        if own == arguments and self._has_postgresql():
            self._on_postgresql(own)
        else:
            self._pytest("SQLite", own)

    def everything(self) -> None:
        if not self._has_postgresql():
            self._linters_and_wheel()
            self._pytest("SQLite", WORKERS)
        elif in_ci():
            self._linters_and_wheel()
            self._on_postgresql(WORKERS)
            self._pytest("SQLite", [*WORKERS, "--again=all"])
        else:
            on_sqlite = self._pytest_command("SQLite", ["--again=differing"])
            with self._in_background("pytest on SQLite", on_sqlite):
                self._linters_and_wheel()
                self._on_postgresql(WORKERS)

    def _linters_and_wheel(self) -> None:
        self.skipped += pythons.missing()
        with self._in_background("the wheel", ["python", "bin/launch.py", "wheel"]):
            for linter in LINTERS:
                self._step(linter, linter.split(), self.env)

    def _has_postgresql(self) -> bool:
        if system_packages.find_or_install(postgresql.installed, "postgresql"):
            return True
        self.skipped.append(
            f"the tests on PostgreSQL, for want of version {postgresql.OLDEST} or newer. "
            f"Get it with: {postgresql.HOW_TO_GET}"
        )
        return False

    def _on_postgresql(self, arguments: list[str]) -> None:
        with cluster.running(self.scratch / "postgres", throwaway=True) as url:
            self._pytest("PostgreSQL", arguments, url)

    def _pytest(self, database: str, arguments: list[str], url: str | None = None) -> None:
        env = {**self.env, "DATABASE_URL": url} if url else self.env
        self._step(f"pytest on {database}", self._pytest_command(database, arguments), env)

    def _pytest_command(self, database: str, arguments: list[str]) -> list[str]:
        unmet = self.missing if database == "PostgreSQL" else [*self.missing, "postgresql"]
        markers = " and ".join(f"not {marker}" for marker in unmet)
        return ["pytest", "-m", markers, f"--junitxml={self.scratch / database}.xml", *arguments]

    def _step(self, name: str, command: list[str], env: Mapping[str, str]) -> None:
        _heading(name)
        if processes.run([TOOLS / command[0], *command[1:]], env=env, cwd=CHECKOUT):
            self.failed.append(name)

    @contextmanager
    def _in_background(self, name: str, command: list[str]) -> Iterator[None]:
        """Uses a core that the steps inside leave idle. Its output is shown after theirs."""
        log = self.scratch / f"{name}.log"
        start = partial(processes.started, [TOOLS / command[0], *command[1:]], cwd=CHECKOUT)
        with log.open("w") as out, start(env=self.env, stdout=out, stderr=out) as child:
            yield
            if child.wait():
                self.failed.append(name)
        _heading(name)
        print(log.read_text(), end="")


def _heading(name: str) -> None:
    print(f"\n--- {name}", flush=True)
