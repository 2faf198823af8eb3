"""`kiwf roll` and `kiwf odds`."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kiwf_site.commands.dice import odds, roll
from rules.refusal import Refusal


def run(command, *words):
    return CliRunner().invoke(command, words, catch_exceptions=False).output


def test_roll_takes_several_words_and_a_leading_minus():
    assert run(roll, "-2d1", "+", "5", "to", "hit") == "-2d1+5 (to hit): −[1, 1] + 5 = 3\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("d6", [1, 6, "7/2"]), ("-2d6", [-12, -2, "-7"]), ("d6!", [1, None, "21/5"])],
)
def test_odds_as_json(text, expected):
    answer = json.loads(run(odds, text, "--json"))
    assert [answer["min"], answer["max"], answer["mean"]] == expected


def test_odds_as_a_table():
    lines = run(odds, "2d6").splitlines()
    assert lines[0] == "2d6: minimum 2, maximum 12, mean 7.00"
    assert lines[7].split() == ["7", "17%", "58%", "#" * 30]


def test_a_refusal_is_left_to_the_group():
    with pytest.raises(Refusal, match="character 4"):
        run(roll, "3d6>4")


def test_django_is_not_loaded():
    script = "import sys, kiwf_site.commands.dice; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
