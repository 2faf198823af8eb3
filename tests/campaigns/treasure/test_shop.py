import pytest

from campaigns.cards.selectors.cards import cards_held_by
from campaigns.treasure.selectors.controls import add_cards_form
from campaigns.treasure.selectors.shop import shop_view
from rules.refusal import Refusal
from tests.campaigns.treasure.party import history


@pytest.fixture
def lamp(party):
    """For sale in an open shop at its worth of 25, to characters with 60 each."""
    card = party.card("Lamp", to="shop", gold=25)
    party.referee.do("set_shop", open=True)
    party.referee.do("deal_gold", amount=120)
    party.referee.do("split_gold")
    return card


def wares(person):
    found = shop_view(person.viewer)
    return found and [card.name for card in found.wares]


def test_a_card_is_bought_at_its_price_and_sold_at_the_rate(party, lamp):
    party.sam.do("buy_card", card=lamp, character=party.brannoc, price=25)
    assert (party.hand(party.brannoc), wares(party.sam), party.gold()[0]) == (["Lamp"], [], 35)

    party.sam.do("sell_card", card=lamp, price=12)
    assert (party.hand(party.brannoc), wares(party.sam), party.gold()[0]) == ([], ["Lamp"], 47)
    assert history(party.noor, lamp) == ["The shop", "Brannoc", "The shop"]


def test_a_purchase_is_undone_whole(party, lamp):
    bought = party.sam.do("buy_card", card=lamp, character=party.brannoc)

    party.sam.do("undo", entry=bought["entry"])

    assert (party.hand(party.brannoc), wares(party.sam), party.gold()[0]) == ([], ["Lamp"], 60)


def test_the_second_buyer_pays_nothing_and_is_told_who_was_first(party, lamp):
    party.sam.do("buy_card", card=lamp, character=party.brannoc)

    with pytest.raises(Refusal, match="Brannoc got there first"):
        party.noor.do("buy_card", card=lamp, character=party.wren)

    assert party.gold()[:2] == [35, 60]


def test_an_endless_ware_sells_copies(party, lamp):
    party.referee.do("price_card", card=lamp, price=10, endless=True)

    for _ in range(2):
        party.sam.do("buy_card", card=lamp, character=party.brannoc)

    assert (party.hand(party.brannoc), wares(party.sam)) == (["Lamp", "Lamp"], ["Lamp"])
    assert party.gold()[0] == 40


def test_nobody_pays_a_price_that_they_were_not_shown_or_cannot_meet(party, lamp):
    party.referee.do("price_card", card=lamp, price=61)

    with pytest.raises(Refusal, match="now costs 61 gold"):
        party.sam.do("buy_card", card=lamp, character=party.brannoc, price=25)
    with pytest.raises(Refusal, match="costs 61 gold, and Brannoc has 60"):
        party.sam.do("buy_card", card=lamp, character=party.brannoc)


def test_nobody_sells_for_less_than_they_were_shown_or_for_nothing(party, lamp):
    gem, stone = party.card("Gem", to=party.wren, gold=100), party.card("Stone", to=party.wren)
    party.referee.do("set_shop", rate=10)

    with pytest.raises(Refusal, match="now offers 10 gold"):
        party.noor.do("sell_card", card=gem, price=50)
    with pytest.raises(Refusal, match="will pay nothing"):
        party.noor.do("sell_card", card=stone)


def test_a_closed_shop_trades_with_nobody_and_keeps_its_stock_and_prices(party, lamp):
    party.referee.do("price_card", card=lamp, price=30)
    gem = party.card("Gem", to=party.wren, gold=100)
    party.referee.do("set_shop", open=False)

    assert (wares(party.sam), wares(party.referee)) == (None, ["Lamp"])
    with pytest.raises(Refusal, match="closed"):
        party.sam.do("buy_card", card=lamp, character=party.brannoc)
    with pytest.raises(Refusal, match="closed"):
        party.noor.do("sell_card", card=gem)
    party.referee.do("set_shop", open=True)
    assert party.sam.do("buy_card", card=lamp, character=party.brannoc)["price"] == 30


def test_a_card_dealt_from_a_closed_shop_stays_with_its_holder_when_it_opens(party):
    lamp, rope = party.card("Lamp", to="shop"), party.card("Rope", to="shop")
    party.card("Pole", to="shop")

    party.referee.do("give_card", card=lamp, character=party.wren)
    party.referee.do("unstock_shop", card=rope)
    party.referee.do("set_shop", open=True)

    assert (party.hand(party.wren), wares(party.sam)) == (["Lamp"], ["Pole"])


def test_the_whole_deck_is_opened_as_a_shop_in_one_tap(party):
    for name in ("Lamp", "Rope"):
        party.referee.do("create_card", kind="item", name=name, gold=2)
    party.referee.do("set_shop", open=True)
    everything = add_cards_form(party.referee.viewer, "shop").taps[-1]
    cards = [value for name, value in everything.args if name == "cards"]

    party.referee.tap("put_cards", {"_list": "cards"}, place="shop", cards=cards)

    assert (everything.label, sorted(wares(party.sam))) == ("Add all 2", ["Lamp", "Rope"])


def test_the_general_store_is_stocked_once_and_never_runs_out(party):
    party.referee.do("stock_general_store")
    assert "Rope" not in party.sam.page("/pack")
    with pytest.raises(Refusal, match="already"):
        party.referee.do("stock_general_store")
    party.referee.do("set_shop", open=True)
    party.referee.do("add_gold", character=party.brannoc, amount=100)
    wares = shop_view(party.sam.viewer).wares
    rope = next(ware for ware in wares if ware.name.startswith("Rope"))

    for _ in range(2):
        party.sam.do("buy_card", card=rope.id, character=party.brannoc)

    assert party.hand(party.brannoc) == [rope.name] * 2
    assert 0 < party.gold()[0] < 100
    assert len(shop_view(party.sam.viewer).wares) == len(wares) > 20


def test_a_players_card_says_on_its_button_that_it_can_be_sold_or_stashed(party, lamp):
    party.card("Gem", to=party.wren, gold=100)

    def label(person):
        (gem,) = cards_held_by(person.viewer, party.wren)
        return gem.controls[0].label

    assert (label(party.noor), label(party.referee)) == ("Give or sell", "Give")
    party.referee.do("set_shop", open=False)
    assert label(party.noor) == "Give or stash"
