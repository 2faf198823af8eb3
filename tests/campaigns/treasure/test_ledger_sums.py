from campaigns.cards.selectors.places import undealt
from campaigns.models import Entry
from campaigns.treasure.selectors.gold_ledger import gold_ledger


def sum_of(ledger):
    return sum(posting.amount for line in ledger.lines for posting in line.postings)


def test_the_lines_sum_to_the_total_when_a_character_leaves_and_returns(cast):
    wren, oak = cast.player.create("Wren"), cast.other.create("Oak")
    cast.player.do("add_gold", character=wren, amount=30)
    cast.other.do("add_gold", character=oak, amount=12)

    cast.player.do("remove_character", character=wren)
    ledger = gold_ledger(cast.other.viewer)
    assert sum_of(ledger) == ledger.total == 12

    cast.player.do("restore_character", removed=wren)
    ledger = gold_ledger(cast.other.viewer)
    assert sum_of(ledger) == ledger.total == 42


def test_a_line_that_is_kept_from_the_reader_is_marked(cast):
    wren = cast.player.create("Wren")
    entry = cast.player.do("add_gold", character=wren, amount=7)["entry"]
    Entry.objects.filter(id=entry).update(audience="private")
    cast.player.do("add_gold", character=wren, amount=1)

    ledger = gold_ledger(cast.other.viewer)

    assert ledger.lines[1].text == "Not in your log."
    assert sum_of(ledger) == ledger.total == 8


def test_a_closed_shops_stock_is_not_among_the_cards_to_deal(cast):
    rope, _ = (cast.referee.do("create_card", kind="item", name=n)["card"] for n in ("Rope", "Gem"))
    cast.referee.do("set_shop", open=True)
    cast.referee.do("put_card", card=rope, place="shop")
    cast.referee.do("set_shop", open=False)

    assert [card.name for card in undealt(cast.referee.viewer.state)] == ["Gem"]
