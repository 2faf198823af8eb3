"""Starting gold and gear, encumbrance and hirelings."""

import pytest

from campaigns.treasure.selectors.encumbrance import weigh
from campaigns.treasure.selectors.settings import starting_gear_offer
from rules.refusal import NotFound, Refusal, Stale
from tests.campaigns.treasure.party import Party
from tests.cast import make_cast


def load(party):
    viewer = party.sam.viewer
    return weigh(viewer.state, viewer.table, party.brannoc)


@pytest.fixture
def porter(cast):
    """Prowess 2, so 100 lb is carried freely."""
    party = Party(cast, traits={"prowess": 2})
    party.referee.do("set_encumbrance")
    return party


def test_a_new_character_takes_the_starting_gear_once(party):
    torch = party.card("Torch")
    party.referee.do("set_starting_gear", gold="2d6*10", gear="Rope", cards=[torch])
    oswin = party.sam.create("Oswin", gear="Spoon")
    assert (party.sam.sheet(oswin)["gold"], party.hand(oswin)) == (0, [])

    party.sam.do("take_starting_gear", character=oswin, faces=[3, 4])

    assert (party.sam.sheet(oswin)["gold"], party.hand(oswin)) == (70, ["Torch"])
    assert party.sam.facts(oswin).gear == "Spoon\nRope"
    assert party.referee.viewer.state.cards[torch].holder_id is None
    with pytest.raises(Refusal, match="No starting gear waits"):
        party.sam.do("take_starting_gear", character=oswin)


def test_the_present_party_is_offered_it_only_if_the_referee_says_so(party):
    assert starting_gear_offer(party.sam.viewer, party.brannoc) is None
    party.referee.do("set_starting_gear", gold=50)
    assert starting_gear_offer(party.sam.viewer, party.brannoc) is None

    party.referee.do("set_starting_gear", gold=50, everyone=True)
    assert "to start with: 50 gold" in party.sam.page(f"/characters/{party.brannoc}")
    assert starting_gear_offer(party.noor.viewer, party.brannoc) is None

    party.sam.do("take_starting_gear", character=party.brannoc, take=False)
    assert (starting_gear_offer(party.sam.viewer, party.brannoc), party.gold()[0]) == (None, 0)


@pytest.mark.parametrize("gold", ["plenty", "d6-3", -5, "d6!"])
def test_starting_gold_that_could_go_wrong_is_refused(party, gold):
    with pytest.raises(Refusal) as refused:
        party.referee.do("set_starting_gear", gold=gold)

    assert refused.value.field.startswith("gold")


def test_nothing_is_weighed_until_the_referee_asks(party):
    party.card("Anvil", to=party.brannoc, weight=500)

    assert load(party) is None
    assert "Load:" not in party.sam.page(f"/characters/{party.brannoc}")


@pytest.mark.parametrize(("weight", "slowed"), [(100, 0), (100.5, 5), (125, 5), (126, 10)])
def test_each_further_25_pounds_or_part_costs_5_feet(porter, weight, slowed):
    porter.card("Anvil", to=porter.brannoc, weight=weight)

    assert (load(porter).free, load(porter).slowed) == (100, slowed)
    assert porter.sam.sheet(porter.brannoc)["speed"] == 30 - slowed


def test_cards_gear_and_gold_all_weigh(porter):
    porter.card("Anvil", to=porter.brannoc, weight=80)
    gear = "Rope, 10 lb\n3 torches (1.5lbs)\n50 lbx of nonsense, 12 arrows"
    porter.sam.do("write_gear", character=porter.brannoc, text=gear)
    porter.sam.do("add_gold", character=porter.brannoc, amount=500)

    sheet = porter.sam.page(f"/characters/{porter.brannoc}")

    assert "Load: 101.5 lb of 100" in sheet
    assert "Slowed by 5 feet" in sheet
    assert "Load:" not in porter.noor.page(f"/characters/{porter.brannoc}")


def test_the_referee_sets_the_numbers(porter):
    porter.card("Anvil", to=porter.brannoc, weight=80)

    porter.referee.do("set_encumbrance", pounds=60, trait="none", step=10, feet=1)

    assert (load(porter).free, load(porter).slowed) == (60, 2)
    with pytest.raises(Refusal, match="No sheet here"):
        porter.referee.do("set_encumbrance", trait="charm")
    with pytest.raises(Stale):
        porter.referee.do("set_encumbrance", pounds=1, version="earlier")


def test_a_hireling_is_paid_and_carries_until_dismissed(porter):
    porter.card("Anvil", to=porter.brannoc, weight=180)
    who = {"character": porter.brannoc}
    with pytest.raises(Refusal, match="has only 0 gold"):
        porter.sam.do("hire_hireling", name="Pell", **who)
    porter.sam.do("add_gold", amount=4, **who)

    pell = porter.sam.do("hire_hireling", name="Pell", **who)["hireling"]
    porter.sam.do("pay_hireling", hireling=pell, days=3, **who)
    assert (load(porter).carried, load(porter).slowed, porter.gold()[0]) == (80, 0, 0)

    with pytest.raises(NotFound):
        porter.noor.do("dismiss_hireling", hireling=pell, character=porter.wren)
    porter.sam.do("dismiss_hireling", hireling=pell, **who)
    assert load(porter).slowed == 20


def test_a_game_without_prowess_has_one_limit_for_all(db):
    party = Party(make_cast("roll-and-read"))

    party.referee.do("set_encumbrance")

    assert load(party).free == 150
