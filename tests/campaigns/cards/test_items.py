import pytest

from rules.games import all_games
from rules.refusal import Forbidden, NotFound, Refusal
from sheets.models import Card
from tests.campaigns.cards.dealing import BLADE, Table, boost, curse, labels, names, seen
from tests.cast import make_cast

FOUR = [{"name": shows, "shows": shows} for shows in ("open", "held", "hidden", "false")]


@pytest.mark.parametrize("game", all_games())
def test_in_every_game_holding_shows_the_held_and_the_false_but_not_the_hidden(db, game):
    table = Table(make_cast(game))
    card = table.deal(*FOUR)
    assert names(table.sam, card) == ["open"]

    table.sam.do("attune_card", card=card)

    _, held, false = seen(table.sam, card).properties
    assert (held.name, false.name) == ("held", "false")
    assert (false.false, false.tags) == (held.false, held.tags) == (False, ())
    assert names(table.referee, card) == ["open", "held", "hidden", "false"]


def test_a_secret_is_revealed_to_one_player_or_to_all(table):
    card = table.attuned(*FOUR, true_name="Flinch")

    table.reveal(card, "hidden", character=table.hero)
    assert "hidden" in names(table.sam, card)
    assert seen(table.noor, card) is None
    assert "hidden" not in " ".join(table.noor.log())

    told = table.reveal(card, "true_name")
    assert seen(table.noor, card).true_name == "Flinch"
    assert (names(table.noor, card), labels(table.noor, card)) == (["open"], [])

    table.referee.do("undo", entry=told["entry"])
    assert seen(table.sam, card).true_name == ""


def test_a_false_property_revealed_is_struck_out_and_stops_counting(table):
    card = table.attuned(boost("Nimble", "dodge", 2, "false"))
    assert table.sam.sheet(table.hero)["dodge"] == 19

    table.reveal(card, "Nimble", character=table.hero)

    assert seen(table.sam, card).properties[0].false
    assert table.sam.sheet(table.hero)["dodge"] == 17
    with pytest.raises(Refusal, match="already"):
        table.reveal(card, "Nimble", character=table.hero)


def test_an_item_that_left_your_hands_must_be_held_again(table):
    card = table.attuned(boost("Nimble", "dodge", 2, "held"))

    table.sam.do("lose_hold", card=card)
    assert (table.sam.sheet(table.hero)["dodge"], names(table.sam, card)) == (17, ["Nimble"])
    table.sam.do("attune_card", card=card)
    assert table.sam.sheet(table.hero)["dodge"] == 19

    table.sam.do("give_card", card=card, character=table.friend)
    assert (table.noor.sheet(table.friend)["dodge"], names(table.noor, card)) == (17, [])
    table.noor.do("give_card", card=card, character=table.hero)
    assert table.sam.sheet(table.hero)["dodge"] == 17


def test_undoing_a_gift_does_not_bring_back_the_friends_attunement(table):
    card = table.deal(boost("Nimble", "dodge", 2, "held"))
    gift = table.sam.do("give_card", card=card, character=table.friend)
    table.noor.do("attune_card", card=card)

    table.sam.do("undo", entry=gift["entry"])

    assert "Attune" in labels(table.sam, card)


def test_in_a_fight_only_the_referee_grants_time_to_attune(table):
    card = table.deal()
    table.referee.do("start_fight", characters=[table.hero])

    with pytest.raises(Refusal, match="quiet minutes"):
        table.sam.do("attune_card", card=card)
    table.referee.do("attune_card", card=card)
    assert "Attuned" in seen(table.sam, card).tags


def test_five_taps_on_two_charges_give_two_uses_and_the_charges_travel(table):
    card = table.attuned(charges=3)
    table.sam.do("use_card", card=card)
    table.sam.do("give_card", card=card, character=table.friend)
    with pytest.raises(Refusal, match="attuned to first"):
        table.noor.do("use_card", card=card)
    table.noor.do("attune_card", card=card)

    answers = [table.noor.tap("use_card", card=card).status_code for _ in range(5)]

    assert answers == [204, 204, 422, 422, 422]
    assert seen(table.noor, card).charges == 0
    table.referee.do("recharge_card", card=card, charges=1)
    assert seen(table.noor, card).charges == 1
    with pytest.raises(Refusal, match="3 charges at most"):
        table.referee.do("recharge_card", card=card, charges=4)


def test_an_action_takes_its_cards_charge_and_undo_gives_it_back(table):
    heal = {"name": "Sip", "use": "action", "effects": [{"kind": "heal", "amount": 1}]}
    card = table.deal(heal | {"charged": True}, name="Flask", charges=1)
    for _ in range(2):
        table.sam.do("lose_hit_die", character=table.hero)

    sip = table.sam.do("use_ability", character=table.hero, ability="Flask")

    assert (table.sam.sheet(table.hero)["hit_dice"], seen(table.sam, card).charges) == (3, 0)
    with pytest.raises(Refusal, match="no charges left"):
        table.sam.do("use_ability", character=table.hero, ability="Flask")
    table.sam.do("undo", entry=sip["entry"])
    assert (table.sam.sheet(table.hero)["hit_dice"], seen(table.sam, card).charges) == (2, 1)


def test_putting_a_card_away_wins_back_no_use(table):
    card = table.deal({"name": "Glow", "use": "action", "uses": 1, "per": "rest"}, grip="worn")
    table.sam.do("wield_card", card=card)
    table.referee.do("start_fight", characters=[table.hero])
    table.sam.do("use_ability", character=table.hero, ability="Sword")

    table.sam.do("wield_card", card=card, wielded=False)
    table.referee.do("end_fight")
    table.sam.do("wield_card", card=card)

    with pytest.raises(Refusal, match="until a rest"):
        table.sam.do("use_ability", character=table.hero, ability="Sword")


def test_a_weapon_and_armor_change_the_sheet_only_while_wielded_or_worn(table):
    keen = BLADE | {"boosts": [{"to": "attack_total", "amount": 2}]}
    sword = table.deal(keen, grip="wielded")
    mail = table.deal({"name": "Rings", "armor_dice": 3, "armor_pips": 2}, name="Mail", grip="worn")
    with pytest.raises(Refusal, match="no attack called"):
        table.attack([2, 3, 4], ability="Sword", defense=10)
    assert table.sam.sheet(table.hero)["armor_faces"] == []

    table.sam.do("wield_card", card=sword)
    table.sam.do("wield_card", card=mail)

    sheet = table.sam.sheet(table.hero)
    assert (sheet["armor_faces"], sheet["dodge"]) == ([2, 2, 2], 15)
    assert table.attack([2, 3, 4], ability="Sword", defense=10)["total"] == 9 + 3 + 4 - 2 + 2
    table.sam.do("give_card", card=mail, character=table.friend)
    assert table.sam.sheet(table.hero)["armor_faces"] == []
    assert table.noor.sheet(table.friend)["armor_faces"] == []


def test_a_heavy_card_comes_off_speed_while_loads_count(table):
    table.referee.do("edit_card", card=table.deal(), weight=176)
    assert table.sam.sheet(table.hero)["speed"] == 30

    table.referee.do("set_encumbrance")

    assert table.sam.sheet(table.hero)["speed"] == 20


def test_a_pass_by_a_suitable_class_finds_the_cure_once_a_day(table):
    card = table.deal(curse("dodge", -1), curse={"cure": "Salt it", "classes": ["Wizard"]})
    wizard = table.noor.create("Ysolde", faces=[3, 3, 3, 3], character_class="wizard")
    assert not table.sam.do("study_card", card=card, faces=[1])["found"]

    table.sam.do("give_card", card=card, character=wizard)
    assert not table.noor.do("study_card", card=card, faces=[6])["found"]
    with pytest.raises(Refusal, match="again in 1 day"):
        table.noor.do("study_card", card=card, faces=[1])
    table.referee.do("pass_time", amount=1, unit="day")

    assert table.noor.do("study_card", card=card, faces=[1])["found"]
    assert seen(table.noor, card).cure == "Salt it"
    assert "Salt it" not in " ".join(table.sam.log())


@pytest.mark.parametrize(
    ("leaves", "left"),
    [("destroyed", None), ("useful", (["Blade", "Freed"], 0)), ("valuable", ([], 900))],
)
def test_lifting_a_curse_destroys_the_item_or_leaves_it_useful_or_valuable(table, leaves, left):
    lies = (boost("Lie", "dodge", 1, "false"), curse("dodge", -1))
    cure = {"cure": "Salt it", "leaves": leaves, "worth": 900}
    card = table.attuned(BLADE, *lies, {"name": "Freed", "part": "freed"}, curse=cure)
    before = seen(table.sam, card)
    assert names(table.sam, card) == ["Blade", "Lie"]

    lifting = table.referee.do("lift_curse", card=card)

    view = seen(table.referee, card)
    assert (view and (names(table.referee, card), view.gold)) == left
    table.referee.do("undo", entry=lifting["entry"])
    assert seen(table.sam, card) == before


@pytest.mark.parametrize(
    "command", ["attune_card", "wield_card", "use_card", "lose_hold", "study_card"]
)
def test_nobody_uses_a_card_in_another_players_hands(table, command):
    card = table.deal(charges=1, grip="worn")

    with pytest.raises(NotFound):
        table.noor.do(command, card=card)


def test_having_held_an_item_is_not_knowing_the_ritual_that_it_is_rewritten_as(table):
    card = table.attuned()
    table.referee.do("take_card", card=card)

    table.referee.do("edit_card", card=card, kind="ritual")

    assert seen(table.sam, card) is None


def test_a_copy_is_fresh_and_its_own(table):
    card = table.attuned(*FOUR, charges=2)
    table.sam.do("use_card", card=card)
    table.reveal(card, "hidden")

    copy = table.referee.do("duplicate_card", card=card)["card"]
    table.referee.do("edit_card", card=card, design={"properties": []})
    table.referee.do("give_card", card=copy, character=table.hero)

    assert (names(table.sam, copy), seen(table.sam, copy).charges) == (["open"], 2)


@pytest.mark.parametrize(
    ("design", "complaint"),
    [
        ({"charges": -1}, "at least 0"),
        ({"properties": [{"name": ""}]}, "cannot be empty"),
        ({"needs": [{"kind": "race"}]}, "Say which race"),
        ({"colour": "red"}, "no field"),
    ],
)
def test_a_bad_design_is_refused_in_words(table, design, complaint):
    with pytest.raises(Refusal, match=complaint):
        table.referee.do("create_card", kind="item", name="Odd", design=design)
    with pytest.raises(Forbidden):
        table.sam.do("create_card", kind="item", name="Odd")
    assert not Card.objects.exists()
