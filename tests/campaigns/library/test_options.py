import pytest

from rules.games import all_games
from rules.refusal import Forbidden, Refusal
from tests.campaigns.library.forms import form_at
from tests.cast import make_cast


def options(cast):
    return cast.referee.viewer.table.options


def test_a_script_sends_only_what_it_changes_and_each_change_is_undone_alone(cast):
    first = cast.referee.do("set_options", options={"dying_hits": True, "recovery": "always"})
    assert cast.player.log()[-1] == (
        "The option “Hit dice that come back after a fight” is now “Always one”. "
        "The option “Roll on the Dying hits table” is now on."
    )
    cast.referee.do("set_options", options={"full_hit_dice": True})
    cast.referee.do("undo", entry=first["entry"])
    assert options(cast) == type(options(cast))(full_hit_dice=True)


@pytest.mark.parametrize("sent", [{"gales": True}, {"storms": "maybe"}, {"seed": 1}, {"omen": "x"}])
def test_a_wrong_option_is_refused(harbor, sent):
    with pytest.raises(Refusal) as refused:
        harbor.referee.do("set_options", options=sent)
    assert refused.value.field == f"options.{next(iter(sent))}"


def test_two_forms_that_change_different_options_both_count(cast):
    one, other = form_at(cast.referee, "/options"), form_at(cast.referee, "/options")
    one.fill("options.", dying_hits="true").press("Save the house rules")
    other.fill("options.", extra_traits="Luck, Ki").press("Save the house rules")
    assert (options(cast).dying_hits, options(cast).extra_traits) == (True, ("Luck", "Ki"))


def test_two_forms_that_change_one_option_lose_neither(cast):
    one, other = form_at(cast.referee, "/options"), form_at(cast.referee, "/options")
    one.fill("options.", extra_traits="Valor").press("Save the house rules")
    stale = other.fill("options.", extra_traits="Guile").press("Save the house rules")
    assert stale.response.status_code == 409
    assert "is now “Valor”" in stale.html
    assert stale.fields["options.extra_traits"] == ["Guile"]
    stale.press("Save the house rules")
    assert options(cast).extra_traits == ("Guile",)


def test_players_read_the_options_and_cannot_change_them(cast):
    cast.referee.do("set_options", options={"extra_traits": ["Valor"], "use_extra_traits": True})
    page = cast.player.page("/options")
    assert "Valor" in page
    assert 'id="editor"' not in page
    assert cast.player.client.post(f"{cast.player.root}/options").status_code == 403
    with pytest.raises(Forbidden):
        cast.player.do("set_options", options={"dying_hits": True})


# A home-made game has its builder instead.
@pytest.mark.parametrize("game", [key for key, game in all_games().items() if not game.homemade])
def test_every_game_has_an_options_page_that_saves_nothing_untouched(db, game):
    referee = make_cast(game).referee
    before = referee.log()
    form = form_at(referee, "/options")
    if form.fields:
        assert form.press("Save the house rules").status_code == 302
    else:
        assert "This game has no options." in form.html
    assert referee.log() == before
    assert f'href="{referee.root}/options"' in referee.page("/settings")
