"""The commands that scripts rely on, each given real dice."""

import pytest

from tests.campaigns.api.scripts import refusal


@pytest.fixture
def wren(player):
    return player.create("Wren", faces=[3, 2, 2, 4])


def test_create_character(player, wren):
    character = player.read(f"characters/{wren}")
    assert character["url"].endswith(f"/characters/{wren}")
    assert (character["id"], character["name"], character["status"]) == (wren, "Wren", "alive")
    assert player.read("characters") == [character]
    sheet = character["sheet"]
    assert sheet["traits"] == {"prowess": 3, "brains": 2, "body": 2, "coordination": 4}
    assert (sheet["hit_faces"], sheet["armor_faces"], sheet["gold"]) == ([], [], 0)
    assert sheet["hit_dice"] == sheet["max_hit_dice"] == 3
    assert (sheet["dodge"], sheet["wits"], sheet["toughness"]) == (17, 15, 15)


def test_armor_then_hit_dice_take_an_attack(referee, player, wren):
    player.do("add_armor", character=wren, name="Mail", dice=2, pips=3)
    referee.do("start_fight", characters=[wren], faces=[6, 5, 4])
    assert player.sheet(wren)["armor_faces"] == [3, 3]
    assert sorted(player.sheet(wren)["hit_faces"]) == [4, 5, 6]

    referee.do("damage", character=wren, amount=4, kind="attack")
    assert player.sheet(wren)["armor_faces"] == [3]
    assert sum(player.sheet(wren)["hit_faces"]) == 14


@pytest.mark.parametrize("kind", ["attack", "followup", "hazard"])
def test_damage_and_undo(referee, player, wren, kind):
    referee.do("start_fight", characters=[wren], faces=[6, 5, 4])
    entry = player.do("damage", character=wren, amount=3, kind=kind)["entry"]
    assert sum(player.sheet(wren)["hit_faces"]) == 12
    player.do("undo", entry=entry)
    assert sum(player.sheet(wren)["hit_faces"]) == 15
    assert player.read(f"log/{entry}")["undone"]


@pytest.mark.parametrize(("face", "status"), [(1, "alive"), (6, "dead")])
def test_end_fight_rolls_for_the_dying(referee, player, wren, face, status):
    referee.do("start_fight", characters=[wren], faces=[1, 1, 1])
    for _ in range(3):
        referee.do("damage", character=wren, amount=9, kind="attack")
    assert player.read(f"characters/{wren}")["status"] == "dying"
    need = referee.send("end_fight", faces=[]).json()["need"]
    assert (need["count"], need["sides"]) == (1, 6)
    referee.do("end_fight", faces=[face])
    assert player.read(f"characters/{wren}")["status"] == status
    assert player.sheet(wren)["hit_faces"] == []


def test_rest(referee, player, wren):
    referee.do("start_fight", characters=[wren], faces=[1, 1, 1])
    referee.do("damage", character=wren, amount=2, kind="attack")
    referee.do("end_fight", faces=[])
    assert player.sheet(wren)["hit_dice"] == 2
    player.do("rest", character=wren)
    assert player.sheet(wren)["hit_dice"] == 3


def test_check(player, wren):
    assert player.do("check", character=wren, trait="brains", faces=[2])["passed"] is True
    assert player.do("check", character=wren, trait="brains", faces=[3])["passed"] is False
    assert player.do("check", character=wren, trait="brains", extra_dice=1, faces=[6, 1])["passed"]


def test_attack_against_a_number(player, wren):
    attack = {"character": wren, "ability": "melee", "faces": [4, 3, 2]}
    # Three dice, Prowess, and a point for each hit die.
    hit, miss = (player.do("attack", defense=defense, **attack) for defense in (15, 16))
    assert (hit["total"], hit["hit"], miss["hit"]) == (9 + 3 + 3, True, False)


def test_attack_a_target(referee, player, wren):
    referee.do("improvise_foes", name="Ogre", hit_dice=1, defense=5)
    [ogre] = [c["id"] for c in referee.read("characters") if c["foe"]]
    referee.do("start_fight", characters=[wren, ogre], faces=[6, 5, 4, 6])
    attack = {"character": wren, "ability": "melee", "target": ogre}
    assert referee.do("attack", faces=[4, 3, 2, 2], **attack)["hit"] is True
    assert referee.sheet(ogre)["hit_faces"] == [4]


def test_gold_cards_and_notes(referee, player, wren):
    player.do("add_gold", character=wren, amount=12)
    card = referee.do("create_card", kind="ritual", name="Ward", text="Salt.", secret="No.")["card"]
    assert player.read("cards") == []
    assert referee.do("give_card", card=card, character=wren)["card"] == card
    entry = player.do("note", text="=1+1 <b> 🔥 火")["entry"]

    assert player.sheet(wren)["gold"] == 12
    face = {"id": card, "kind": "ritual", "name": "Ward", "text": "Salt.", "holder": wren}
    face |= {"place": "deck", "gold": 0, "weight": 0, "charges": None, "true_name": ""}
    face |= {"properties": [], "url": f"/c/{referee.read()['id']}/cards/{card}"}
    assert player.read("cards") == [face]
    assert referee.read("cards") == [face | {"secret": "No."}]
    assert referee.read("log")[0]["id"] == entry
    assert referee.read("log")[0]["text"] == "=1+1 <b> 🔥 火"


def test_a_retry_returns_the_first_answer(player):
    first = player.do("roll", expression="100d100", key="once")
    assert player.do("roll", expression="100d100", key="once") == first
    assert [entry["command"] for entry in player.read("log")].count("roll") == 1


@pytest.mark.parametrize(
    ("faces", "words"), [([3], "Too few"), ([3, 3, 3], "Too many"), ([3, 7], "cannot show 7")]
)
def test_wrong_faces_change_nothing(player, faces, words):
    before = player.read("log")
    assert words in refusal(player.send("roll", expression="2d6", faces=faces), 422)
    assert player.read("log") == before


def test_the_gate_keeps_its_rights(player, other, wren):
    refusal(other.send("add_gold", character=wren, amount=1), 403)
    refusal(player.send("create_card", kind="item", name="Wish"), 403)


def test_a_stale_edit_returns_the_other_text(player, wren):
    player.do("write_gear", character=wren, text="Rope")
    response = player.send("write_gear", character=wren, text="Lamp", version="old")
    refusal(response, 409)
    assert response.json()["theirs"] == "Rope"
    player.do("write_gear", character=wren, text="Lamp", version=response.json()["version"])
    assert player.read(f"characters/{wren}")["gear"] == "Lamp"
