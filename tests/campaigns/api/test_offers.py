"""What a script can find out for itself: commands, controls and odds."""

import re
from fractions import Fraction

import pytest
from django.test import Client

from campaigns.api.widgets import format_fraction
from campaigns.engine.catalogue import commands_of
from rules.games import all_games
from tests.campaigns.api.scripts import Script, accepted, refusal, taps, within
from tests.cast import make_cast


def test_the_document_describes_every_command_of_every_game():
    document = Client().get("/api/v1/openapi.json").json()
    schemas = document["components"]["schemas"]
    for part in within(document):
        if "$ref" in part:
            assert part["$ref"].removeprefix("#/components/schemas/") in schemas
    assert all(re.fullmatch(r"[\w.-]+", name) for name in schemas)
    offered = {ref["$ref"].rpartition("/")[2] for ref in schemas["Order"]["anyOf"]}
    for game in all_games():
        for name, command in commands_of(game).items():
            key = f"{game}.{name}" if f"{game}.{name}" in offered else f"any.{name}"
            assert key in offered
            assert schemas[key]["properties"]["command"]["const"] == name
            assert {*command.args.model_fields, "key", "faces"} <= schemas[key]["properties"].keys()


@pytest.mark.parametrize("game", all_games())
def test_any_game_can_be_played_from_what_it_offers(db, game):
    script = Script(make_cast(game).referee)
    commands = {command["name"]: command for command in script.read("commands")}
    assert commands.keys() == commands_of(game).keys()
    creation = commands["create_character"]["arguments"]
    assert "name" in creation["properties"]
    assert set(creation.get("required", ())) <= {"name"}

    wren = script.create("Wren")
    offered = taps([script.read("table"), script.read(f"characters/{wren}/layout")])
    assert {tap["order"]["command"] for tap in offered} <= commands.keys()
    with_odds = [tap for tap in offered if tap["chance"]]
    for tap in with_odds:
        assert accepted(script.post("odds", tap["order"]))["chance"] == tap["chance"], tap
    start = next(tap for tap in offered if tap["order"]["command"] == "start_session")
    accepted(script.post("commands", start["order"]))
    assert script.read("table")["evening"]["session"] == "Session 1"


def test_a_tap_in_a_form_says_what_to_fill_in(player):
    wren = player.create("Wren")
    offered = taps(player.read(f"characters/{wren}/layout"))
    save = next(tap for tap in offered if tap["order"]["command"] == "write_gear")
    assert save["asks"] == ["text"]
    accepted(player.post("commands", save["order"] | {"text": "Rope"}))
    # The order carries the version that it began from, as the form would.
    refusal(player.post("commands", save["order"] | {"text": "Lamp"}), 409)


def test_the_odds_of_a_command_roll_nothing(player):
    wren = player.create("Wren", faces=[3, 2, 3, 4])
    before = player.read("log")
    order = {"command": "check", "character": wren, "trait": "brains", "extra_dice": 1}
    assert accepted(player.post("odds", order))["chance"] == "5/9"
    assert accepted(player.post("odds", {"command": "note", "text": "Hi"}))["chance"] is None
    assert player.read("log") == before


def test_the_odds_of_an_expression(player):
    found = player.read("/odds", expression="2d6", target=10)
    assert (found["min"], found["max"], found["mean"], found["at_least"]) == (2, 12, "7", "1/6")
    assert sum(map(Fraction, found["chances"].values())) == 1
    assert player.read("/odds", expression="d6!")["max"] is None
    wren = player.create("Wren", faces=[3, 2, 3, 4])
    assert player.read("odds", expression="d6+@body", character=wren)["mean"] == "13/2"
    refusal(player.get("/odds", expression="2d"), 422)


def test_a_fraction_of_any_length_is_written_out():
    assert format_fraction(Fraction(-1, 10**5000)) == "-1/1" + "0" * 5000


def test_luck_counts_faces(player):
    player.do("roll", expression="3d4", faces=[4, 1, 4])
    assert player.read("luck") == [
        {"name": "Sam", "tallies": [{"sides": 4, "counts": [1, 0, 0, 2]}]}
    ]
    assert player.read("luck", real_dice=False) == []


def test_what_the_library_gives_can_be_sent_back(referee, player):
    data = player.read("library/abilities")[0]["data"] | {"name": "Whistle"}
    player.do("propose_for_library", shelf="abilities", thing=data)
    [proposal] = referee.read("proposals")
    assert (proposal["data"], proposal["proposed_by"]) == (data, player.read()["me"]["member"])
    referee.do("accept_proposal", **{key: proposal[key] for key in ("shelf", "id", "version")})
    assert proposal | {"proposed_by": None} in player.read("library/abilities", limit=500)
