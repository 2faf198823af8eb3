from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.cards.selectors.cards import cards_held_by, visible_cards
from campaigns.treasure.selectors.loot import announcement
from rules.games import all_games
from rules.refusal import Forbidden, NotFound, Refusal
from tests.caches import forget_everything
from tests.campaigns.treasure.party import Party, history, ledger
from tests.cast import make_cast

MARKER = "zxqvbnm"
PAGES = ("", "/treasure", "/treasure/ledger", "/treasure/holders", "/print", "/print/cards")


def all_that_reaches(person, character):
    paths = (*PAGES, f"/characters/{character}", f"/print/characters/{character}")
    return "".join(person.get(path).text for path in paths) + str(visible_cards(person.viewer))


@pytest.mark.parametrize("game", all_games())
def test_loot_is_announced_and_claimed_in_every_game(db, game):
    party = Party(make_cast(game))
    lamp = party.card("Lamp", to="loot")
    party.referee.do("deal_gold", amount=9)
    party.referee.do("set_encumbrance")

    assert "1 card, 9 gold" in party.sam.page(f"/characters/{party.brannoc}")
    assert "Lamp" in party.referee.page("/treasure")
    party.sam.do("claim_card", card=lamp, character=party.brannoc)
    party.noor.do("take_gold", character=party.wren)

    assert party.hand(party.brannoc) == ["Lamp"]
    assert announcement(party.sam.viewer) is None


def test_of_two_claims_at_once_one_wins_and_the_other_is_told_who(transactional_db):
    party = Party(make_cast())
    lamp, together = party.card("Lamp", to="loot"), Barrier(2)

    def claim(person, character):
        together.wait()
        try:
            person.do("claim_card", card=lamp, character=character)
        except Refusal as refusal:
            return refusal.sentence
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        told = list(pool.map(claim, (party.sam, party.noor), (party.brannoc, party.wren)))

    assert (told, party.hand(party.brannoc), party.hand(party.wren)) in (
        ([None, "Brannoc got there first."], ["Lamp"], []),
        (["Wren got there first.", None], [], ["Lamp"]),
    )


def test_a_claim_says_the_same_of_an_unseen_card_as_of_none(party):
    sentences = set()
    for card in (party.card("Undealt"), party.card("Hers", to=party.wren), "nosuchcard"):
        with pytest.raises(NotFound) as refused:
            party.sam.do("claim_card", card=card, character=party.brannoc)
        sentences.add(refused.value.sentence)

    assert len(sentences) == 1


def test_a_part_used_item_reaches_a_friend_as_the_same_card(party):
    wand = party.card("Wand", to=party.brannoc, design={"charges": 5}, spent=2)

    party.sam.do("put_card", card=wand, place="stash")
    party.noor.do("claim_card", card=wand, character=party.wren)

    (held,) = cards_held_by(party.noor.viewer, party.wren)
    assert (held.id, held.charges) == (wand, 3)
    assert history(party.noor, wand) == ["Brannoc", "The party stash", "Wren"]
    assert history(party.sam, wand) is None


def test_a_history_leaves_out_what_was_undone(party):
    lamp = party.card("Lamp", to="loot")
    claim = party.sam.do("claim_card", card=lamp, character=party.brannoc)
    party.sam.do("undo", entry=claim["entry"])
    party.noor.do("claim_card", card=lamp, character=party.wren)

    assert history(party.noor, lamp) == ["The loot pile", "Wren"]


def test_a_player_moves_and_shows_only_their_own_cards(party):
    hers, his = party.card("Hers", to=party.wren), party.card("His", to=party.brannoc)

    for command, args in (("put_card", {"place": "loot"}), ("show_card", {})):
        with pytest.raises(NotFound):
            party.sam.do(command, card=hers, **args)
    with pytest.raises(Forbidden):
        party.sam.do("put_card", card=his, place="shop")


def test_a_handout_is_read_by_all_while_it_is_shown(party):
    letter = party.card("Letter", kind="handout", text="Come at dusk.", secret=MARKER)

    party.referee.do("show_card", card=letter)
    shown = all_that_reaches(party.sam, party.brannoc)
    party.referee.do("show_card", card=letter, shown=False)

    assert "Come at dusk." in shown
    assert MARKER not in shown
    assert "Come at dusk." not in all_that_reaches(party.sam, party.brannoc)


def test_what_is_left_is_stashed_or_left_behind(party):
    party.card("Lamp", to="loot")
    party.referee.do("deal_gold", amount=3)

    party.referee.do("undo", entry=party.referee.do("leave_loot")["entry"])
    party.sam.do("stash_loot")

    assert (party.loot(), party.stash(), party.gold()) == ([], ["Lamp"], [0, 0, 0, 3])
    with pytest.raises(Refusal, match="empty"):
        party.sam.do("stash_loot")


def test_a_dead_friend_is_looted_and_a_living_one_is_not(party):
    party.card("Lamp", to=party.wren)
    party.referee.do("deal_gold", to=party.wren, amount=12)
    with pytest.raises(Refusal, match="nothing there"):
        party.sam.do("loot_dead", body=party.wren)

    party.noor.do("declare_dead", character=party.wren)
    assert "1 card, 12 gold" in party.sam.page("/treasure")
    party.sam.do("loot_dead", body=party.wren)

    assert (party.loot(), party.gold()) == (["Lamp"], [0, 0, 12, 0])


def test_a_foe_is_looted_after_its_fight_has_ended(party):
    foe = party.foe()
    key = party.card("Iron key", to=foe)
    party.referee.do("add_gold", character=foe, amount=15)
    party.referee.do("start_fight")
    party.referee.do("damage", character=foe, amount=99, kind="direct")
    party.referee.do("end_fight")

    assert announcement(party.referee.viewer).title == "Bodies to search"
    assert announcement(party.sam.viewer) is None
    with pytest.raises(Refusal, match="nothing there"):
        party.sam.do("loot_dead", body=foe)
    party.referee.do("undo", entry=party.referee.do("leave_dead")["entry"])
    party.referee.do("loot_dead")

    assert party.loot() == ["Iron key"]
    assert ledger(party.sam) == [[("Loot pile", 15, 15)]]
    assert history(party.sam, key) == ["The loot pile"]
    assert history(party.referee, key)[0].startswith("Goblin")


def test_no_secret_reaches_a_player_through_treasure(party):
    for place in ("loot", "stash", "shop", party.brannoc):
        party.card("Ring", to=place, secret=MARKER, gold=10)
    party.referee.do("set_shop", open=True)
    party.referee.do("set_shop", open=False)
    party.referee.do("set_shop", name=MARKER)
    party.referee.do("price_card", card=party.card(MARKER, to="shop"), price=5)
    party.card(MARKER, to=party.foe())
    party.card(MARKER)
    party.card("Hers", to=party.wren, text=MARKER)

    assert MARKER in party.referee.page("/treasure")
    assert MARKER not in all_that_reaches(party.sam, party.brannoc)


def test_queries_do_not_grow_with_the_treasure(party):
    def grow():
        party.referee.do("deal_gold", amount=2)
        party.sam.do("split_gold")
        for place in ("loot", "stash", "shop", party.brannoc):
            party.card("Ring", to=place, gold=10)

    def queries():
        forget_everything()
        with CaptureQueriesContext(connection) as captured:
            for path in PAGES:
                party.referee.page(path)
        return len(captured)

    party.referee.do("set_shop", open=True)
    grow()
    queries()
    few = queries()
    for _ in range(3):
        grow()

    assert queries() == few
