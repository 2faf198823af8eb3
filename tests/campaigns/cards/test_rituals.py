import pytest

from campaigns.cards.selectors.cards import cards_held_by, top_of_deck
from campaigns.journal.selectors.sessions import recap
from rules.refusal import Forbidden, NotFound, Refusal
from tests.campaigns.cards.dealing import Table, labels, seen
from tests.cast import make_cast

WARD = {
    "name": "Ward",
    "use": "action",
    "effects": [{"kind": "condition", "name": "Warded", "lasts": "rest"}],
}
RITE = {"kind": "ritual", "name": "Still Water"}
STAGES = [{"text": "A hint", "trait": "Brains"}, {"text": "The key"}]


def need(kind, name="", amount=1):
    return {"kind": kind, "name": name, "amount": amount}


def perform(table, card, by=None, **more):
    return (by or table.sam).do("perform_ritual", card=card, character=table.hero, **more)


def test_the_card_shows_what_is_met_and_what_is_missing(table):
    templar = table.sam.create("Harrow", faces=[3] * 5, race="dwarf", character_class="templar")
    needs = {
        "met": [
            need("trait", "Brains", 3),
            need("race", "Elf or Dwarf"),
            need("class", "templar"),
            need("ability", "Stone sense"),
            need("morality", "Holy"),
            need("creature", "Wren"),
        ],
        "missing": [
            need("trait", "Body", 4),
            need("trait", "Luck"),
            need("race", "Elf"),
            need("class", "Wizard"),
            need("ability", "Flight"),
            need("material", "Salt"),
            need("gold", amount=5),
        ],
        "ask": [need("morality", "Honest"), need("creature", "A crow")],
    }
    card = table.write(needs=[one for some in needs.values() for one in some], **RITE)
    table.referee.do("give_card", card=card, character=templar)

    states = [one.state for one in seen(table.sam, card).needs]

    assert states == [state for state, some in needs.items() for _ in some]


def test_performing_uses_up_materials_rolls_takes_effect_and_is_undone_whole(table):
    needs = [need("material", "Candle", 3), need("material", "Salt"), need("gold", amount=4)]
    card = table.deal(WARD, needs=needs, checks=["Brains", "Body"], **RITE)
    with pytest.raises(Refusal, match="missing: Candle ×3, Salt and 4 gold"):
        perform(table, card)
    salt = table.deal(name="Salt")
    table.sam.do("write_gear", character=table.hero, text="Rope, 5 candles\nSpoon")
    table.sam.do("add_gold", character=table.hero, amount=10)

    answer = perform(table, card, target=table.friend, faces=[1, 3], cards=[salt])

    facts = table.sam.facts(table.hero)
    assert answer["passed"]
    assert (facts.gear, facts.sheet["gold"]) == ("Rope\n2 candles\nSpoon", 6)
    assert seen(table.sam, salt) is None
    assert table.noor.sheet(table.friend)["conditions"] == ["Warded"]
    assert table.noor.log()[-1].startswith("Brannoc performs Still Water on Wren. Used up: Candle")
    table.referee.do("undo", entry=answer["entry"])
    assert seen(table.sam, salt)
    assert table.sam.facts(table.hero).gear == "Rope, 5 candles\nSpoon"
    assert table.noor.sheet(table.friend)["conditions"] == []


def test_a_failed_check_still_costs_and_brings_the_backlash(table):
    backlash = [{"kind": "condition", "name": "Dazed", "lasts": "rest"}]
    costs = [need("gold", amount=4)]
    card = table.deal(WARD, needs=costs, checks=["Brains", "Body"], backlash=backlash, **RITE)
    table.sam.do("add_gold", character=table.hero, amount=4)

    assert perform(table, card, faces=[6])["passed"] is False

    sheet = table.sam.sheet(table.hero)
    assert (sheet["gold"], sheet["conditions"]) == (0, ["Dazed"])


def test_a_player_vouches_for_what_no_sheet_tells_and_only_a_referee_waives(table):
    card = table.deal(needs=[need("creature", "A crow")], **RITE)
    with pytest.raises(Refusal, match="vouch"):
        perform(table, card)
    perform(table, card, vouched=True)
    assert "Taken on trust: Creature: A crow." in table.noor.log()[-1]

    card = table.deal(needs=[need("race", "Elf")], **RITE)
    with pytest.raises(Forbidden):
        perform(table, card, waive=True)
    perform(table, card, table.referee, waive=True)
    assert "Waived: Race: Elf." in table.noor.log()[-1]


def test_stages_open_by_a_check_or_by_the_referee(table):
    card = table.write(WARD, stages=STAGES, **RITE)
    table.referee.do("open_stage", card=card, character=table.hero)
    view = seen(table.sam, card)
    assert (view.name, view.clues, view.properties) == ("An unknown ritual", ("A hint",), ())
    assert seen(table.noor, card) is None
    with pytest.raises(NotFound):
        perform(table, card)

    follow = {"card": card, "character": table.hero}
    table.sam.do("follow_clue", faces=[6], **follow)
    with pytest.raises(Refusal, match="try again"):
        table.sam.do("follow_clue", faces=[1], **follow)
    table.referee.do("pass_time", amount=1, unit="day")
    table.sam.do("follow_clue", faces=[1], **follow)
    assert (seen(table.sam, card).clues, labels(table.sam, card)) == (("A hint", "The key"), [])

    table.referee.do("open_stage", card=card)
    assert [view.name for view in cards_held_by(table.sam.viewer, table.hero)] == ["Still Water"]
    assert perform(table, card)["passed"]
    assert seen(table.noor, card).clues == ("A hint",)


def test_a_clue_always_says_what_comes_next(table):
    card = table.write(WARD, stages=STAGES, **RITE)
    follow = {"card": card, "character": table.hero}

    def offered():
        return labels(table.sam, card), seen(table.sam, card).way_on

    table.referee.do("open_stage", **follow)
    assert offered() == (["Follow the clue"], "")
    table.sam.do("follow_clue", faces=[6], **follow)
    table.referee.do("pass_time", amount=21, unit="hour")
    assert offered() == ([], "Brannoc can try this clue again in 3 hours of game time.")
    table.referee.do("pass_time", amount=3, unit="hour")
    assert offered() == (["Follow the clue"], "")
    table.sam.do("follow_clue", faces=[1], **follow)
    assert offered() == ([], "No roll leads on. Tell the referee how Brannoc follows this up.")
    assert table.referee.log()[-1].endswith(
        "at clue 2 of 2 to Still Water. No check leads on: the next step is yours to give."
    )
    assert "Still Water" not in table.sam.log()[-1]
    table.referee.do("open_stage", **follow)
    assert offered() == (["Perform", "Teach"], "")


def test_the_referees_screen_offers_each_character_their_next_clue(table):
    table.write(name="Rope")
    card = table.write(WARD, stages=STAGES, **RITE)
    for _ in STAGES:
        table.referee.do("open_stage", card=card, character=table.hero)

    ritual, rope = top_of_deck(table.referee.viewer).cards

    _give, clue = ritual.controls
    assert len(rope.controls) == len(ritual.controls) - 1
    assert clue.hint == "Clue 1: “A hint” Clue 2: “The key”"
    assert [(tap.label, tap.hint) for tap in clue.taps] == [
        ("Brannoc", "the ritual itself"),
        ("Wren", "clue 1 of 2"),
        ("The whole party", ""),
    ]


def test_a_ritual_taught_freely_is_known_without_its_card(table):
    card = table.deal(WARD, **RITE)
    with pytest.raises(NotFound):
        table.noor.do("teach_ritual", card=card, teacher=table.hero, character=table.friend)

    table.sam.do("teach_ritual", card=card, teacher=table.hero, character=table.friend)
    table.referee.do("take_card", card=card)

    assert table.noor.do("perform_ritual", card=card, character=table.friend)["passed"]
    with pytest.raises(NotFound):
        perform(table, card)


def test_a_fee_is_paid_only_by_a_pupil_who_agrees_and_can(table):
    card = table.deal(WARD, **RITE)
    table.sam.do("teach_ritual", card=card, teacher=table.hero, character=table.friend, fee=30)
    lesson = {"card": card, "character": table.friend}
    assert labels(table.noor, card) == ["Learn it for 30 gold", "Decline"]
    assert seen(table.noor, card).properties == ()
    with pytest.raises(Forbidden):
        table.sam.do("learn_ritual", **lesson)
    with pytest.raises(Refusal, match="only 0 gold"):
        table.noor.do("learn_ritual", **lesson)
    table.noor.do("add_gold", character=table.friend, amount=50)
    with pytest.raises(Refusal, match="now 30"):
        table.noor.do("learn_ritual", fee=20, **lesson)

    table.noor.do("learn_ritual", fee=30, **lesson)

    assert (table.sam.sheet(table.hero)["gold"], table.noor.sheet(table.friend)["gold"]) == (30, 20)
    assert labels(table.noor, card) == ["Perform", "Teach"]


def test_the_referees_offer_can_be_declined(table):
    card = table.write(**RITE)
    table.referee.do("teach_ritual", card=card, character=table.hero, fee=5)

    table.sam.do("decline_ritual", card=card, character=table.hero)

    assert seen(table.sam, card) is None


def test_in_a_game_without_card_rules_a_ritual_is_words_and_materials(db):
    table = Table(make_cast("roll-and-read"))
    needs = [need("trait", "Brains", 3), need("material", "Salt")]
    card = table.deal(needs=needs, checks=["Wits"], **RITE)
    table.sam.do("write_gear", character=table.hero, text="Salt\nSpoon")

    assert perform(table, card, vouched=True)["passed"] is None

    assert table.sam.facts(table.hero).gear == "Spoon"
    assert table.sam.log()[-1].endswith("It calls for a roll on Wits.")


@pytest.mark.parametrize(("face", "end"), [(1, "and it takes hold"), (6, "but it comes apart")])
def test_the_recap_tells_of_a_ritual_without_its_materials(table, face, end):
    card = table.deal(needs=[need("material", "Candle")], checks=["Body"], **RITE)
    table.sam.do("write_gear", character=table.hero, text="Candle")
    table.referee.do("start_session")
    perform(table, card, faces=[face])
    table.referee.do("end_session")

    assert recap(table.referee.viewer, "1").markdown == f"Brannoc performs Still Water, {end}."
