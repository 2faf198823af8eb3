from fractions import Fraction

from rules.games.brimstone.views.rolls import attack_form
from tests.rules.brimstone.evening import Evening


def taps(evening):
    return attack_form(evening.table, evening.table.creatures["Wren"]).taps


def test_the_tactical_attacks_come_first_and_the_other_styles_are_folded():
    offered = taps(Evening().hero().foe().foe("Rat"))

    assert [(t.label, t.chance, t.primary) for t in offered if not t.folded] == [
        ("Aim to hit", Fraction(31, 40), True),
        ("Aim to hurt", Fraction(3, 5), False),
    ]
    assert [(dict(t.args)["style"], dict(t.args)["to_hit"]) for t in offered if t.folded] == [
        ("defensive", "0"),
        ("multi-attack", "0"),
        ("all-in", "2"),
        ("all-in", "0"),
        ("all-in", "1"),
    ]


def test_with_no_weaponry_skill_there_is_no_style_to_choose():
    (only,) = taps(Evening().hero(skills=()).foe())

    assert (only.label, only.chance) == ("Roll the attack", Fraction(3, 5))
