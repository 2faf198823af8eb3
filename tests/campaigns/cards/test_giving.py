import pytest

from campaigns.cards.selectors.cards import visible_cards
from rules.refusal import Forbidden, NotFound, Stale, version_of


@pytest.fixture
def card(cast):
    face = {"kind": "ritual", "name": "Still Water", "text": "Calms a lake", "secret": "Wakes it"}
    return cast.referee.do("create_card", **face)["card"]


def test_a_card_shows_its_face_to_its_holder_alone(cast, card):
    hero = cast.player.create("Brannoc")
    assert visible_cards(cast.player.viewer) == ()

    cast.referee.do("give_card", card=card, character=hero)

    (held,) = visible_cards(cast.player.viewer)
    assert (held.name, held.text, held.secret) == ("Still Water", "Calms a lake", None)
    assert "Calms a lake" not in cast.other.page(f"/characters/{hero}")
    assert cast.other.log()[-1] == "Brannoc receives the ritual Still Water."


def test_a_player_passes_on_their_own_card_and_touches_no_other(cast, card):
    hero, friend = cast.player.create("Brannoc"), cast.other.create("Wren")
    with pytest.raises(NotFound):
        cast.player.do("give_card", card=card, character=hero)
    cast.referee.do("give_card", card=card, character=hero)
    with pytest.raises(Forbidden):
        cast.player.do("edit_card", card=card, text="Grants wishes")

    cast.player.do("give_card", card=card, character=friend)

    assert visible_cards(cast.player.viewer) == ()
    assert [held.id for held in visible_cards(cast.other.viewer)] == [card]


def test_an_edit_changes_only_what_it_names_and_loses_to_no_stale_one(cast, card):
    began_from = version_of("ritual", "Still Water", "Calms a lake", "Wakes it")
    cast.referee.do("edit_card", card=card, secret="Drains it", version=began_from)

    with pytest.raises(Stale):
        cast.referee.do("edit_card", card=card, text="Calms a sea", version=began_from)
    (kept,) = visible_cards(cast.referee.viewer)
    assert (kept.text, kept.secret) == ("Calms a lake", "Drains it")


def test_a_removed_characters_cards_are_back_in_the_deck(cast, card):
    hero = cast.player.create("Brannoc")
    cast.referee.do("give_card", card=card, character=hero)

    cast.player.do("remove_character", character=hero)

    assert visible_cards(cast.player.viewer) == ()
    assert visible_cards(cast.referee.viewer)[0].holder is None
