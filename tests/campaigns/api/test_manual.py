import os
import re
import subprocess
import sys
from pathlib import Path

from django.test import Client

from campaigns.accounts import tokens
from campaigns.models import Entry
from tests.factories import AccountFactory

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_examples_run_against_a_real_server(server):
    script = "\n".join(re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE))
    token = tokens.issue(AccountFactory(), name="The manual")
    env = os.environ | {"KIWF_SERVER": server.url, "KIWF_TOKEN": token, "no_proxy": "*"}
    ran = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert Entry.objects.latest("number").command == "note"


def test_the_manual_names_every_route():
    for path in Client().get("/api/v1/openapi.json").json()["paths"]:
        assert re.findall(r"/[a-z]+", path)[-1] in MANUAL, path
