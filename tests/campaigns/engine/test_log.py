import pytest

from campaigns.engine.selectors.log import last_result, log_page
from campaigns.engine.selectors.newest import newest_page
from campaigns.models import Change
from rules.refusal import Forbidden, Refusal


def test_an_evening_is_filed_under_its_session_and_read_from_the_top(cast):
    cast.player.do("note", text="Before")
    first = cast.referee.do("start_session")["session"]
    cast.player.do("note", text="The bell tolls")
    cast.referee.do("end_session")
    cast.referee.do("start_session")
    cast.player.do("note", text="A week later")
    cast.referee.do("name_session", session=first, title="The Belfry")

    page = cast.other.page("/sessions/1")

    places = [page.index(text) for text in ("1 begins", "The bell tolls", "1 ends")]
    assert places == sorted(places)
    assert "Session 1: The Belfry" in page
    assert "Before" not in page
    assert "A week later" not in page
    assert cast.other.get("/sessions/3").status_code == 404


def test_a_session_starts_and_ends_once_and_only_by_the_referee(cast):
    with pytest.raises(Forbidden):
        cast.player.do("start_session")
    with pytest.raises(Refusal, match="No session"):
        cast.referee.do("end_session")
    cast.referee.do("start_session")
    with pytest.raises(Refusal, match="already under way"):
        cast.referee.do("start_session")


def test_paging_back_while_rolls_arrive_gives_each_entry_once(cast):
    written = [cast.player.do("note", text=f"Note {n}")["entry"] for n in range(25)]
    seen, past = [], None

    while True:
        page = log_page(cast.other.viewer, past=past, size=7)
        seen += [entry.id for entry in page.entries if entry.command == "note"]
        cast.player.do("roll", expression="d6")
        if (past := page.more) is None:
            break

    assert seen == written[::-1]


def test_a_characters_history_goes_back_to_its_making_or_to_the_start(cast):
    wren = cast.player.create("Wren")
    cast.player.do("check", character=wren, trait="body")
    cast.other.create("Oak")
    cast.player.do("add_gold", character=wren, amount=3)

    def history():
        return [entry.command for entry in log_page(cast.player.viewer, character=wren).entries]

    assert history() == ["add_gold", "check", "create_character"]
    # As for one that came in a character's archive.
    Change.objects.filter(row=wren, entry__command="create_character").delete()
    assert history() == ["add_gold", "check", "create_character"]


def test_the_referee_moves_the_clock(cast):
    cast.referee.do("pass_time", amount=1, unit="month")
    cast.referee.do("pass_time", amount=1050)

    assert cast.player.log()[-1] == (
        "The clock moves on 17 hours and 30 minutes, to month 2, day 2, 01:30."
    )
    assert "Month 2, day 2, 01:30" in cast.player.page()
    with pytest.raises(Refusal, match="before the campaign"):
        cast.referee.do("pass_time", amount=-2, unit="month")


def test_a_fights_opening_dice_leave_the_dock_and_a_blow_stays(cast):
    wren, do = cast.player.create("Wren"), cast.referee.do
    (ogre,) = do("improvise_foes", name="Ogre")["foes"]

    def docked():
        entry = last_result(newest_page(cast.player.viewer), wren)
        return entry and entry.id

    assert do("start_fight")["entry"] == docked()
    do("note", text="It is slow.", audience="secret")
    assert docked() is not None
    do("pass_turn", to=ogre)
    assert docked() is None
    blow = do("attack", character=ogre, target=wren, faces=[6, 6, 5, 1])["entry"]
    do("note", text="It roars.")
    assert docked() == blow
