"""Every game, played through the form decoder, the engine, the database and the pages."""

import re
from collections import Counter

import pytest

from campaigns.play.panels import TablePage
from rules.refusal import Refusal
from tests.cast import make_cast
from tests.games.replay import Replay, busiest
from tests.pushes import Stream, outdated_panels, push_to, sheet_page
from tests.routes import campaign_paths


def test_a_name_is_enough_to_make_a_character(db, game):
    cast = make_cast(game.key)
    made = cast.player.facts(cast.player.create("Wren"))

    assert (made.name, made.status, made.player) == ("Wren", "alive", cast.player.member.id)
    with pytest.raises(Refusal, match="cannot be empty"):
        cast.player.create(" ")


def test_each_move_is_refused_to_others_then_stored_pushed_and_undone(db, game, walk, monkeypatch):
    replay, streams = Replay(game, monkeypatch), []

    def before(moment):
        replay.refusals(moment)
        party = moment.parent.table.party
        streams[:] = [
            Stream(member, page)
            for member in replay.members.values()
            for page in (TablePage(), *(sheet_page(member, one.id) for one in party[:2]))
        ]
        push_to(streams)

    def after(moment):
        updates = zip(streams, push_to(streams), strict=True)
        staying = [stream for stream, update in updates if not update.leave_for]
        assert not outdated_panels(staying), moment.press

    replay.each(walk.start, list(walk.reached.values()), before, after)


def test_every_page_renders_with_no_id_twice(db, game, walk, monkeypatch):
    replay, last = Replay(game, monkeypatch), busiest(walk)
    for moment in last.path:
        replay.send(moment.press)
    cast, characters = replay.cast, list(last.table.creatures)[:4]
    sheets = [f"/characters/{character}" for character in characters]
    heroes = [f"/characters/{c.id}" for c in last.table.party[:1]]
    theirs = ["", "/characters/new", *heroes]
    pages = {(cast.player, path): cast.player.page(path) for path in theirs}
    pages |= {(cast.referee, path): cast.referee.page(path) for path in ("", "/rules", *sheets)}
    cast.referee.do("start_session")
    for path in campaign_paths(character=characters[:1], number=[1], member=[cast.other.member.id]):
        if (cast.referee, path) not in pages:
            response = cast.referee.get(path)
            assert response.status_code < 500, path
            if response.status_code == 200 and "html" in response.get("Content-Type", ""):
                pages[cast.referee, path] = response.text

    for (_, path), html in pages.items():
        ids = Counter(re.findall(r'<[^<>]*\sid="([^"]*)"', html))
        assert [name for name, times in ids.items() if times > 1] == [], path
