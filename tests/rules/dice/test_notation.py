"""Spellings that mean the same, and refusals that name the place and the mend."""

import pytest

from rules.dice.notation import parse
from rules.refusal import Refusal
from tests.rules.dice.samples import VALUES


@pytest.mark.parametrize(
    ("typed", "text", "comment"),
    [
        ("２Ｄ６\u00a0＋　１ ＃ Ｈｉ", "2d6+1", "Ｈｉ"),
        ("4d6 KH3 Strength", "4d6kh3", "Strength"),
        ("d20 kick the door", "d20", "kick the door"),
        ("5d6d1k2", "5d6dl1kh2", ""),
        ("3d6e6ro1", "3d6ro1!", ""),
        ("5d10!10>=8", "5d10!cs>=8", ""),
        ("d20ro1+d4 adv to hit", "2d20ro1kh1+d4", "to hit"),
        ("dis+5", "2d20kl1+5", ""),
        ("[[/r 2d4[Fire]]]", "2d4[Fire]", ""),
        ("((--1))-(2-d4)", "1-(2-d4)", ""),
        ("(2d6)x3", "2d6*3", ""),
        ("d6/(2*d2-3)", "d6/(2*d2-3)", ""),
        ("2d6+@BODY", "2d6+3[body]", ""),
        ("d6-@luck", "d6--1[luck]", ""),
        ("@body d6+(@hit_dice+1)d4", "3d6+3d4", ""),
    ],
)
def test_spellings(typed, text, comment):
    expression = parse(typed, VALUES)
    assert (expression.text, expression.comment) == (text, comment)
    assert hash(parse(text).term) == hash(expression.term)


@pytest.mark.parametrize(
    ("typed", "place", "mend"),
    [
        ("3d6>4", 4, ">=4 to include 4, or >=5"),
        ("4d6r2", 4, "ro2 to reroll once, or rr2"),
        ("3d6x6", 4, "* to multiply"),
        ("1+2d6>=7", 3, "for a total, roll 2d6"),
        ("d6rr6>=6", 1, "no single die can"),
        ("2d6!!cs=12", 1, "no single die can"),
        ("d2rr1!", 1, "never ends"),
        ("d2!1!2", 1, "never ends"),
        ("d6!7", 3, "from 1 to 6"),
        ("4d6kh3!", 7, "4d6ro1kh3"),
        ("4d6kh2dl3", 7, "only 2 dice"),
        ("d20 d6", 5, "add +"),
        ("d20+5 kh1", 7, "put #"),
        ("d8 fire + d6", 11, "put #"),
        ("d20 with advantage", 10, "put #"),
        ("d20+d20 adv", 9, "single plain d20"),
        ("d20 adv dis", 9, "one or neither"),
        ("99d6+d20 adv", 10, "at most 100"),
        ("2d6+1>=7", 6, "cannot test a total"),
        ("d6+@mind", 4, "@body, @luck or @hit_dice"),
        ("@luck d6", 1, "0 or more"),
        ("(d4)d6", 1, "one by one"),
        ("(d6", 1, "add a )"),
        ("d6[fire", 3, "2d6[fire]"),
        ("d6 # \0", 6, "U+0000"),
        ("d6[\ud800]", 4, "U+D800"),
        ("d1000*d1000*d1000*d1000", 1, "within 1,000,000,000"),
        ("100d1000!>=2", 1, "fewer faces"),
    ],
)
def test_refusals(typed, place, mend):
    with pytest.raises(Refusal, match=rf"[Cc]haracter {place} ") as refused:
        parse(typed, VALUES)
    assert mend in refused.value.sentence


def test_nesting_stops_at_twenty():
    assert parse("(" * 20 + "d6" + ")" * 20).text == "d6"
    with pytest.raises(Refusal, match="20 levels"):
        parse("(" * 21 + "d6" + ")" * 21)


@pytest.mark.parametrize("pool", ["d9!dl", "3d6k2", "2d6kdl"])
def test_a_long_roll_is_not_refused_for_the_way_it_is_written_back(pool):
    expression = parse("+".join([pool] * (201 // (len(pool) + 1))))
    assert parse(expression.text) == expression
