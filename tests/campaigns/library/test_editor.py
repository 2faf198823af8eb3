from dataclasses import replace

import pytest
from django.utils.html import escape

from rules.games import all_games
from tests.campaigns.library.forms import form_at, named, shelf_of
from tests.cast import make_cast

EVERY_SHELF = [(game.key, shelf) for game in all_games().values() for shelf in game.shelves]


@pytest.mark.parametrize(("game", "shelf"), EVERY_SHELF, ids=lambda v: getattr(v, "key", v))
def test_every_starter_comes_back_the_same_from_its_form(db, game, shelf):
    referee = make_cast(game).referee
    for key, starter in shelf.starters().items():
        form = form_at(referee, f"/library/{shelf.key}/{key}/edit").fill(name=f"Twin of {key}")
        # Posted as a new thing, it has nothing but the form's own fields to go on.
        form.action = f"{referee.root}/library/{shelf.key}/new"
        twin = form.press("Save").url.rpartition("/")[2]
        assert replace(shelf_of(referee, shelf.key)[twin], name=starter.name) == starter
        assert f"<h1>{escape(starter.name)}</h1>" in referee.page(f"/library/{shelf.key}/{key}")


def test_saving_an_untouched_form_changes_nothing(harbor):
    before = harbor.referee.log()
    form = form_at(harbor.referee, "/library/ships/gull/edit")
    assert "7070" not in str([v for n, v in form.fields.items() if n.endswith("serial")])
    assert form.press("Save").status_code == 302
    assert harbor.referee.log() == before


def test_fields_without_an_ask_stay_with_their_rows(harbor):
    gull = named(harbor.referee, "ships", "Gull")
    form = form_at(harbor.referee, "/library/ships/gull/edit").press("Move Berth 2 up")
    form.fields[form.name("size")] = ["9"]
    form.fields["thing.crew"][0] += ", Bo"
    form.press("Remove Boat").press("Save")
    berths = (gull.berths[1], replace(gull.berths[0], size=9))
    assert named(harbor.referee, "ships", "Gull") == replace(
        gull, berths=berths, boat=None, crew=(*gull.crew, "Bo")
    )


def test_every_kind_of_field_can_be_filled_in(harbor):
    form = form_at(harbor.referee, "/library/ships/new")
    assert "thing.guns" not in form.seen
    assert form.fields["thing.masts"] == ["1"]
    form.fill(name="Tern", haunted="false", masts="3", armed="true", flags=["red"])
    form = form.fill(crew="Ann,Bo\r\n Cy,,", built_from="zorblax").press("Add boat")
    assert "thing.guns" in form.seen
    assert "Add boat" not in form.buttons
    form.fill(guns="−2", **{"cabin.part.size": "7"}).press("Save")
    tern = named(harbor.referee, "ships", "Tern")
    assert (tern.motto, tern.haunted, tern.masts, tern.guns) == (None, False, 3, -2)
    assert (tern.flags, tern.crew, tern.built_from) == (("red",), ("Ann", "Bo", "Cy"), "zorblax")
    assert (tern.cabin.size, tern.boat.size) == (7, 1)


def test_what_no_longer_applies_is_remembered_while_editing_but_not_saved(cast):
    form = form_at(cast.referee, "/library/abilities/new").fill(name="Kick", use="attack")
    form = form.press("Update the form").press("Add effect")
    form = form.fill(targets="3", use="passive").press("Update the form")
    assert "thing.targets" not in form.seen
    assert form.fields["thing.targets"] == ["3"]
    assert len(form.fields["thing.effects"]) == 1
    form.press("Save")
    kick = named(cast.referee, "abilities", "Kick")
    assert (kick.targets, kick.effects) == (1, ())


def test_picks_keep_their_order_and_the_last_needs_no_add(cast):
    one, two, three = list(shelf_of(cast.referee, "abilities").items())[:3]
    form = form_at(cast.referee, "/library/races/new").fill(name="Moth")
    for key, _ in (three, two):
        form = form.fill(**{"first+": key}).press("Add")
    form.press(f"Remove {two[1].name}").fill(**{"first+": one[0]}).press("Save")
    assert named(cast.referee, "races", "Moth").first == (three[0], one[0])


def test_a_refusal_stands_beside_its_field_and_keeps_all_that_was_typed(cast):
    form = form_at(cast.referee, "/library/abilities/new").press("Add boost").press("Add boost")
    amount = form.name("amount")
    form.fill(name="<b>Salt & Ash / #2?", text="\r\n two\r\n  lines").fields[amount] = ["lots"]
    refused = form.press("Save")
    assert refused.response.status_code == 422
    beside = f'{amount}:notes" class="ask-notes"><p class="refusal">“How much” must be a whole'
    assert beside in refused.html
    typed = {name: value for name, value in form.fields.items() if name.startswith("thing.")}
    assert typed.items() <= refused.fields.items()

    refused.fields[amount] = ["2"]
    page = cast.referee.client.get(refused.press("Save").url).text
    assert "<h1>&lt;b&gt;Salt &amp; Ash / #2?</h1>" in page


def test_a_form_sent_twice_saves_once(cast):
    form = form_at(cast.referee, "/library/races/new").fill(name="Moth")
    assert form.press("Save").url == form.press("Save").url
    assert cast.referee.log().count("The race Moth is added to the library.") == 1


def test_a_stale_form_shows_their_changes_and_keeps_both(cast):
    key = cast.referee.do("add_to_library", shelf="races", thing={"name": "Moth"})["id"]
    mine, theirs = (form_at(cast.referee, f"/library/races/{key}/edit") for _ in range(2))
    theirs.fill(speed="45", text="Their words").press("Save")
    stale = mine.fill(text="My words", keywords="dusty").press("Save")
    assert stale.response.status_code == 409
    assert named(cast.referee, "races", "Moth").text == "Their words"
    stale = stale.press("Update the form")
    assert "Their words" in stale.html
    stale.press("Save")
    moth = named(cast.referee, "races", "Moth")
    assert (moth.speed, moth.text, moth.keywords) == (45, "My words", ("dusty",))


def test_an_edit_of_what_was_removed_meanwhile_can_be_saved_as_new(cast):
    key = cast.referee.do("add_to_library", shelf="races", thing={"name": "Moth"})["id"]
    form = form_at(cast.referee, f"/library/races/{key}/edit").fill(text="An hour’s work")
    cast.referee.do("remove_from_library", shelf="races", id=key)
    form.press("Save").press("Save as new")
    assert named(cast.referee, "races", "Moth").text == "An hour’s work"


def test_the_referee_edits_and_accepts_a_proposal_in_one_step(cast):
    url = form_at(cast.player, "/library/abilities/new").fill(name="Kick").press("Propose").url
    form = form_at(cast.referee, url.removeprefix(cast.referee.root) + "/edit")
    form.fill(text="Softly.").press("Save and accept")
    assert named(cast.other, "abilities", "Kick").text == "Softly."
    assert cast.other.log()[-1] == "Sam’s ability Kick is accepted with changes into the library."


@pytest.mark.parametrize("press", ["", "add", "add thing.name", "remove thing.boosts x", "\0 é"])
def test_a_mangled_form_is_drawn_again(cast, press):
    posted = {"press": press, "thing.boosts": ["a", "a", ". x"], "version": "\0", "key": "\0"}
    response = cast.referee.client.post(
        f"{cast.referee.root}/library/abilities/new?copy=%00", posted
    )
    assert response.status_code == 200
