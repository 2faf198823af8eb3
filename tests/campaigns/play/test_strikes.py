"""Play the World's option of three strikes, from the options page to a stored sheet."""

from tests.cast import make_cast


def test_three_wounds_put_out_a_character_who_was_made_with_six_hits(db):
    cast = make_cast("play-the-world")
    wren = cast.player.create("Wren")

    def hits():
        sheet = cast.player.sheet(wren)
        return sheet["hits"], sheet["max_hits"]

    option = cast.referee.do("set_options", options={"strikes": True})
    assert hits() == (3, 3)
    wounds = [cast.player.do("wound", character=wren, amount=2) for _ in range(3)]
    assert hits() == (0, 3)

    for done in (*reversed(wounds), option):
        cast.referee.do("undo", entry=done["entry"])
    assert hits() == (6, 6)
