from dataclasses import replace

import pytest

from rules.games.brimstone.content import Injury
from rules.refusal import Refusal
from rules.table import Status
from tests.rules.brimstone.evening import Evening


def test_zero_is_not_yet_bleeding():
    evening = Evening().hero()
    evening.do("damage", amount=10)
    assert (evening.status(), evening.sheet().injuries) == (Status.ALIVE, ())


def test_dropping_below_zero_injures_once():
    evening = Evening().hero()
    evening.do("damage", amount=11, faces=[2])
    evening.do("damage", amount=18)
    assert [injury.name for injury in evening.sheet().injuries] == ["Cracked ribs"]
    assert (evening.vigour(), evening.status()) == (-19, Status.DYING)
    evening.do("damage", amount=1)
    assert evening.status() is Status.DEAD
    with pytest.raises(Refusal, match="Wren is dead"):
        evening.do("heal", amount=5)


@pytest.mark.parametrize(("when", "faces", "count"), [("every", [1], 2), ("never", [], 0)])
def test_injuries_follow_the_options(when, faces, count):
    evening = Evening(injuries=when).hero(vigour=0)
    evening.do("damage", amount=1, faces=faces)
    evening.do("damage", amount=1, faces=faces)
    assert len(evening.sheet().injuries) == count


@pytest.mark.parametrize(
    ("lines", "faces", "taken"),
    [
        ([Injury("Burn", faces=3), Injury("Cut")], [3], ["Burn"]),
        ([Injury("Burn", faces=3), Injury("Cut")], [4], ["Cut"]),
        ([Injury("Burn")], [], ["Burn"]),
        ([], [], []),
    ],
)
def test_the_injury_table_is_the_referees(lines, faces, taken):
    evening = Evening().hero(vigour=0)
    evening.table = replace(evening.table, library={"injuries": {i.name: i for i in lines}})
    evening.do("damage", amount=1, faces=faces)
    assert [injury.name for injury in evening.sheet().injuries] == taken


def test_negative_vigour_weighs_on_every_roll():
    evening = Evening().hero(vigour=-4)
    assert evening.do("attack", to_hit=0, faces=[12])["total"] == 11
    assert evening.do("check", attribute="finesse", faces=[12])["total"] == 11
    assert evening.do("defend", how="dodge", number=5, faces=[12])["total"] == 14


def test_a_kill_gives_the_enemys_level():
    evening = Evening().hero(vigour=-4).foe(level=3, vigour=1)
    evening.do("attack", target="Ghoul", faces=[19, 1, 1])
    assert evening.vigour() == -1
    assert "The penalty is −1." in evening.told
    assert evening.do("check", attribute="willpower", faces=[10])["total"] == 9


def test_the_referee_can_credit_a_kill():
    evening = Evening().hero().foe(vigour=2)
    evening.do("damage", "Ghoul", amount=2, by="Wren")
    assert evening.vigour() == 12


@pytest.mark.parametrize(("stops", "vigour"), [(True, 20), (False, 26)])
def test_an_ally_heals_up_to_the_maximum(stops, vigour):
    evening = Evening(vigour_stops_at_most=stops).hero(vigour=-4).hero("Tam")
    evening.play("heal", "Tam", ally="Wren", amount=30)
    assert (evening.vigour(), evening.status()) == (vigour, Status.ALIVE)


def test_a_final_stand_is_one_bonus_at_the_price_of_a_vigour_die():
    evening = Evening().hero(vigour=-4)
    evening.play("final_stand")
    assert evening.play("check", attribute="willpower", faces=[10, 5])["total"] == 14
    assert (evening.vigour(), evening.sheet().injuries) == (-9, ())
    assert evening.play("check", attribute="willpower", faces=[10])["total"] == 1
    with pytest.raises(Refusal, match="has made their Final Stand"):
        evening.play("final_stand")
    evening.do("heal", amount=9)
    with pytest.raises(Refusal, match="only for those who are bleeding"):
        evening.play("final_stand")
    evening.do("damage", amount=1, faces=[1])
    evening.play("final_stand")
    evening.play("stand_down")
    assert evening.sheet().vigour.stand == ""


def test_a_final_stand_lands_its_blow_before_it_kills():
    evening = Evening().hero(vigour=-19).foe(vigour=1)
    evening.play("final_stand")
    evening.play("attack", target="Ghoul", faces=[1, 1, 1, 3])
    assert (evening.status("Ghoul"), evening.status()) == (Status.DEAD, Status.DEAD)


def test_the_final_stand_follows_the_options():
    evening = Evening(stand_lifts_penalty=False, stand_price=2, stand_once=False).hero(vigour=-4)
    for _ in range(2):
        evening.play("final_stand")
        assert evening.play("check", attribute="willpower", faces=[10, 1, 2])["total"] == 10
    assert evening.vigour() == -10


@pytest.mark.parametrize(("faces", "vigour"), [([7], 9), ([8, 5], 16)])
def test_a_rest_must_exceed_current_vigour(faces, vigour):
    evening = Evening().hero(vigour=9, level=2)
    evening.do("lock_die")
    evening.do("lock_die")
    assert evening.play("rest", faces=faces)["total"] == faces[0] + 2
    assert (evening.vigour(), evening.sheet().magic.unlocked) == (vigour, 2)


def test_a_recovery_is_paid_for_and_brings_everything_back():
    evening = Evening(recovery_price=5).hero(vigour=-4)
    evening.do("lock_die")
    evening.do("write_resource", name="Luck", most=3, left=0)
    with pytest.raises(Refusal, match="costs 5 gold"):
        evening.play("recover")
    evening.table = evening.table.with_creature(replace(evening.table.creatures["Wren"], gold=7))
    evening.play("recover")
    sheet = evening.sheet()
    assert (evening.vigour(), sheet.magic.unlocked, sheet.resources[0].left) == (20, 3, 3)
    assert (evening.table.creatures["Wren"].gold, evening.status()) == (2, Status.ALIVE)


@pytest.mark.parametrize("move", ["rest", "recover"])
def test_nobody_sleeps_in_a_fight(move):
    evening = Evening().hero()
    evening.do("start_fight", faces=[1, 1])
    with pytest.raises(Refusal, match="in a fight"):
        evening.play(move)


@pytest.mark.parametrize("move", ["rest", "recover"])
def test_nobody_sleeps_while_their_initiative_is_awaited(move):
    evening = Evening().hero()
    evening.do("start_fight", players_roll=True, faces=[1])
    with pytest.raises(Refusal, match="in a fight"):
        evening.play(move)


def test_a_correction_brings_back_the_dead():
    evening = Evening().hero(vigour=-20)
    evening.do("set_vigour", now=-3, most=12)
    assert (evening.status(), str(evening.sheet().vigour)) == (Status.DYING, "−3 of 12 vigour")
