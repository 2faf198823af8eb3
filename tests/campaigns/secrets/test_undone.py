"""What was told by mistake and undone is no longer read by those who were told."""

import pytest

from campaigns.engine.selectors.log import log_page
from campaigns.engine.selectors.public import public_viewer
from tests.campaigns.api.scripts import Script

WORD = "xyzzyplugh"


def on_tv(cast):
    entries = log_page(public_viewer(cast.referee.viewer.state)).entries[::-1]
    return [" ".join(beat.text for beat in entry.beats) for entry in entries]


def undo(person, answer):
    return person.do("undo", entry=answer["entry"])


def test_an_undone_note_is_left_to_the_referee_and_is_not_quoted(cast):
    undo(cast.referee, cast.referee.do("note", text=WORD))

    assert cast.player.log()[-2:] == on_tv(cast)[-2:] == ["Taken back.", "Undone: a note."]
    assert WORD not in Script(cast.player).get("log").text
    undoing, note = log_page(cast.referee.viewer).entries[:2]
    assert [beat.text for beat in undoing.beats] == ["Undone: a note."]
    assert [(beat.text, beat.secret) for beat in note.beats] == [(WORD, True)]


def test_a_whisper_to_the_wrong_player_is_taken_from_them(cast):
    undo(cast.referee, cast.referee.do("note", text=WORD, to=cast.player.member.id))

    assert cast.player.log()[-2:] == ["Taken back.", "Undone: a note."]
    assert cast.other.log() == ["Sam joins the table.", "Noor joins the table."]


def test_a_player_keeps_their_own_undone_note(cast):
    undo(cast.player, cast.player.do("note", text=WORD))

    assert cast.player.log()[-2:] == [WORD, "Undone: a note."]
    assert cast.other.log()[-2:] == ["Taken back.", "Undone: a note."]


def show(cast):
    card = cast.referee.do("create_card", kind="handout", name=WORD)["card"]
    return cast.referee.do("show_card", card=card)


def give(cast):
    card = cast.referee.do("create_card", kind="item", name=WORD)["card"]
    return cast.referee.do("give_card", card=card, character=cast.player.create("Wren"))


def reveal_foe(cast):
    (foe,) = cast.referee.do("improvise_foes", name=WORD, hidden=True)["foes"]
    return cast.referee.do("reveal_foe", character=foe)


def roll_table(cast):
    table = cast.referee.do("save_table", name="Omens", lines=WORD)["table"]
    return cast.referee.do("roll_table", table=table)


DISCLOSURES = {
    "show": show,
    "give": give,
    "reveal a foe": reveal_foe,
    "add a foe": lambda cast: cast.referee.do("improvise_foes", name=WORD),
    "write a page": lambda cast: cast.referee.do("write_page", name=WORD),
    "roll on a table": roll_table,
    "roll in the open": lambda cast: cast.referee.do("roll", expression=f"d6 # {WORD}"),
}


@pytest.mark.parametrize("disclose", DISCLOSURES.values(), ids=DISCLOSURES)
def test_an_undone_disclosure_is_taken_from_the_table(cast, disclose):
    told = disclose(cast)
    assert WORD in cast.player.log()[-1]

    undo(cast.referee, told)

    assert cast.player.log()[-2:] == ["Taken back.", "Undone, and taken out of the log."]
    assert on_tv(cast)[-2:] == cast.player.log()[-2:]
    assert WORD in cast.referee.log()[-2]


def test_a_disclosure_is_read_again_while_it_is_restored(cast):
    restoring = undo(cast.referee, undo(cast.referee, show(cast)))
    assert cast.player.log()[-1] == f"Restored: The referee shows the table the handout {WORD}."

    undo(cast.referee, restoring)
    assert WORD not in " ".join(cast.player.log())


def test_undone_bookkeeping_stays_in_plain_sight(cast):
    wren = cast.player.create("Wren")
    undo(cast.referee, cast.referee.do("add_gold", character=wren, amount=5))

    told = "Wren gains 5 gold and has 5."
    assert cast.other.log()[-2:] == [told, f"Undone: {told}"]


def test_a_reveal_can_be_undone_and_made_again(cast):
    secret = cast.referee.do("note", text=WORD, secret=True)["entry"]

    undo(cast.referee, cast.referee.do("reveal", entry=secret))
    assert cast.player.log()[-2:] == ["Taken back.", "Undone, and taken out of the log."]

    cast.referee.do("reveal", entry=secret)
    assert cast.player.log()[-1] == f"The referee reveals: {WORD}"


def test_undoing_what_was_revealed_takes_back_the_reveal(cast):
    secret = cast.referee.do("note", text=WORD, secret=True)
    cast.referee.do("reveal", entry=secret["entry"])

    undo(cast.referee, secret)

    assert cast.player.log()[-2:] == ["Taken back.", "Undone: a note."]
