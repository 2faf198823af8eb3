import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from launcher.virtualenv import CHECKOUT, REQUIREMENTS

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
WANTED = {"run": PROJECT["dependencies"], "dev": PROJECT["optional-dependencies"]["dev"]}


def pins(lock):
    lines = (REQUIREMENTS / f"{lock}.txt").read_text().splitlines()
    pinned = [Requirement(line) for line in lines if not line.startswith("#")]
    return {(pin.name, str(pin.specifier).removeprefix("==")) for pin in pinned}


@pytest.mark.parametrize("lock", WANTED)
def test_the_lock_meets_pyproject(lock):
    for wanted in map(Requirement, WANTED[lock]):
        found = [version for name, version in pins(lock) if name == canonicalize_name(wanted.name)]
        assert found, f"{wanted} is not locked: run bin/lock"
        assert all(version in wanted.specifier for version in found), f"{wanted}: run bin/lock"


def test_users_get_the_versions_that_are_tested():
    assert pins("run") <= pins("dev")


@pytest.mark.parametrize("lock", WANTED)
def test_the_lock_names_no_host_or_path(lock):
    assert "/" not in (REQUIREMENTS / f"{lock}.txt").read_text().replace("bin/lock", "")
