"""Pages on the referee's stage."""

import pytest

from campaigns.journal.selectors.pins import MAX_PINNED, stage
from rules.refusal import Refusal
from tests.campaigns.api.scripts import Script
from tests.campaigns.archives.everything import text_in
from tests.campaigns.journal.writing import write


def pinned(person):
    return [page.name for page in stage(person.viewer, folded=False).pages]


def test_a_pin_follows_a_rename_a_removal_and_an_undo(cast):
    do, mill = cast.referee.do, write(cast.referee, "Mill", "A wheel.", secret="A ghost.")
    do("pin_page", page=mill)
    assert "A ghost." in cast.referee.page()

    do("edit_page", page=mill, name="Old mill")
    assert pinned(cast.referee) == ["Old mill"]
    removal = do("remove_page", page=mill)["entry"]
    assert pinned(cast.referee) == []
    do("undo", entry=removal)
    assert pinned(cast.referee) == ["Old mill"]
    do("pin_page", page=mill, pinned=False)
    assert pinned(cast.referee) == []


def test_players_cannot_tell_what_is_pinned(cast):
    mill, script = write(cast.referee, "Mill", "A wheel."), Script(cast.player)

    def known():
        return script.read("journal"), script.read(f"journal/{mill}"), cast.player.log()

    before = known()
    cast.referee.do("pin_page", page=mill)

    assert known() == before
    assert "pinned" not in text_in(script.get("export").getvalue())
    assert "pinned" not in cast.player.page()


def test_a_private_note_and_a_page_too_many_are_refused(cast):
    note = write(cast.referee, "Hunch", readers="me")
    with pytest.raises(Refusal, match="private note"):
        cast.referee.do("pin_page", page=note)

    *pages, last = (write(cast.referee, f"Room {n}") for n in range(MAX_PINNED + 1))
    for page in pages:
        cast.referee.do("pin_page", page=page)
    with pytest.raises(Refusal, match="Unpin one first"):
        cast.referee.do("pin_page", page=last)
