"""What each release wrote, in a folder named for it, which every later release must open whole."""

import tomllib
from pathlib import Path

KEPT = Path(__file__).parent


def this_release():
    project = (KEPT.parents[1] / "pyproject.toml").read_text(encoding="utf-8")
    return tomllib.loads(project)["project"]["version"]
