import pytest

from rules.games.brimstone.content import Weapon
from rules.games.brimstone.engine.places import move_feet
from rules.games.brimstone.options import Ground
from rules.games.brimstone.state import Attributes
from rules.games.brimstone.views.rolls import defense_taps
from rules.refusal import Refusal
from tests.rules.brimstone.evening import Evening


def melee(**options):
    return Evening(**options).hero(vigour=20).foe().foe("Rat", level=1, vigour=3)


def attacked(evening, **more):
    evening.do("send_attack", foe="Ghoul", characters=["Wren"], **more)
    return evening


@pytest.mark.parametrize(
    ("style", "to_hit", "faces", "total", "damage"),
    [
        ("tactical", 1, [5, 4, 7], 12, 7),
        ("tactical", 1, [5, 3], 11, 0),
        ("tactical", 0, [9, 7, 4], 12, 11),
        ("all-in", 2, [2, 4, 3, 7], 12, 7),
        ("all-in", 1, [5, 4, 7, 3], 12, 10),
        ("all-in", 0, [9, 7, 4, 3], 12, 14),
        ("defensive", 0, [9, 7], 12, 7),
    ],
)
def test_where_each_style_puts_the_skill_die(style, to_hit, faces, total, damage):
    evening = melee()
    answer = evening.do("attack", target="Ghoul", style=style, to_hit=to_hit, faces=faces)
    assert answer == {"hit": damage > 0, "total": total, "damage": damage}
    assert evening.vigour("Ghoul") == 30 - damage


def test_an_attack_explains_itself_and_keeps_the_foes_vigour_back():
    evening = melee()
    evening.do("attack", target="Ghoul", style="all-in", to_hit=1, faces=[5, 4, 7, 3])
    assert evening.told == (
        "Wren attacks Ghoul with Sword (all-in): 5 + 3 Finesse + 4 Blades = 12 against 12. "
        "Ghoul takes 10 damage: 7 Sword + 3 Blades. Wren cannot defend until their next turn."
    )


def test_tactical_has_only_one_die():
    with pytest.raises(Refusal, match="1 skill die"):
        melee().do("attack", style="tactical", to_hit=2)


@pytest.mark.parametrize(("attribute", "total"), [(None, 4), ("fortitude", 3), ("wits", 2)])
def test_the_attribute_of_an_attack(attribute, total):
    assert melee().do("attack", attribute=attribute, to_hit=0, faces=[1])["total"] == total


def test_an_unskilled_weapon_has_no_style():
    evening = Evening().hero(weapons=(Weapon("Axe", "d10", "Climbing", "fortitude"),))
    assert evening.do("attack", style="all-in", faces=[10, 10])["damage"] == 10
    assert not evening.sheet().stance.exposed


def test_a_multi_attack_hurts_a_second_foe_and_its_kill_counts():
    evening = Evening().hero().foe().foe("Rat", level=1, vigour=3)
    evening.do("attack", target="Ghoul", style="multi-attack", faces=[9, 7, 3])
    assert (evening.vigour("Ghoul"), evening.status("Rat"), evening.vigour()) == (23, "dead", 11)
    with pytest.raises(Refusal, match="second foe"):
        evening.do("attack", target="Ghoul", style="multi-attack")


@pytest.mark.parametrize(("needs_hit", "faces", "left"), [(True, [1], 3), (False, [1, 2], 1)])
def test_a_multi_attack_that_misses(needs_hit, faces, left):
    evening = melee(multi_needs_hit=needs_hit)
    evening.do("attack", target="Ghoul", style="multi-attack", faces=faces)
    assert evening.vigour("Rat") == left


def test_an_enemys_numbers_follow_its_level_unless_set():
    evening = attacked(melee(to_defend=8))
    evening.do("correct_foe", "Ghoul", level=5, to_defend=19)
    assert [blow.number for blow in attacked(evening).sheet().blows] == [10, 19]
    evening.do("attack", target="Ghoul", to_hit=0, faces=[11])
    assert "= 14 against 15" in evening.told


@pytest.mark.parametrize(
    ("how", "faces", "damage"),
    [
        ("brace", [7, 8], 3),
        ("brace", [6, 8], 6),
        ("brace", [7, 4], 0),
        ("dodge", [6], 0),
        ("dodge", [5, 8], 8),
        ("brace", [20], 0),
        ("brace", [1, 8], 16),
        ("dodge", [1, 8], 16),
    ],
)
def test_bracing_and_dodging_with_fortitude_2_and_armor_3(how, faces, damage):
    evening = attacked(melee())
    assert evening.play("defend", how=how, faces=faces)["damage"] == damage
    assert (evening.vigour(), evening.sheet().blows) == (20 - damage, ())


def test_a_brace_explains_itself():
    evening = attacked(melee())
    evening.play("defend", how="brace", faces=[7, 8])
    assert evening.told == (
        "Ghoul comes at Wren, who braces: 7 + 2 Fortitude + 3 armor = 12 against 12. "
        "Wren takes 3 damage: the 8 is cut by 5 for Fortitude and armor. "
        "Wren has 17 of 20 vigour."
    )


def test_criticals_hold_whatever_the_number():
    assert melee().do("defend", how="dodge", number=99, faces=[20])["damage"] == 0
    assert melee().do("defend", how="dodge", number=2, amount=4, faces=[1])["damage"] == 8


@pytest.mark.parametrize(
    ("options", "d20", "damage"),
    [({"natural_20": False}, 20, 1), ({"natural_1": False}, 1, 4), ({"natural_1_times": 3}, 1, 18)],
)
def test_criticals_follow_the_options(options, d20, damage):
    evening = attacked(melee(**options), amount=6)
    assert evening.do("defend", how="brace", faces=[d20])["damage"] == damage


@pytest.mark.parametrize(("stops", "damage"), [(True, 4), (False, 5)])
def test_a_cut_is_never_below_zero(stops, damage):
    evening = Evening(cut_stops_at_zero=stops).hero(attributes=Attributes(fortitude=-1))
    assert evening.do("defend", how="brace", number=12, amount=4, faces=[2])["damage"] == damage


def test_the_defensive_die_joins_every_defense():
    evening = melee()
    evening.do("attack", style="defensive", faces=[1])
    for _ in range(2):
        assert attacked(evening).do("defend", how="dodge", faces=[2, 4])["passed"]


def test_all_in_takes_the_whole_blow_with_no_roll():
    evening = melee()
    evening.do("attack", style="all-in", to_hit=0, faces=[1])
    attacked(evening, faces=[8])
    evening.do("defend", how="brace", number=12, faces=[5])
    assert (evening.vigour(), evening.sheet().blows) == (7, ())


def test_an_attack_is_answered_once():
    evening = attacked(attacked(melee()))
    first, second = (blow.id for blow in evening.sheet().blows)
    evening.play("defend", how="dodge", blow=first, faces=[19])
    with pytest.raises(Refusal, match="answered already"):
        evening.do("defend", how="dodge", blow=first)
    evening.do("withdraw_attack", blow=second)
    assert evening.sheet().blows == ()


def test_tags_change_movement_and_carry_the_referees_modifiers():
    evening = melee(at_far=-4, at_close=-1, grounds=(Ground("Mud", -15, -2),))
    evening.do("set_place", distance="close", ground=["Mud"])
    evening.do("set_place", "Ghoul", distance="far")
    assert move_feet(evening.table, evening.table.creatures["Wren"]) == 15
    evening.do("attack", target="Ghoul", to_hit=0, faces=[10])
    assert "10 + 3 Finesse − 4 distance − 2 mud = 7" in evening.told
    assert attacked(evening).do("defend", how="dodge", faces=[10])["total"] == 14
    with pytest.raises(Refusal, match="no movement tag"):
        evening.do("set_place", ground=["Ice"])


@pytest.mark.parametrize(
    ("fortitude", "hint"), [(-1, "stops nothing"), (2, "stops 3, or 2 if it fails")]
)
def test_brace_says_plainly_when_it_stops_nothing(fortitude, hint):
    evening = Evening().hero(attributes=Attributes(fortitude, 3, 1, 0, -1), armor=1)
    brace, _ = defense_taps(evening.table, evening.table.creatures["Wren"], None)
    assert brace.hint == hint
