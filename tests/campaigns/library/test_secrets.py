import pytest

from rules.refusal import Refusal
from tests.campaigns.library.forms import form_at, shelf_of


def test_no_page_of_a_players_holds_a_trace_of_a_secret_shelf(harbor):
    referee, player = harbor.referee, harbor.player
    added = referee.do("add_to_library", shelf="wrecks", thing={"name": "Zorblax II"})
    referee.do("undo", entry=added["entry"])
    referee.do("edit_in_library", shelf="wrecks", id="zorblax", thing={"name": "Zorblax I"})
    referee.do("set_options", options={"omen": "zorblax", "storms": True})
    copy = form_at(player, "/library/ships/new?copy=gull").press("Propose").url
    assert "Zorblax" in referee.page("/library/ships/gull")

    ships = ("", "/gull", "/new", "/new?copy=gull")
    own = copy.removeprefix(player.root)
    paths = ("/library", "/options", "/log", own, f"{own}/edit")
    for path in (*paths, *(f"/library/ships{end}" for end in ships)):
        page = player.page(path).lower()
        assert not [word for word in ("zorblax", "wreck", "built from", "omen”") if word in page], (
            path
        )
    assert player.log()[-2] == "The option “Storms” is now on."


@pytest.mark.parametrize("end", ["", "/zorblax", "/new", "/zorblax/edit"])
def test_a_secret_shelf_reads_like_one_that_is_not_there(harbor, end):
    secret, missing = (harbor.player.get(f"/library/{s}{end}") for s in ("wrecks", "nothing"))
    assert secret.status_code == missing.status_code == 404
    assert secret.text == missing.text


def test_a_refusal_does_not_tell_a_secret_id_from_a_wrong_one(harbor):
    def refusal(**args):
        with pytest.raises(Refusal) as refused:
            harbor.player.do("propose_for_library", **args)
        return type(refused.value), refused.value.sentence

    real, wrong = ({"name": "Tern", "built_from": key} for key in ("zorblax", "nothing"))
    assert refusal(shelf="ships", thing=real) == refusal(shelf="ships", thing=wrong)
    assert refusal(shelf="wrecks", thing={}) == refusal(shelf="nothing", thing={})


def test_an_outsider_finds_nothing(cast):
    race = next(iter(shelf_of(cast.referee, "races")))
    for path in ("/options", "/library", "/library/races/new", f"/library/races/{race}"):
        assert cast.outsider.get(path).status_code == 404


def test_suggested_terms_come_only_from_shelves_that_the_viewer_reads(cast):
    bite = {"name": "Bite", "boosts": [{"target_keyword": "zorblax"}]}
    cast.referee.do("add_to_library", shelf="monsters", thing={"name": "Eel", "abilities": [bite]})
    referee, player = (
        form_at(person, "/library/abilities/new").press("Add boost").html
        for person in (cast.referee, cast.player)
    )
    assert '<option value="zorblax">' in referee
    assert "zorblax" not in player
