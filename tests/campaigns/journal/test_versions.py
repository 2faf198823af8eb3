"""Earlier versions give a player nothing that the referee has taken back or never shown."""

import pytest

from campaigns.journal.selectors.pages import page_facts
from campaigns.journal.selectors.versions import versions
from rules.refusal import NotFound, Refusal
from tests.campaigns.journal.test_secrets import MARKER, leaks
from tests.campaigns.journal.writing import write

OPEN, SECRET = "The miller is kind.", f"The miller is {MARKER}."


@pytest.mark.parametrize(
    "saves",
    [
        [{"text": OPEN, "secret": SECRET}],
        [{"text": OPEN}, {"secret": f"In truth, {MARKER}"}],
        [{"text": OPEN}],
        [{"text": f"{OPEN} He has a cat."}, {"text": OPEN}, {"text": OPEN, "name": "Ruin"}],
        [{"readers": "referee"}, {"text": OPEN}, {"readers": "table"}],
    ],
)
def test_what_the_referee_takes_out_of_a_page_leaves_its_versions(cast, saves):
    page = write(cast.referee, "Mill", f"{OPEN} {SECRET}")
    cast.player.do("edit_page", page=page, text=f"{OPEN} {SECRET} He has a cat.")
    for save in saves:
        cast.referee.do("edit_page", page=page, **save)
    cast.player.do("edit_page", page=page, text="Gone")

    assert leaks(cast.player, [page]) == []
    cast.player.do("restore_version", page=page, number=1)
    assert page_facts(cast.player.viewer, page).text == OPEN
    first = cast.referee.page(f"/journal/{page}/versions/1")
    assert MARKER in first
    assert "shows them its words again" in first


def test_so_does_a_sentence_whose_words_are_all_used_again(cast):
    page = write(cast.referee, "Mill", "Aldo is the traitor.")
    cast.referee.do("edit_page", page=page, text="Aldo is the baker. The traitor is unknown.")
    assert len(versions(cast.player.viewer, page)) == 1
    assert [line.referee_only for line in versions(cast.referee.viewer, page)] == [False, True]


def test_players_keep_the_versions_that_the_referee_only_added_to(cast):
    page = write(cast.player, "Mill", "Damp and dark")
    cast.other.do("edit_page", page=page, text="Damp. Old.")
    cast.referee.do("edit_page", page=page, name="Ruin", text="Old. Haunted!\n\n**Damp**.")
    assert len(versions(cast.player.viewer, page)) == 3


def test_an_undone_text_is_not_kept_by_a_later_renaming(cast):
    page = write(cast.referee, "Mill", OPEN)
    slip = cast.referee.do("edit_page", page=page, text=f"{OPEN} {SECRET}")
    cast.referee.do("edit_page", page=page, name="Ruin")
    cast.referee.do("undo", entry=slip["entry"])
    cast.player.do("edit_page", page=page, text="Gone")
    assert leaks(cast.player, [page]) == []


def test_a_version_for_referees_only_is_marked_and_restored_for_them_only(cast):
    page = write(cast.referee, MARKER, SECRET, readers="referee")
    cast.referee.do("edit_page", page=page, name="Mill", text=OPEN, readers="table")

    assert "Restore it for referees only" in cast.referee.page(f"/journal/{page}/versions/1")
    restored = cast.referee.do("restore_version", page=page, number=1)

    facts = page_facts(cast.referee.viewer, page)
    assert (facts.text, facts.readers) == (SECRET, "referee")
    assert leaks(cast.player, [page]) == []
    cast.referee.do("undo", entry=restored["entry"])
    assert page_facts(cast.player.viewer, page).text == OPEN


def test_a_version_that_was_then_shown_is_restored_for_the_table(cast):
    page = write(cast.referee, "Mill", OPEN, readers="referee")
    cast.referee.do("edit_page", page=page, readers="table")
    cast.player.do("edit_page", page=page, text="Gone")
    cast.referee.do("restore_version", page=page, number=1)
    assert page_facts(cast.player.viewer, page).text == OPEN


def test_no_undo_puts_a_secret_text_on_an_open_page(cast):
    referee = cast.referee
    page = write(referee, "Mill", SECRET, readers="referee")
    cleaned = referee.do("edit_page", page=page, text=OPEN)
    referee.do("edit_page", page=page, readers="table")
    with pytest.raises(Refusal, match="would show the table"):
        referee.do("undo", entry=cleaned["entry"])

    hidden = referee.do("edit_page", page=page, readers="referee")
    written = referee.do("edit_page", page=page, text=SECRET)
    with pytest.raises(Refusal, match="would show the table"):
        referee.do("undo", entry=hidden["entry"])

    unwritten = referee.do("undo", entry=written["entry"])
    referee.do("undo", entry=hidden["entry"])
    with pytest.raises(Refusal, match="would show the table"):
        referee.do("undo", entry=unwritten["entry"])
    assert page_facts(cast.player.viewer, page).text == OPEN


def test_a_player_undoes_nothing_on_a_page_that_the_referee_has_hidden(cast):
    page = write(cast.referee, "Mill", "First")
    edit = cast.player.do("edit_page", page=page, text="Second")
    cast.referee.do("edit_page", page=page, readers="referee")

    with pytest.raises(Refusal, match="Ask the referee"):
        cast.player.do("undo", entry=edit["entry"])
    with pytest.raises(NotFound):
        cast.player.do("restore_version", page=page, number=1)
    assert page_facts(cast.referee.viewer, page).text == "Second"
