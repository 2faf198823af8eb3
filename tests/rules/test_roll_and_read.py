from fractions import Fraction
from random import Random

import pytest

from rules.dice.source import Dice
from rules.game import Nothing
from rules.games.roll_and_read import GAME, Options, Reading, read
from rules.refusal import Refusal
from rules.table import Status, Table, ViewerRights


class Scene:
    def __init__(self, **options):
        self.table = Table(
            {}, Nothing(), Options(**options), ViewerRights(referee=True), lambda: "wren"
        )
        self.play("create_character", name="Wren")

    def play(self, move, /, faces=(), **args):
        move = GAME.moves_by_name[move]
        if "character" in move.args.model_fields:
            args["character"] = "wren"
        dice = Dice(Random(0), faces)
        outcome = move(self.table, move.args(**args), dice)
        dice.refuse_leftovers()
        self.table = outcome.table
        return outcome

    def read(self, *faces, **args):
        return self.play("read", faces, expected="I clear the wall", **args)

    @property
    def res(self):
        return self.table.creatures["wren"].sheet.hits.left


def test_a_d10_is_read_in_pairs():
    assert [Scene().read(face).answer["step"] for face in range(1, 11)] == [
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
        5,
    ]


def test_2d6_is_read_on_five_steps():
    throws = [(1, 2), (2, 2), (2, 3), (3, 3), (4, 4), (4, 5), (5, 5), (5, 6)]
    assert [Scene(two_dice=True).read(*t).answer["step"] for t in throws] == [
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
    ]


def test_the_expected_outcome_is_agreed_first_and_logged_with_the_roll():
    with pytest.raises(Refusal, match="Agree what you expect"):
        Scene().play("read", [5])
    (line,) = Scene().read(7).lines
    assert (line.verdict, line.text) == (
        "Lucky",
        "Wren expects “I clear the wall”. It goes better.",
    )


def test_a_great_advantage_keeps_the_better_die():
    outcome = Scene().read(2, 9, advantage=True)
    assert outcome.answer["step"] == 5
    assert [die.mark for die in outcome.lines[0].dice] == ["dropped", ""]


@pytest.mark.parametrize(
    ("two_dice", "advantage", "chance"),
    [
        (False, False, "3/5"),
        (False, True, "21/25"),
        (True, False, "13/18"),
        (True, True, "193/216"),
    ],
)
def test_the_chance_of_going_as_expected(two_dice, advantage, chance):
    reading = Reading(character="wren", advantage=advantage)
    assert read.chance(Scene(two_dice=two_dice).table, reading) == Fraction(chance)


def test_res_starts_at_3_or_at_1_when_it_grows():
    assert (Scene().res, Scene(growing=True).res) == (3, 1)


def test_a_reroll_costs_a_point_unless_it_lands_on_the_best_step():
    scene = Scene()
    with pytest.raises(Refusal, match="no roll"):
        scene.play("reroll", [9])
    scene.read(1)
    scene.play("reroll", [8])
    assert scene.res == 2
    scene.play("reroll", [9])
    assert scene.res == 2


def test_a_fight_says_who_is_hurt():
    def told(face):
        return Scene().read(face, hurts_at=4, hurt_at=2).lines[0].text

    assert told(7).endswith("The foe is hurt.")
    assert told(5).endswith("as expected.")
    assert told(4).endswith("Wren is hurt.")


def test_at_no_res_a_character_is_out_and_then_kept_or_let_go():
    scene = Scene(growing=True)
    scene.play("wound")
    with pytest.raises(Refusal, match="out of the scene"):
        scene.read(5)
    scene.play("discard")
    assert scene.table.creatures["wren"].status is Status.RETIRED
    scene.play("recover")
    assert (scene.table.creatures["wren"].status, scene.res) == (Status.ALIVE, 1)
