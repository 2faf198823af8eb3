import pytest
from django.utils.html import escape

from campaigns.displays.selectors.printouts import blank_sheet, filled_sheet
from campaigns.models import Entry
from rules.games import all_games
from sheets.models import Character
from tests.campaigns.treasure.party import Party
from tests.cast import make_cast

MARKER = "zxqvbnm"
CURSED = {
    "true_name": MARKER,
    "curse": {"cure": MARKER},
    "properties": [
        {"id": "a", "name": "Keen", "text": "It cuts silk.", "shows": "open"},
        {"id": "b", "name": MARKER, "shows": "held"},
        {"id": "c", "name": MARKER, "shows": "hidden", "part": "curse"},
    ],
}


@pytest.mark.parametrize("game", all_games())
def test_every_game_has_a_filled_sheet_and_a_blank_one(db, game):
    cast = make_cast(game)
    wren = cast.player.create("Wren")
    cast.player.do("write_gear", character=wren, text="A lucky spoon")
    entries = Entry.objects.count()

    filled, blank = cast.player.page(f"/print/characters/{wren}"), cast.player.page("/print/blank")

    assert "A lucky spoon" in filled
    assert "<h3>Gear</h3>" in blank
    assert "Specimen" not in blank
    assert (Character.objects.count(), Entry.objects.count()) == (1, entries)


def test_a_blank_sheet_keeps_what_the_game_fixes_and_nothing_that_it_rolls(db):
    def cells(game):
        parts = blank_sheet(make_cast(game).player.viewer).vitals
        return {c.label: c.value for p in parts if p.kind == "strip" for c in p.widget.cells}

    assert cells("dungeonpunk")["Hard"] == "15"
    assert {cells("kiwf")[label] for label in ("Dodge", "Speed", "Prowess")} == {"", 0}
    assert "+5" not in make_cast("sword-and-backpack").player.page("/print/blank")


def test_a_hidden_curse_changes_no_number_on_a_printed_sheet(cast):
    party = Party(cast, traits={"prowess": 3})
    party.referee.do("set_encumbrance")
    ring = party.card("Ring", to=party.brannoc)
    before = filled_sheet(party.referee.viewer, party.brannoc)
    boosts = [{"to": "trait", "trait": "Prowess", "amount": -2}, {"to": "dodge", "amount": -3}]
    curse = {"name": "Weakness", "shows": "hidden", "part": "curse", "boosts": boosts}

    party.referee.do("edit_card", card=ring, design={"properties": [curse]})

    assert filled_sheet(party.referee.viewer, party.brannoc) == before
    assert "Load: 0 lb of 150" in party.sam.page(f"/characters/{party.brannoc}")


def test_not_even_the_referee_prints_a_secret(cast):
    party = Party(cast)
    party.card("Sword", to=party.brannoc, secret=MARKER, design=CURSED)

    cards = party.referee.page("/print/cards")
    sheet = party.referee.page(f"/print/characters/{party.brannoc}")

    assert "It cuts silk." in cards
    assert "Sword" in sheet
    assert MARKER not in cards + sheet
    assert "cursed" not in (cards + sheet).lower()


def test_a_player_prints_only_their_own(cast):
    party = Party(cast)
    party.card("His lamp", to=party.brannoc)
    others = [party.card("Her rope", to=party.wren), party.card("Undealt")]

    printed = party.sam.page("/print/cards") + party.sam.page("/print")

    assert "His lamp" in printed
    assert "Her rope" not in printed
    assert "Undealt" not in printed
    for path in (*(f"cards?card={card}" for card in others), f"characters/{party.wren}"):
        assert party.sam.get(f"/print/{path}").status_code == 404


def test_the_referee_chooses_cards_and_gets_nine_to_a_page(cast):
    party = Party(cast)
    cards = [party.card(f"Card {number}") for number in range(11)]

    page = party.referee.page("/print/cards?" + "&".join(f"card={card}" for card in cards[:10]))

    assert [nine.count('class="paper-card') for nine in page.split("card-page")[1:]] == [9, 1]
    assert "Card 10" not in page
    refused = party.referee.get("/print/cards?which=ticked")
    assert (refused.status_code, "Tick at least one card." in refused.text) == (422, True)


def test_paper_is_as_asked_or_as_usual_where_the_browser_is(cast):
    american = {"headers": {"Accept-Language": "en-US,en;q=0.9"}}

    assert "print/a4.css" in cast.player.page("/print/blank")
    assert "print/letter.css" in cast.player.get("/print/blank", **american).text
    assert "print/a4.css" in cast.player.get("/print/blank?paper=a4", **american).text
    assert cast.player.get("/print/blank?paper=a3").status_code == 422


@pytest.mark.parametrize("name", ["Salt & Ash / #2?", "=1+1", "<b>", "🔥🐉", "火で殺せ"])
def test_any_name_prints_as_that_text(cast, name):
    party = Party(cast)
    party.card(name, text=name)

    assert f"<h2>{escape(name)}</h2>" in party.referee.page("/print/cards")
    assert f"<h2>{escape(name)}</h2>" in party.sam.page(
        f"/print/characters/{party.sam.create(name)}"
    )


def test_only_a_referee_can_add_what_is_learned_by_holding(cast):
    learned = [{"name": "Warm", "shows": "held"}, {"name": "Lucky", "shows": "false"}]
    design = CURSED | {"properties": [*learned, {"name": MARKER, "shows": "hidden"}]}
    card = cast.referee.do("create_card", kind="item", name="Ring", secret=MARKER, design=design)
    cast.referee.do("give_card", card=card["card"], character=cast.player.create("Wren"))

    paper = cast.referee.page("/print/cards?learned=on")

    assert "Warm" in paper
    assert "Lucky" in paper
    assert MARKER not in paper
    assert "false" not in paper.partition("<main")[2].lower()
    assert "Warm" not in cast.referee.page("/print/cards")
    assert "Warm" not in cast.player.page("/print/cards?learned=on")


def test_too_many_cards_are_refused_beside_the_choices(cast, monkeypatch):
    monkeypatch.setattr("campaigns.displays.selectors.printouts.MAX_PRINTED", 2)
    keys = [cast.referee.do("create_card", kind="item", name=name)["card"] for name in "ABC"]

    refused = cast.referee.get("/print/cards?which=all")

    assert refused.status_code == 422
    assert "That is 3 cards. Tick at most 2 at a time." in refused.text
    assert "2 cards" in cast.referee.page(f"/print/cards?card={keys[0]}&card={keys[1]}")
