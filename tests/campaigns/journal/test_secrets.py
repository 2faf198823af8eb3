import pytest

from campaigns.accounts.commands.membership import take_over
from campaigns.journal.panels import ReadingPage
from campaigns.live.panels import StoryPage
from campaigns.models import Change, Entry, GameSession
from rules.refusal import NotFound
from tests.campaigns.api.scripts import Script
from tests.campaigns.journal.writing import view, write
from tests.pushes import whole_pages
from tests.routes import campaign_paths

MARKER = "zxqvbnm"


def everything_for(person, pages):
    """All that the journal, the log and search will give a person, by where it came from."""
    paths = campaign_paths(page=pages, thing=pages, number=[1, 2, 3])
    paths = [path for path in paths if path.startswith(("/journal", "/log"))]
    paths += [f"{path}?q={q}" for path in ("/search", "/journal/suggestions") for q in ("zx", "a")]
    got = {path: person.get(path).text for path in paths}
    script = Script(person)
    got |= {path: script.get(path).text for path in ("journal", *(f"journal/{p}" for p in pages))}
    got |= {q: script.get("search", q=q).text for q in ("zx", "a", "mill")}
    member = person.member
    live = [StoryPage(at="story"), *(ReadingPage(page) for page in pages)]
    return got | {page: sent.message() for page, sent in whole_pages(member, live).items()}


def leaks(person, pages):
    return [place for place, got in everything_for(person, pages).items() if MARKER in str(got)]


def test_a_word_in_every_secret_field_reaches_no_player(cast):
    referee = cast.referee
    hidden = write(referee, MARKER, f"{MARKER} [[Mill]]", kind="quest", readers="referee")
    referee.do("mark_quest", page=hidden, progress="done")
    mill = write(referee, "Mill", f"A [[{MARKER}|miller]] lives here.", secret=MARKER)
    referee.do("undo", entry=referee.do("edit_page", page=mill, secret=f"{MARKER} 2")["entry"])
    shown = write(referee, f"{MARKER} once", f"A {MARKER}", readers="referee")
    referee.do("edit_page", page=shown, name="Abbey", text="A ruin", readers="table")
    removed = write(referee, f"{MARKER} gone", readers="referee")
    referee.do("remove_page", page=removed)
    note = write(cast.other, f"{MARKER} note", f"A {MARKER} [[Mill]]", readers="me")
    referee.do("create_card", kind="item", name=f"A {MARKER}")
    referee.do("start_session")
    GameSession.objects.update(recap=f"A {MARKER} at the [[Mill]]")
    pages = [hidden, mill, shown, removed, note]

    assert len(leaks(referee, pages)) > 20
    assert leaks(cast.player, pages) == []
    assert view(cast.player, mill).backlinks == ()
    assert Script(cast.player).read("search", q=MARKER) == []


def test_a_hidden_page_answers_as_one_that_does_not_exist(cast):
    hidden = write(cast.referee, "Lich", kind="quest", readers="referee")
    for path in campaign_paths(page=["{0}"], thing=["{0}"], number=[1]):
        if "{0}" in path and path.startswith("/journal"):
            real, unreal = (cast.player.get(path.format(key)) for key in (hidden, "nosuchpage00"))
            assert (real.status_code, real.text) == (unreal.status_code, unreal.text)
    for command in ("edit_page", "remove_page", "restore_page"):
        with pytest.raises(NotFound, match="no such page"):
            cast.player.do(command, page=hidden)


def test_a_private_note_leaves_no_trace_for_the_referee(cast):
    entries, changes = Entry.objects.count(), Change.objects.count()
    note = write(cast.player, MARKER, MARKER, readers="me")
    cast.player.do("edit_page", page=note, name=f"{MARKER} 2", text="Second")
    cast.player.do("restore_version", page=note, number=1)
    cast.player.do("remove_page", page=note)
    cast.player.do("restore_page", page=note)

    assert (Entry.objects.count(), Change.objects.count()) == (entries, changes)
    assert view(cast.player, note).html == f"<p>{MARKER}</p>\n"
    assert leaks(cast.referee, [note]) == []
    with pytest.raises(NotFound):
        cast.referee.do("edit_page", page=note, readers="table")


def test_reissuing_a_seat_does_not_hand_over_its_notes(cast):
    note = write(cast.player, MARKER, MARKER, readers="me")
    take_over(cast.player.member, cast.outsider.account)
    assert leaks(cast.outsider, [note]) == []

    take_over(cast.outsider.member, cast.player.account)
    assert view(cast.player, note).name == MARKER
