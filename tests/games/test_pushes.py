"""A push skips whatever should not have changed, and must leave a screen as a reload would."""

from dataclasses import replace

from campaigns import database
from campaigns.gate.record import ONLY_PLAYED
from campaigns.live.panels import Page
from campaigns.live.updates import Watch, updates
from tests.faults.documents import Document
from tests.games.replaying import Replay, busiest


class Screen:
    def __init__(self, person, name, of=""):
        self.person, self.path = person, f"/characters/{of}" if of else ""
        member, page = person.member, Page(name, of, person.root + self.path, "http://testserver")
        self.watch = Watch(member.campaign_id, member.id, member.account_id, page)
        self.seen, self.document = None, self.reload()

    def reload(self):
        return Document(self.person.page(self.path))

    def follow(self, *, only_played):
        asks = [(self.watch, self.seen and replace(self.seen, only_played=only_played))]
        asks.append((self.watch, None))
        pushed, afresh = map(updates(self.watch.campaign, asks).get, asks)
        assert pushed.seen == afresh.seen
        self.seen = pushed.seen
        self.document.take(vars(pushed))


def test_pushes_leave_each_screen_as_a_reload_would(db, game, walk, monkeypatch):
    replay, last, heard = Replay(game, monkeypatch), busiest(walk), []
    cast = replay.cast
    monkeypatch.setattr(database, "announce", heard.append)
    screens, hero = [Screen(cast.referee, "table")], last.table.party[0].id

    for moment in last.path:
        heard.clear()
        replay.send(moment.press)
        if hero in moment.table.creatures and len(screens) == 1:
            card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
            cast.referee.do("give_card", card=card, character=hero)
            reader = cast.player if hero in moment.plays else cast.referee
            screens.append(Screen(reader, "sheet", hero))
        for screen in screens:
            screen.follow(only_played=all(topic.startswith(ONLY_PLAYED) for topic in heard))

    assert len(screens) == 2
    for screen in screens:
        fresh = screen.reload()
        length = len(fresh.entries())
        assert screen.document.outline(length) == fresh.outline(length)


def test_a_card_follows_the_sheet_of_its_holder(cast, monkeypatch):
    hero, heard = cast.player.create("Wren", faces=[3, 3, 3, 3]), []
    card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
    cast.referee.do("give_card", card=card, character=hero)
    screen = Screen(cast.player, "sheet", hero)
    screen.follow(only_played=False)
    odds_of_studying_it = screen.document.find("cards").text()
    monkeypatch.setattr(database, "announce", heard.append)

    cast.referee.do("raise_trait", character=hero, trait="brains")
    screen.follow(only_played=True)

    assert heard == [ONLY_PLAYED + cast.campaign.id]
    assert screen.document.find("cards").text() != odds_of_studying_it
