"""The truth decides, and everything that a player is shown follows what they believe."""

import pytest

from campaigns.engine.execution import odds_of
from campaigns.journal.selectors import sessions
from campaigns.models import Entry
from tests.campaigns.cards.dealing import BLADE, boost, curse, seen

# Three 4s, Prowess 3 and 4 hit dice.
FOURS, TOTAL = [4, 4, 4], 19


def hidden_dice(answer):
    throws = Entry.objects.get(id=answer["entry"]).throws
    return [face for throw in throws if throw.get("hidden") for face in throw["faces"]]


def test_a_good_roll_misses_and_only_the_referee_is_told_why(table):
    table.attuned(boost("Eager", "attack_total", 2, "false"), curse("attack_total", -3))

    answer = table.attack(FOURS, defense=TOTAL)

    assert (answer["total"], answer["hit"]) == (TOTAL + 2, False)
    assert table.sam.log()[-1].endswith("+ 2 Sword makes 21 against 19. And yet it misses.")
    assert table.referee.log()[-1].endswith("In truth, a card makes it 16 against 19.")


def test_odds_and_sheet_are_the_same_with_and_without_a_curse(table):
    def shown():
        order = {"command": "attack", "character": table.hero, "defense": 18}
        return odds_of(table.sam.viewer, order), table.sam.sheet(table.hero)

    before = shown()
    kinds = ("attack_dice", "attack_total", "defenses", "speed", "hit_dice", "damage_taken")
    table.attuned(*(curse(to, -2) for to in kinds), curse("trait", -1, trait="Body"))

    assert shown() == before


def test_a_curse_works_before_attuning_but_a_hidden_gift_does_not(table):
    card = table.deal(curse("attack_total", -1), boost("Gift", "attack_total", 5, "hidden"))
    assert not table.attack(FOURS, defense=TOTAL)["hit"]

    table.sam.do("attune_card", card=card)

    assert table.attack(FOURS, defense=TOTAL + 4)["hit"]


def test_real_dice_are_asked_for_as_believed_and_the_rest_are_rolled_unseen(table):
    card = table.attuned(boost("Lie", "attack_dice", 1, "false"))
    answer = table.attack([*FOURS, 5], defense=TOTAL + 1)
    assert (answer["total"], answer["hit"], hidden_dice(answer)) == (TOTAL + 5, False, [])

    table.referee.do("discard_card", card=card)
    table.attuned(boost("Gift", "attack_dice", 2, "hidden"))
    answer = table.attack(FOURS, defense=TOTAL + 2)
    assert (answer["total"], answer["hit"], len(hidden_dice(answer))) == (TOTAL, True, 2)


def test_three_sixes_on_the_table_stand(table):
    table.attuned(curse("attack_dice", -2), curse("attack_total", -20))

    assert table.attack([6, 6, 6], defense=20)["hit"]


def test_a_revealed_curse_joins_the_sum(table):
    card = table.attuned(curse("attack_total", -3))
    table.reveal(card, "Bane", character=table.hero)

    assert table.attack(FOURS, defense=10)["total"] == TOTAL - 3
    assert "In truth" not in table.referee.log()[-1]
    assert "Bane" not in table.noor.log()[-1] + table.noor.page(f"/characters/{table.hero}")


def test_a_hidden_weakness_lets_a_foe_hit(table):
    table.attuned(curse("dodge", -5))
    foe = table.foe(6)
    order = {"character": foe, "target": table.hero, "roll_rest": True}

    answer = table.referee.do("attack", faces=[3, 3, 3], **order)

    assert (answer["total"], answer["hit"]) == (13, True)
    assert "13 against Dodge 17" in table.sam.log()[-1]


@pytest.mark.parametrize(
    ("lie", "faces", "passed", "unseen"),
    [
        (curse("trait", -1, trait="Brains"), [3], False, 0),
        (boost("Lie", "check_dice", 1, "false"), [5, 1], False, 0),
        (boost("Gift", "trait", 3, "hidden", trait="Brains"), [6], True, 0),
    ],
)
def test_a_check_is_decided_by_the_truth(table, lie, faces, passed, unseen):
    table.attuned(lie)

    answer = table.sam.do("check", character=table.hero, trait="brains", faces=faces)

    assert (answer["passed"], answer["margin"]) == (passed, 3 - min(faces))
    assert len(hidden_dice(answer)) == unseen
    assert "Brains 3" in table.sam.log()[-1]


def test_a_check_believed_certain_is_rolled_unseen(table):
    table.attuned(boost("Lie", "trait", 3, "false", trait="Brains"))

    answer = table.sam.do("check", character=table.hero, trait="brains", faces=[])

    (face,) = hidden_dice(answer)
    assert answer["passed"] == (face <= 3)


def test_a_contest_shows_the_believed_score_and_goes_by_the_true_one(table):
    table.attuned(curse("trait", -2, trait="Body"))
    table.referee.do("call_contest", characters=[table.hero, table.friend], trait="body")
    table.sam.do("answer_contest", character=table.hero, faces=[3, 3, 3])
    assert "Brannoc (3 successes)" in table.noor.page(f"/characters/{table.friend}")

    answer = table.noor.do("answer_contest", character=table.friend, faces=[1, 6, 6])

    assert answer["winner"] == table.friend


def test_damage_is_told_as_rolled_and_lands_as_it_is(table):
    table.attuned(BLADE, curse("damage", -2))
    foe = table.foe(6)

    table.attack([5, 5, 5, 5], ability="Sword", target=foe)

    assert table.referee.sheet(foe)["hit_faces"] == [3]
    assert "takes 5 damage: the 6 drops to 3" in table.sam.log()[-1]


def test_a_false_weapon_is_an_ordinary_one(table):
    great = {"shows": "false", "damage_dice": 3, "effects": [{"kind": "kill"}]}
    table.attuned(BLADE | great)
    foe = table.foe(6)

    table.attack([5, 5, 5, 2, 6, 6], ability="Sword", target=foe)

    assert table.referee.sheet(foe)["hit_faces"] == [4]


def test_false_armor_spends_its_die_and_stops_nothing(table):
    table.attuned({"name": "Paper", "shows": "false", "armor_dice": 2, "armor_pips": 3})
    table.referee.do("start_fight", characters=[table.hero], faces=[6, 1, 1, 1])

    table.sam.do("damage", character=table.hero, amount=4, kind="attack")

    sheet = table.sam.sheet(table.hero)
    assert (sheet["armor_faces"], sheet["hit_faces"]) == ([3], [2, 1, 1, 1])


@pytest.mark.parametrize("revealed", [False, True])
def test_a_false_potion_asks_for_its_dice_and_does_its_hidden_harm(table, revealed):
    heal = {"name": "Heal", "shows": "false", "effects": [{"kind": "heal", "dice": 2}]}
    harm = {"name": "Harm", "shows": "hidden", "part": "curse"}
    harm["effects"] = [{"kind": "condition", "name": "Queasy", "lasts": "rest"}]
    used = {"use": "action", "charged": True}
    card = table.attuned(heal | used, harm | used, name="Flask", charges=2)
    table.sam.do("lose_hit_die", character=table.hero)
    if revealed:
        table.reveal(card, "Harm")

    table.sam.do("use_ability", character=table.hero, ability="Flask", faces=[3, 4])

    sheet = table.sam.sheet(table.hero)
    assert (sheet["hit_dice"], sheet["conditions"]) == (3, ["Queasy"])
    assert seen(table.sam, card).charges == 1


def test_a_cursed_swords_name_and_penalty_stay_out_of_the_recap(table):
    table.referee.do("start_session")
    sword = table.attuned(BLADE, curse("attack_total", -3), true_name="Flinch", grip="wielded")
    table.sam.do("wield_card", card=sword)
    miss = table.attack(FOURS, ability="Sword", defense=TOTAL)
    table.referee.do("star", entry=miss["entry"])
    table.referee.do("end_session")

    draft = sessions.recap(table.referee.viewer, "1").markdown

    assert draft == "Brannoc comes away with the Sword. Brannoc attacks with Sword: miss!"


@pytest.mark.parametrize("shows", ["open", "hidden"])
def test_a_penalty_greater_than_the_pool_leaves_one_die(table, shows):
    table.attuned(
        boost("Leaden", "attack_dice", -5, shows, "curse" if shows == "hidden" else "card")
    )

    answer = table.attack([4] if shows == "open" else FOURS, defense=TOTAL)

    assert not answer["hit"]
    assert "11 against 19" in table.referee.log()[-1]


def test_a_lie_that_overturns_a_roll_leaves_a_clue_and_one_that_does_not_leaves_none(table):
    table.attuned(curse("trait", -2, trait="Body"), boost("Gift", "attack_total", 2, "hidden"))

    def check(face):
        table.sam.do("check", character=table.hero, trait="body", faces=[face])
        return table.noor.log()[-1]

    assert check(2).endswith("by a margin of 1. And yet it fails.")
    assert check(1).endswith("by a margin of 2.")
    table.attack(FOURS, defense=TOTAL + 1)
    assert table.noor.log()[-1].endswith("makes 19 against 20. And yet it hits.")


def test_a_contest_and_a_wound_that_a_curse_has_turned_leave_a_clue(table):
    table.attuned(curse("trait", -2, trait="Body"), curse("damage_taken", 1))
    table.referee.do("call_contest", characters=[table.hero, table.friend], trait="body")

    table.referee.do("settle_contest", faces=[2, 2, 2, 1, 6, 6])
    assert table.noor.log()[-1].endswith("And yet it turns out otherwise. Wren wins the contest.")

    table.sam.do("damage", character=table.hero, amount=2, faces=[6, 1, 1, 1])
    assert table.noor.log()[-1].endswith("the 6 drops to 3. That is more harm than it should be.")
