from tests.campaigns.api.scripts import refusal, taps, within

WORD = "xyzzyplugh"


def everything(script):
    paths = ["/campaigns", "", "characters", "cards", "log", "table", "library", "commands"]
    paths += ["luck", "proposals"]
    for character in script.read("characters"):
        paths += [f"characters/{character['id']}", f"characters/{character['id']}/layout"]
    paths += [f"library/{shelf['key']}" for shelf in script.read("library")]
    return {path: script.read(path) for path in paths}


def test_secrets_change_nothing_that_a_player_can_read(cast, referee, player, other):
    wren, ash = player.create("Wren"), other.create("Ash")
    card = referee.do("create_card", kind="item", name="Sword", text="Keen.")["card"]
    referee.do("give_card", card=card, character=wren)
    before = everything(player)

    hidden = [
        referee.do("edit_card", card=card, secret=WORD),
        referee.do("create_card", kind="item", name=WORD, text=WORD),
        referee.do("note", text=WORD, secret=True),
        referee.do("note", text=WORD, to=cast.other.member.id),
        referee.do("roll", expression=f"d20 # {WORD}", audience="secret"),
        referee.do("improvise_foes", name=WORD, hidden=True),
        referee.do("add_to_library", shelf="monsters", thing={"name": WORD}),
        other.do("propose_for_library", shelf="abilities", thing={"name": WORD}),
        other.do("note", text=WORD, secret=True),
        other.do("write_notes", character=ash, text=WORD),
        other.do("check", character=ash, trait="body", audience="blind"),
    ]

    assert everything(player) == before
    assert WORD in str(everything(referee))
    assert not any({"secret", "revision"} & part.keys() for part in within(before["cards"]))
    assert not any("secret" in part for part in within(before[f"characters/{wren}/layout"]))
    [foe] = [c["id"] for c in referee.read("characters") if c["foe"]]
    asked = [("characters/", foe), *(("log/", a["entry"]) for a in hidden)]
    for path, key in [*asked, ("log?past=", hidden[0]["entry"]), ("characters?past=", foe)]:
        assert refusal(player.get(path + key), 404) == refusal(player.get(path + "nothing"), 404)


def test_a_blind_roll_answers_with_its_entry_alone(referee, player):
    order = {"expression": "d20", "target": 10, "audience": "blind", "key": "k", "faces": [17]}
    answer = player.do("roll", **order)
    assert list(answer) == ["entry"]
    assert player.do("roll", **order) == answer
    refusal(player.get(f"log/{answer['entry']}"), 404)
    assert referee.read(f"log/{answer['entry']}")["beats"][0]["verdict"] == "17"


def test_a_secret_beat_of_a_public_entry_is_the_referees(cast, referee, player):
    entry = referee.do("remove_member", member=cast.other.member.id)["entry"]
    assert [beat.get("secret") for beat in referee.read(f"log/{entry}")["beats"]] == [None, True]
    assert player.read(f"log/{entry}")["text"] == "Noor is no longer at the table."


def test_a_foe_in_sight_has_a_tile_but_no_sheet(referee, player):
    referee.do("improvise_foes", name="Ogre")
    [tile] = player.read("table")["foes"]
    assert (tile["name"], taps(tile)) == ("Ogre", [])
    assert player.read("characters") == []
    refusal(player.get(f"characters/{tile['id']}/layout"), 404)


def test_only_who_runs_a_character_gets_its_controls(player, other):
    wren = player.create("Wren")
    assert taps(player.read(f"characters/{wren}/layout"))
    assert taps(other.read(f"characters/{wren}/layout")) == []
    assert taps(other.read("table")["characters"]) == []
    refusal(other.get("odds", expression="@body", character=wren), 403)


def test_a_secret_shelf_does_not_exist_for_a_player(referee, player):
    assert referee.read("library/monsters")[0]["data"]["hit_dice"] >= 0
    assert "monsters" not in [shelf["key"] for shelf in player.read("library")]
    assert refusal(player.get("library/monsters"), 404) == refusal(player.get("library/x"), 404)
    races = next(shelf for shelf in player.read("library") if shelf["key"] == "races")
    assert len(player.read("library/races")) == races["count"] > 0


def test_no_answer_may_be_cached(player):
    assert "no-store" in player.get("log")["Cache-Control"]
