"""Bringing a page back: who may, and under what name."""

import pytest

from campaigns.journal.selectors.pages import all_pages, private_notes
from rules.refusal import Forbidden, Refusal
from tests.campaigns.journal.writing import write


def names(person):
    return [page.name for page in all_pages(person.viewer)]


@pytest.mark.parametrize("how", ["remove_page", "undo"])
def test_only_a_referee_brings_back_what_a_referee_took_out(cast, how):
    made = cast.player.do("write_page", name="Mill")
    page = made["page"]
    cast.referee.do(how, **({"entry": made["entry"]} if how == "undo" else {"page": page}))

    assert "Bring it back" not in cast.player.page("/journal")
    assert cast.player.get(f"/journal/{page}").status_code == 404
    with pytest.raises(Forbidden, match="referee took"):
        cast.player.do("restore_page", page=page)
    cast.referee.do("restore_page", page=page)
    assert names(cast.other) == ["Mill"]


def test_a_player_gets_round_the_referee_by_no_old_undo(cast):
    made = cast.player.do("write_page", name="Mill")
    unmade = cast.player.do("undo", entry=made["entry"])
    cast.player.do("restore_page", page=made["page"])
    cast.referee.do("remove_page", page=made["page"])

    with pytest.raises(Refusal, match="Ask the referee"):
        cast.player.do("undo", entry=unmade["entry"])
    assert names(cast.other) == []


def test_a_page_whose_name_is_taken_comes_back_with_a_number(cast):
    first = write(cast.player, "Mill")
    cast.player.do("remove_page", page=first)
    write(cast.other, "mill")
    write(cast.other, "Mill (2)")

    cast.player.do("restore_page", page=first)

    assert names(cast.other) == ["mill", "Mill (2)", "Mill (3)"]
    assert cast.other.log()[-1].startswith("The page Mill is back in the journal as Mill (3)")


def test_so_does_a_private_note_with_the_longest_name(cast):
    first = write(cast.player, "m" * 80, readers="me")
    cast.player.do("remove_page", page=first)
    write(cast.player, "m" * 80, readers="me")
    cast.player.do("restore_page", page=first)
    assert {n.name for n in private_notes(cast.player.viewer)} == {"m" * 80, "m" * 76 + " (2)"}


def test_a_number_never_betrays_a_secret_page(cast):
    first = write(cast.referee, "Mill")
    cast.referee.do("remove_page", page=first)
    write(cast.referee, "Mill", readers="referee")
    cast.referee.do("restore_page", page=first)
    assert names(cast.player) == ["Mill"]


@pytest.mark.parametrize(
    "change",
    [("remove_page", {}), ("edit_page", {"name": "Ruin"}), ("edit_page", {"readers": "referee"})],
)
def test_no_undo_gives_two_open_pages_one_name(cast, change):
    command, args = change
    gone = cast.referee.do(command, page=write(cast.referee, "Mill"), **args)
    write(cast.player, "Mill")
    with pytest.raises(Refusal, match="already a page called Mill"):
        cast.referee.do("undo", entry=gone["entry"])


def test_nor_does_showing_a_page_to_the_table(cast):
    hidden = write(cast.referee, "Mill", readers="referee")
    write(cast.player, "Mill")
    with pytest.raises(Refusal, match="already a page called Mill"):
        cast.referee.do("edit_page", page=hidden, readers="table")
