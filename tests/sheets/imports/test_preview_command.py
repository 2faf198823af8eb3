import json

from click.testing import CliRunner

from kiwf_site.commands.preview import preview
from rules.refusal import Refusal
from tests.sheets.imports.files import SAMPLES


def printed(kind, name):
    return json.loads(CliRunner().invoke(preview, [kind, str(SAMPLES / name)]).output)


def test_it_prints_rows_and_problems():
    items = printed("items", "items-excel-de.csv")
    rope = {"name": "Rope", "gold": 1, "weight": 10, "text": "Fifty feet.", "secret": ""}
    assert (items["rows"][2], items["problems"]) == (rope, [])
    table = printed("table", "table-gap-overlap.txt")
    assert (table["rows"][0], len(table["problems"])) == ({"low": 1, "high": 8, "text": "Fog"}, 2)
    assert printed("monsters", "monsters.csv")["rows"][0]["hit_dice"] == 4


def test_an_empty_file_is_refused():
    assert isinstance(CliRunner().invoke(preview, ["rituals", "-"], input="").exception, Refusal)
