"""The order of a fight, through the engine and the pages."""

import re


def test_the_acting_foe_is_removed_and_then_every_foe(cast):
    do = cast.referee.do
    brannoc, wren = cast.player.create("Brannoc"), cast.other.create("Wren")
    ogre, other_ogre = do("improvise_foes", name="Ogre", count=2)["foes"]
    do("start_fight")
    do("pass_turn", to=brannoc)
    do("pass_turn", to=ogre)

    def offered():
        page = cast.referee.page()
        cast.player.page(f"/characters/{brannoc}")
        turn = page.partition("Yet to act")[2].partition("Has acted")[0]
        return set(re.findall(r"command=pass_turn&amp;to=(\w+)", turn))

    do("remove_character", character=ogre)
    assert offered() == {wren, other_ogre}
    do("remove_character", character=other_ogre)
    assert offered() == {wren}
    do("pass_turn", to=wren)
    assert "Round 1, Wren’s turn" in cast.player.page()
    do("end_fight")

    turns = [line for line in cast.player.log() if "’s turn" in line]
    assert [line.rpartition("It is ")[2] for line in turns] == [
        f"{name}’s turn." for name in ("Brannoc", "Ogre 1", "Wren")
    ]
