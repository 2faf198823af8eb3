import pytest

from campaigns.cards.selectors.cards import PAGE_SIZE, deck
from campaigns.cards.selectors.places import MAX_CHOICES
from sheets.models import Card
from tests.rows import rows_read


def import_things(table, count):
    text = "Name,Gold\n" + "".join(f"Thing {number},1\n" for number in range(count))
    table.referee.do("import_file", kind="items", text=text)


@pytest.fixture
def cards_read():
    with rows_read(Card) as read:
        yield read


def test_pages_of_play_do_not_read_the_whole_deck(table, cards_read):
    sword = table.deal()
    table.referee.do("set_encumbrance", on=True)
    import_things(table, 300)
    shared = ("", f"/characters/{table.hero}", "/cards", f"/cards/{sword}", "/treasure")

    for person in (table.referee, table.sam):
        for path in (*shared, "/cards/find?q=thing"):
            cards_read.clear()
            person.page(path)
            assert 0 < len(cards_read) < 2 * PAGE_SIZE, path


def test_the_cards_in_play_are_the_same_however_they_are_read(table):
    table.write(name="Untouched")
    table.deal(name="Held")
    table.referee.do("show_card", card=table.write(name="Shown"))
    table.referee.do("put_card", card=table.write(name="Dropped"), place="loot")
    table.reveal(table.write(name="Told", true_name="Woe"), "true_name")
    table.referee.do("take_card", card=table.attuned(name="Learned"))
    ritual = table.write(kind="ritual", name="Hinted", stages=[{"text": "A"}, {"text": "B"}])
    table.referee.do("open_stage", card=ritual)
    state = table.referee.viewer.state

    alone = [card.name for card in state.cards.in_play()]

    assert alone == ["Held", "Shown", "Dropped", "Told", "Learned", "Hinted"]
    assert len(state.cards) == 7
    assert [card.name for card in state.cards.in_play()] == alone


@pytest.mark.parametrize("path", ["/treasure", "/print"])
def test_lists_to_tick_hold_only_the_newest_cards_and_say_so(table, path):
    table.write(name="Old boot")
    assert "Old boot" in table.referee.page(path)
    assert "These are the newest" not in table.referee.page(path)
    import_things(table, MAX_CHOICES)

    page = table.referee.page(path)

    assert "Old boot</label>" not in page
    assert "These are the newest 200" in page
    assert "These are the newest" not in table.sam.page(path)


def test_the_deck_turns_both_ways_and_stops_at_its_last_page(table):
    import_things(table, PAGE_SIZE + 2)

    first, last = deck(table.referee.viewer), deck(table.referee.viewer, "thing", page=9)

    assert (first.span, first.newer_url) == ("1 to 48 of 50", "")
    assert (last.span, last.older_url, len(last.undealt)) == ("49 to 50 of 50", "", 2)
    assert last.newer_url.endswith("q=thing&page=0")


@pytest.mark.parametrize("query", ["elo", "Él", "ELODIE"])
def test_finding_a_card_ignores_accents(table, query):
    table.write(name="Élodie’s comb")
    table.write(name="Rope")

    assert [card.name for card in deck(table.referee.viewer, query).undealt] == ["Élodie’s comb"]


def test_search_finds_cards_of_the_whole_deck_and_offers_to_give_them(table):
    comb = table.write(name="<i>Élodie’s</i> comb")
    table.referee.do("create_card", kind="item", name="Mirror", secret="Elodie is in it.")
    import_things(table, 30)

    found, withheld = (p.page("/search?q=ELODIE&quick=1") for p in (table.referee, table.sam))

    assert found.index("&lt;/i&gt; comb") < found.index("Mirror")
    assert f"command=give_card&amp;card={comb}&amp;character={table.hero}" in found
    assert "Nothing was found" in withheld


def test_commands_on_a_few_cards_do_not_read_the_whole_deck(table, cards_read):
    sword = table.write(name="Sword")
    table.referee.do("save_table", name="Hoard", lines="[card: any item] [card: thing 7]")
    import_things(table, 300)
    cards_read.clear()

    table.referee.do("edit_card", card=sword, text="Keen.")
    table.referee.do("give_card", card=sword, character=table.hero)
    table.referee.do("roll_table", table="Hoard", to="loot")

    assert 0 < len(cards_read) < 20
