import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.postgresql
def test_a_feature_plugs_in_without_an_edit_to_any_other_app():
    """In a process of its own, since apps register once, as Django starts."""
    checks = Path(__file__).with_name("with_weather.py")
    command = [sys.executable, "-m", "pytest", "-q", "--ds=tests.campaigns.plugin.settings", checks]
    own = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    result = subprocess.run(command, env=own, capture_output=True, text=True, check=False)

    assert "6 passed" in result.stdout, result.stdout + result.stderr
