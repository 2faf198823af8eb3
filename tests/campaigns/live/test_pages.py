"""What holds for every page of a campaign."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from campaigns.cards.panels import DeckPage
from campaigns.cards.selectors.cards import cards_held_by
from campaigns.engine.catalogue import commands_of
from campaigns.live.destinations import Destination
from campaigns.live.panels import DestinationPage
from campaigns.models import Campaign, Entry
from campaigns.play.panels import LogPage, TablePage
from rules.games import all_games
from rules.moves import Who
from rules.refusal import Forbidden
from tests.caches import forget_everything
from tests.cast import Person, make_cast
from tests.pushes import sheet_page, whole_pages
from tests.routes import campaign_paths

MARKER = "zxqvbnm"


def everything_for(person, **values):
    """All that a person can fetch or be pushed, by where it came from."""
    got = {path: person.get(path).text for path in campaign_paths(**values)}
    member = person.member
    pages = [TablePage(), LogPage(), DeckPage()]
    pages += [DestinationPage(at=destination) for destination in Destination]
    pages += [sheet_page(member, character) for character in values["character"]]
    return got | {page: sent.message() for page, sent in whole_pages(member, pages).items()}


@pytest.mark.parametrize("game", all_games())
def test_a_player_can_give_none_of_the_referees_commands(db, game):
    cast = make_cast(game)

    for command in commands_of(game).values():
        if command.who is Who.REFEREE:
            with pytest.raises(Forbidden):
                cast.player.do(command.name)


def test_a_word_in_every_secret_field_reaches_no_player(cast):
    cast.referee.do("start_session")
    hero, friend = cast.player.create("Brannoc"), cast.other.create("Wren")
    card = cast.referee.do("create_card", kind="item", name="Ring", secret=MARKER)["card"]
    cast.referee.do("give_card", card=card, character=hero)
    edit = cast.referee.do("edit_card", card=card, secret=f"{MARKER} again")["entry"]
    cast.referee.do("undo", entry=edit)
    undealt = cast.referee.do("create_card", kind="ritual", name=MARKER, text=MARKER)["card"]
    cast.referee.do("discard_card", card=undealt)
    cast.referee.do("create_card", kind="ritual", name=MARKER, text=MARKER)
    cast.referee.do("undo", entry=cast.referee.do("note", text=MARKER, secret=True)["entry"])
    cast.referee.do("note", text=MARKER, to=cast.other.member.id)
    cast.referee.do("roll", expression=f"d6 # {MARKER}", audience="secret")
    cast.other.do("write_notes", character=friend, text=MARKER)
    cast.other.do("save_roll", expression=f"d6 # {MARKER}")
    (ogre,) = cast.referee.do("improvise_foes", name="Ogre", note=MARKER)["foes"]
    cast.referee.do("start_fight")
    cast.referee.do("write_fight_notes", text=MARKER)
    cast.referee.do("call_contest", characters=[hero], stranger=MARKER, trait="body", secret=True)
    page = cast.referee.do("write_page", name="Mill", secret=MARKER)["page"]
    cast.referee.do("pin_page", page=page)
    values = {"character": [hero, friend, ogre], "number": [1]}

    assert MARKER in str(everything_for(cast.referee, **values))
    got = everything_for(cast.player, **values)
    assert [place for place, text in got.items() if MARKER in str(text)] == []


@pytest.mark.parametrize(
    "name", ["Salt & Ash / #2?", "=1+1", "<b>", "🔥🐉", "火で殺せ", '"><!--fields-->']
)
def test_any_name_stays_that_text(db, name):
    cast = make_cast(name=name)
    hero = cast.player.create(name)
    card = cast.referee.do("create_card", kind="item", name=name, text=name)["card"]
    cast.referee.do("give_card", card=card, character=hero)

    table, sheet = cast.referee.page(), cast.player.page(f"/characters/{hero}")

    assert f">{escape(name)}</h1>" in table
    assert f"<title>{escape(name)} ·" in sheet
    assert f"<h3>{escape(name)}</h3>" in sheet
    assert cast.player.facts(hero).name == name

    exported = cast.referee.client.post(f"{cast.referee.root}/keeping/export", {"as": "archive"})
    archive = SimpleUploadedFile("campaign.zip", exported.getvalue())
    arrived = cast.outsider.client.post("/import", {"archive": archive})
    copy = Person(cast.outsider.account, Campaign.objects.get(id=arrived.url.split("/")[2]))
    [(twin, creature)] = copy.viewer.table.creatures.items()
    [held] = cards_held_by(copy.viewer, twin)
    assert {copy.campaign.name, creature.name, held.name} == {name}


def test_queries_do_not_grow_with_the_campaign(cast):
    def grow():
        hero = cast.player.create("Another")
        cast.player.do("add_goal", character=hero, text="A goal")
        card = cast.referee.do("create_card", kind="item", name="A card")["card"]
        cast.referee.do("give_card", card=card, character=hero)
        cast.referee.do("start_session")
        cast.referee.do("end_session")
        return hero

    def queries():
        forget_everything()
        with CaptureQueriesContext(connection) as captured:
            cast.referee.page()
            cast.player.page(f"/characters/{first}")
            cast.player.tap("add_gold", character=first, amount=1)
        return len(captured)

    first = grow()
    queries()
    few = queries()
    for _ in range(8):
        grow()

    assert Entry.objects.count() > 50
    assert queries() == few


def test_pages_carry_a_strict_policy_and_are_never_cached(cast):
    response = cast.player.get()

    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "no-store" in response["Cache-Control"]
