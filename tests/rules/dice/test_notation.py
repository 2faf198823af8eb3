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
        ("d6-@luck", "d6+1[luck]", ""),
        ("d20+@luck", "d20-1[luck]", ""),
        ("d20+@luck[cursed]", "d20-1[cursed]", ""),
        ("d20+-2*d4", "d20+(-2*d4)", ""),
        ("4d6 drop lowest", "4d6dl1", ""),
        ("4d6, drop the lowest die for Body", "4d6dl1", "for Body"),
        ("5d6 (keep the best three)", "5d6kh3", ""),
        ("5d6 dropping 2 highest", "5d6dh2", ""),
        ("2d20 take the worst minus 1", "2d20kl1-1", ""),
        ("4d6 drop lowest and reroll ones", "4d6ro1dl1", ""),
        ("2d6 reroll 1s and 2s once plus 3", "2d6ro1ro2+3", ""),
        ("d6 reroll sixes always", "d6rr6", ""),
        ("3d10 exploding on 9 or 10", "3d10!9!10", ""),
        ("2d6 times 10 divided by 3", "2d6*10/3", ""),
        ("d20+1 (disadvantage) to hide", "2d20kl1+1", "to hide"),
        ("6d10 t8 f2 ie10", "6d10!cs>=8f<=2", ""),
        ("6d10>=8f2", "6d10>=8f2", ""),
        ("3d6 ir1 ie5", "3d6rr<=1!>=5", ""),
        ("4d6mi2ma5k3sd", "4d6min2max5kh3sd", ""),
        ("{d8!,d6!}k+1", "max(d8!, d6!)+1", ""),
        ("{d6,d8,d10} keep 2", "{d6, d8, d10}kh2", ""),
        ("min(d20, 15) adv", "min(2d20kh1, 15)", ""),
        ("d6x1,000", "d6*1000", ""),
        ("d8x1.5+1", "(d8*3+2)/2", ""),
        ("d6*1.5*2", "d6*3*2/2", ""),
        ("d8/0.5", "d8*2/1", ""),
        ("ceil(d6/2+d4/3)", "(d6*3+d4*2+5)/6", ""),
        ("ceil(10/d6)", "-(-10/d6)", ""),
        ("round(d10/4)", "(d10+2)/4", ""),
        ("(ceil(@body/2))d6", "2d6", ""),
        ("roll 2d00", "2d100", ""),
        ("d20 Maxine takes the best seat", "d20", "Maxine takes the best seat"),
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
        ("d20 rolled with advantage", 17, "put #"),
        ("4d6+2 drop lowest", 7, "put #"),
        ("d20 plus strength", 5, "put #"),
        ("2d6 fire, halved", 11, "put #"),
        ("d10/2 rounded up", 7, "put #"),
        ("2d6 and 3", 5, "put #"),
        ("4d10+1 t7", 8, "put #"),
        ("4d10 t7 b1", 9, "put #"),
        ("d20 drop one sword", 5, "only 1 die"),
        ("2d6 keep three", 5, "only 2 dice"),
        ("d6*1.000", 4, "thousands or a decimal"),
        ("d8*1,5", 4, "with a point"),
        ("max(1,100)", 5, "one number or two"),
        ("{4d6}kh3", 1, "two or more totals"),
        ("(d6, d8)", 1, "keeps none"),
        ("{d6,d8}kh3", 8, "only 2 totals"),
        ("floor(6/d6+1)", 7, "round each division"),
        ("5d6>=3f3", 1, "success and as a failure"),
        ("d6min5max2", 1, "swap them"),
        ("d6min7", 3, "from 1 to 6"),
        ("d(666)", 1, "a d6 for each digit"),
        ("/selfroll d6", 1, "not a number or dice"),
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


@pytest.mark.parametrize(
    ("prefix", "audience"),
    [("/r", ""), ("/publicroll", ""), ("/gmroll", "private"), ("/gr", "private"), ("/br", "blind")],
)
def test_another_rollers_command_says_who_reads_the_roll(prefix, audience):
    assert parse(f"{prefix} d6").audience == audience
