"""A light game's fight through the engine: from an import or an adventure to the recap."""

import pytest

from campaigns.engine.selectors.log import log_page
from campaigns.journal.selectors import sessions
from campaigns.models import Entry
from tests.cast import make_cast
from tests.rules.toolkit.harness import LIGHT_GAMES


@pytest.fixture
def cast(db):
    cast = make_cast("skill-stamina-luck")
    cast.player.create("Wren")
    cast.referee.do("start_session")
    return cast


def foes(person):
    return {c.name: c for c in person.viewer.table.creatures.values() if c.foe}


def recap(cast):
    cast.referee.do("end_session")
    return sessions.recap(cast.referee.viewer, "1").markdown


@pytest.mark.parametrize("game", LIGHT_GAMES)
def test_an_imported_monster_is_fielded_by_a_written_fight(db, game):
    referee = make_cast(game).referee
    rows = "Name,How many,Notes\nBog hag,2,Bargains first."
    referee.do("import_file", kind="monsters", text=rows)
    referee.do("start_fight_with", foes="Bog hags")

    notes = {name: foe.sheet.note for name, foe in foes(referee).items()}
    assert notes == dict.fromkeys(("Bog hag 1", "Bog hag 2"), "Bargains first.")


def test_a_written_fight_makes_up_whoever_is_not_in_the_bestiary(cast):
    cast.referee.do("start_fight_with", foes="Ogre, 2 Newt")

    skills = {name: foe.sheet.scores["skill"] for name, foe in foes(cast.player).items()}
    assert skills == {"Ogre": 8, "Newt 1": 6, "Newt 2": 6}
    assert cast.player.log()[-1].endswith("A fight begins.")


def test_a_prepared_fight_keeps_its_notes_and_its_ambush_from_players_and_is_undone_whole(cast):
    before = cast.referee.viewer.table
    cast.referee.do("start_fight", fight="roadside-ambush")

    assert list(foes(cast.player)) == ["Bandit 1", "Bandit 2"]
    for secret in ("waits in the ditch", "Wants your purse", "lies in wait"):
        assert secret in cast.referee.page()
        assert secret not in cast.player.page()
    cast.referee.do("undo", entry=Entry.objects.latest("number").id)
    assert cast.referee.viewer.table == before


def test_the_recap_counts_only_the_foes_that_fell_before_the_fight_was_ended(cast):
    cast.referee.do("start_fight", fight="roadside-ambush")
    cast.referee.do("wound", character=foes(cast.referee)["Bandit 1"].id, amount=6)
    cast.referee.do("end_fight")

    assert "It comes to blows with two bandits. It ends with one of them beaten." in recap(cast)


def test_a_fight_that_was_never_begun_ends_when_its_foes_are_gone(cast):
    for monster in ("wolf", "ogre"):
        cast.referee.do("add_foes", monster=monster)
        cast.referee.do("clear_foes")

    assert "two wolves. Both are beaten.\n\nThen the party must fight an ogre." in recap(cast)


def test_attacks_that_miss_show_on_the_sheet_of_their_target(db):
    cast = make_cast("tiny-dungeon")
    wren = cast.player.create("Wren")
    wolves = cast.referee.do("add_foes", monster="wolf")["foes"]

    cast.referee.do("attack", character=wolves[0], target=wren, faces=[1, 1])
    cast.referee.do("group_attack", characters=wolves, faces=[1, 1, 1, 1])

    about = [entry for entry in log_page(cast.player.viewer).entries if wren in entry.about]
    assert [beat.verdict for entry in about[:-1] for beat in entry.beats] == ["Miss"] * 3


@pytest.mark.parametrize(
    "text",
    [
        "# Mire hound\n\n5 HP, 1 Armor, 8 STR, fangs (d6)\n\n- Hunts at dusk.",
        "Name,HP,Armor,STR,Attack,Notes\nMire hound,5,1,8,fangs (d6),Hunts at dusk.",
    ],
)
def test_a_stat_line_is_imported_into_a_design_and_fought(db, text):
    referee = make_cast("cairn").referee
    referee.do("import_file", kind="monsters", text=text)
    referee.do("start_fight_with", foes="Mire hound, Newt")

    hound = foes(referee)["Mire hound"]
    numbers = referee.viewer.game.values(referee.viewer.table, hound)
    assert (numbers["hp"], numbers["armor"], numbers["str"]) == (5, 1, 8)
    assert (hound.sheet.note, list(foes(referee))) == ("Hunts at dusk.", ["Mire hound", "Newt"])
