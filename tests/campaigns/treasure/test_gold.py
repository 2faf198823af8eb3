import pytest

from campaigns.engine.purses import MAX_GOLD
from campaigns.treasure.selectors.gold_ledger import PAGE_SIZE, gold_ledger
from rules.refusal import Forbidden, NotFound, Refusal
from tests.campaigns.treasure.party import ledger


def test_gold_goes_through_the_stash_to_a_friend(party):
    party.referee.do("deal_gold", to=party.brannoc, amount=30)

    party.sam.do("pass_gold", character=party.brannoc, to=party.wren, amount=5)
    party.sam.do("pass_gold", character=party.brannoc, to="stash", amount=20)
    party.noor.do("take_gold", character=party.wren, pile="stash", amount=8)

    assert party.gold() == [5, 13, 0, 12]


def test_the_odd_coin_of_the_loot_goes_to_the_stash(party):
    party.referee.do("deal_gold", amount=101)

    answer = party.sam.do("split_gold")

    assert (answer["share"], answer["remainder"]) == (50, 1)
    assert party.gold() == [50, 50, 0, 1]
    assert party.noor.log()[-1] == (
        "101 gold from the loot pile is split: Brannoc and Wren each get 50. "
        "The odd 1 goes to the party stash."
    )
    party.sam.do("undo", entry=answer["entry"])
    assert party.gold() == [0, 0, 101, 0]
    party.sam.do("split_gold", amount=11)
    assert party.gold() == [5, 5, 91, 0]


def test_a_character_splits_part_of_their_own_purse(party):
    party.sam.do("add_gold", character=party.brannoc, amount=20)

    party.sam.do("split_gold", source=party.brannoc, amount=11)

    assert party.gold() == [15, 5, 0, 0]
    with pytest.raises(Forbidden):
        party.noor.do("split_gold", source=party.brannoc)


def test_the_dead_get_no_share_and_nobody_gets_two(party):
    third = party.sam.create("Oswin")
    party.sam.do("declare_dead", character=third)
    party.referee.do("deal_gold", amount=20)

    assert party.sam.do("split_gold", amount=10)["share"] == 5
    assert party.sam.do("split_gold", among=[party.wren, party.wren])["share"] == 10
    with pytest.raises(Refusal, match="Oswin is dead"):
        party.noor.do("pass_gold", character=party.wren, to=third, amount=1)


@pytest.mark.parametrize(
    ("command", "args", "sentence"),
    [
        ("pass_gold", {"to": "stash", "amount": 11}, "Brannoc has only 10 gold."),
        ("pass_gold", {"to": "stash", "amount": -1}, "Amount must be at least 1."),
        ("pass_gold", {"to": "shop", "amount": 1}, "There is no such character at this table."),
        ("take_gold", {"amount": 2}, "The loot pile has only 1 gold."),
        ("take_gold", {"pile": "stash"}, "The party stash has no gold."),
        ("split_gold", {}, "1 gold does not go round 2."),
        ("split_gold", {"among": []}, "There is nobody to split it among."),
    ],
)
def test_a_refusal_moves_nothing(party, command, args, sentence):
    party.referee.do("deal_gold", to=party.brannoc, amount=10)
    party.referee.do("deal_gold", amount=1)
    who = {} if command == "split_gold" else {"character": party.brannoc}

    with pytest.raises(Refusal) as refused:
        party.sam.do(command, **who, **args)

    assert refused.value.sentence == sentence
    assert party.gold() == [10, 0, 1, 0]


def test_gold_that_a_full_purse_cannot_take_stays_where_it_was(party):
    party.referee.do("deal_gold", to=party.wren, amount=MAX_GOLD)
    party.referee.do("deal_gold", amount=10)

    with pytest.raises(Refusal, match="Wren can hold at most"):
        party.sam.do("split_gold")

    assert party.gold() == [0, MAX_GOLD, 10, 0]


def test_whoever_is_too_late_for_the_gold_is_told_where_it_went(party):
    party.referee.do("deal_gold", amount=40)
    party.noor.do("take_gold", character=party.wren)

    with pytest.raises(Refusal, match="Wren takes 40 gold from the loot pile"):
        party.sam.do("take_gold", character=party.brannoc)


def test_the_ledger_follows_every_coin_and_leaves_out_what_was_undone(party):
    oswin = party.sam.create("Oswin", gold=7)
    party.referee.do("deal_gold", amount=10)
    party.sam.do("take_gold", character=oswin, amount=4)
    slip = party.sam.do("spend_gold", character=oswin, amount=9)["entry"]
    undoing = party.sam.do("undo", entry=slip)["entry"]

    assert ledger(party.noor) == [
        [("Oswin", 7, 7)],
        [("Loot pile", 10, 10)],
        [("Loot pile", -4, 6), ("Oswin", 4, 11)],
    ]
    party.sam.do("undo", entry=undoing)
    assert ledger(party.noor, oswin) == [[("Oswin", 7, 7)], [("Oswin", 4, 11)], [("Oswin", -9, 2)]]
    assert "−9" in party.noor.page(f"/treasure/ledger?purse={oswin}")


def test_no_ledger_tells_of_a_foes_purse(party):
    foe = party.foe()
    party.referee.do("deal_gold", to=foe, amount=4321)

    assert ledger(party.sam) == []
    assert "4,321" not in " ".join(party.sam.log())
    with pytest.raises(NotFound):
        ledger(party.sam, foe)


def test_a_long_ledger_is_paged_with_each_line_once(party):
    for _ in range(PAGE_SIZE + 3):
        party.referee.do("deal_gold", amount=1)

    first = gold_ledger(party.sam.viewer)
    rest = gold_ledger(party.sam.viewer, "", first.more)

    balances = [line.postings[0].balance for line in (*first.lines, *rest.lines)]
    assert balances == list(range(PAGE_SIZE + 3, 0, -1))
    assert rest.more is None
    assert party.sam.get("/treasure/ledger?past=%00&purse=").status_code == 404


def test_a_tables_result_does_not_run_on_in_the_ledger(party):
    party.referee.do("save_table", name="Pockets", lines="[gold: 12]")
    party.referee.do("roll_table", table="Pockets", to="loot")

    (line,) = gold_ledger(party.sam.viewer).lines

    assert line.text == "Pockets: 12 gold. The loot pile gains 12 gold."
