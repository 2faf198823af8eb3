from dataclasses import replace

import pytest

from rules.games.brimstone import GAME
from rules.games.brimstone.content import Spell
from rules.games.brimstone.library import SPELLS
from rules.games.brimstone.moves.spells import filled_in
from rules.games.brimstone.views.rolls import cast_form
from rules.refusal import Refusal
from tests.rules.brimstone.evening import Evening

GLOW = Spell("Glow", "Dice lights, Total yards, Highest hours, Lowest minutes.")


def mage():
    return Evening().hero(spells=(GLOW, *SPELLS.starters().values()))


def test_three_dice_fill_in_a_spell_and_two_lock():
    evening = mage()
    answer = evening.play("cast", spell="Glow", dice=3, faces=[2, 4, 6])
    assert [answer[k] for k in ("dice", "total", "highest", "lowest", "locked")] == [3, 12, 6, 2, 2]
    assert evening.told == (
        "Wren casts Glow. 3 lights, 12 yards, 6 hours, 2 minutes. "
        "Dice 3, Total 12, Highest 6, Lowest 2. The 4 and 6 lock, leaving 1 magic die."
    )
    with pytest.raises(Refusal, match="1 magic die unlocked"):
        evening.play("cast", spell="Glow", dice=2)


def test_the_sheet_shows_the_locked_dice_and_the_spell_as_cast():
    evening = mage()
    evening.play("cast", spell="Glow", dice=2, faces=[3, 5])
    layout = GAME.layout(evening.table, evening.table.creatures["Wren"])
    tray = [(held.die.face, held.die.mark) for held in layout.vitals[-1].dice]
    assert tray == [(None, ""), (None, ""), (5, "locked")]
    spells = next(part for part in layout.details if part.label == "Spells")
    assert "As last cast: 2 lights, 8 yards" in spells.rows[0].text


@pytest.mark.parametrize("face", range(1, 7))
def test_four_to_six_lock(face):
    assert mage().play("cast", spell="Glow", faces=[face])["locked"] == (face >= 4)


def test_only_whole_capitalised_keywords_are_filled_in():
    assert filled_in("Totally total: 2×Total.", (3,)) == "Totally total: 2×3."


@pytest.mark.parametrize(("d20", "left"), [(5, 23), (4, 30)])
def test_a_check_adds_the_magic_dice_which_lock_either_way(d20, left):
    evening = mage().foe()
    evening.play("cast", spell="Cinder Dart", dice=2, target="Ghoul", faces=[d20, 2, 5])
    assert (evening.vigour("Ghoul"), evening.sheet().magic.locked) == (left, (5,))


def test_one_roll_is_held_against_each_foes_number():
    evening = mage().foe().foe("Rat", level=1, vigour=3)
    aim = {"target": "Ghoul", "more_targets": ["Rat"]}
    evening.play("cast", spell="Sulphur Bloom", dice=2, faces=[6, 1, 3], **aim)
    assert (evening.vigour("Ghoul"), evening.status("Rat"), evening.vigour()) == (30, "dead", 11)
    assert "It misses Ghoul." in evening.told


def test_a_healing_spell():
    evening = mage().hero("Tam", vigour=-2)
    evening.play("cast", spell="Sear Shut", dice=2, ally="Tam", faces=[1, 3])
    assert (evening.vigour("Tam"), evening.status("Tam")) == (2, "alive")


def test_a_private_casting_leaves_no_face_on_the_sheet():
    evening = mage()
    evening.table = replace(evening.table, private=True)
    evening.play("cast", spell="Glow", faces=[6])
    assert (evening.sheet().magic.locked, evening.sheet().magic.last) == ((None,), None)


def at_three_rats(evening, spell, dice=1):
    for name in "ABC":
        evening.foe(name)
    aim = {"target": "A", "more_targets": ["A", "B", "C"]}
    evening.play("cast", spell=spell, dice=dice, faces=[20, *[2] * dice], **aim)
    return [evening.vigour(name) for name in "ABC"]


@pytest.mark.parametrize("spell", ["Cinder Dart", "Slow Match", "Ash Shackles"])
def test_a_spell_for_one_foe_takes_no_more(spell):
    with pytest.raises(Refusal, match=f"{spell} takes 1 foe, and 3 are chosen"):
        at_three_rats(mage(), spell, dice=3)


def test_a_spell_for_dice_foes_takes_one_for_each_die():
    with pytest.raises(Refusal, match="With 2 dice, Sulphur Bloom takes 2 foes"):
        at_three_rats(mage(), "Sulphur Bloom", dice=2)
    assert at_three_rats(mage(), "Sulphur Bloom", dice=3) == [28] * 3


@pytest.mark.parametrize(
    ("written", "takes_three"),
    [
        ({"text": "Fire rains on all enemies in sight."}, True),
        ({"text": "Every foe burns."}, True),
        ({"text": "Up to three foes burn."}, True),
        ({"text": "Up to 2 foes burn."}, False),
        ({"text": "A foe burns for Dice rounds."}, False),
        ({"text": "Ein Feuerregen.", "foes": "any"}, True),
        ({"text": "One of your foes burns.", "foes": "one"}, False),
    ],
)
def test_a_spell_of_ones_own_takes_the_foes_that_it_says(written, takes_three):
    evening = mage()
    evening.play("write_spell", name="Mine", check="wits", effect="damage", **written)
    if takes_three:
        assert at_three_rats(evening, "Mine") == [28] * 3
    else:
        with pytest.raises(Refusal, match="3 are chosen"):
            at_three_rats(evening, "Mine")


def test_only_a_spell_for_several_foes_offers_more_of_them():
    evening = mage().foe().foe("Rat")
    wren, spells = evening.table.creatures["Wren"], SPELLS.starters()

    def more(spell):
        inputs = cast_form(evening.table, wren, spell).inputs
        return [item.label for item in inputs if item.name == "more_targets"]

    assert more(spells["cinder-dart"]) == []
    assert more(spells["sulphur-bloom"]) == more(None) == ["More foes, for Sulphur Bloom"]
