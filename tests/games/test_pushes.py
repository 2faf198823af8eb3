"""A push skips whatever should not have changed, and must leave a screen as a reload would."""

from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from campaigns.engine import execution
from campaigns.engine.move_notifications import Played, from_topic
from campaigns.live.updates import Subscription, updates
from campaigns.play.panels import SheetPage, TablePage
from tests.faults.documents import Document
from tests.games.replay import Replay, busiest


class Screen:
    def __init__(self, person, of=""):
        self.person, self.path = person, f"/characters/{of}" if of else ""
        member, where = (
            person.member,
            {"path": person.root + self.path, "origin": "http://testserver"},
        )
        page = SheetPage(of, **where) if of else TablePage(**where)
        self.watch = Subscription(member.campaign_id, member.id, member.account_id, page)
        self.seen, self.document = None, self.reload()

    def reload(self):
        return Document(self.person.page(self.path))

    def follow(self, heard):
        """A look at everything must then find nothing that the push passed over."""
        news = [from_topic(topic)[1] for topic in heard]
        played = None if None in news else reduce(Played.then, news, Played())
        (pushed,) = self.updates(self.seen and replace(self.seen, played=played))
        again, afresh = self.updates(pushed.client, None)
        assert (again.panels, again.client) == ([], afresh.client)
        self.seen = pushed.client
        self.document.take(vars(pushed))

    def updates(self, *seen):
        asks = [(self.watch, one) for one in seen]
        return map(updates(self.watch.campaign, asks).get, asks)

    def assert_as_reloaded(self):
        fresh = self.reload()
        length = len(fresh.entries())
        assert self.document.outline(length) == fresh.outline(length)


def test_pushes_leave_each_screen_as_a_reload_would(db, game, walk, monkeypatch):
    replay, last, heard = Replay(game, monkeypatch), busiest(walk), []
    cast = replay.cast
    monkeypatch.setattr(execution, "notify", heard.append)
    screens, hero = [Screen(cast.referee)], last.table.party[0].id

    for moment in last.path:
        heard.clear()
        replay.send(moment.press)
        if hero in moment.table.creatures and len(screens) == 1:
            card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
            cast.referee.do("give_card", card=card, character=hero)
            reader = cast.player if hero in moment.plays else cast.referee
            screens.append(Screen(reader, hero))
        for screen in screens:
            screen.follow(heard)

    assert len(screens) == 2
    for screen in screens:
        screen.assert_as_reloaded()


@pytest.mark.parametrize("seed", range(3))
def test_wounds_reach_every_screen_of_a_fight(cast, monkeypatch, seed):
    referee, heard, generator = cast.referee, [], Random(seed)
    heroes = {one: one.create("Wren", faces=[6, 3, 3, 3]) for one in (cast.player, cast.other)}
    for hero in heroes.values():
        referee.do("add_armor", character=hero, name="Mail", dice=3, pips=2)
    referee.do("add_foes", monster="drowned", count=2)
    referee.do("start_fight")
    everyone = list(referee.viewer.table.creatures)
    screens = [Screen(one, hero) for one, hero in heroes.items()]
    screens += [Screen(referee), Screen(cast.player)]
    monkeypatch.setattr(execution, "notify", heard.append)

    for _ in range(6):
        for screen in screens:
            screen.follow(heard)
        heard.clear()
        standing = [key for key in everyone if referee.viewer.table.creatures[key].in_play]
        for target in generator.sample(standing, generator.randint(1, 2)):
            kind = generator.choice(["attack", "direct"])
            referee.do("damage", character=target, amount=generator.randint(1, 3), kind=kind)

    for screen in screens:
        screen.follow(heard)
        screen.assert_as_reloaded()


def test_a_card_follows_the_sheet_of_its_holder(cast, monkeypatch):
    hero, heard = cast.player.create("Wren", faces=[3, 3, 3, 3]), []
    card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
    cast.referee.do("give_card", card=card, character=hero)
    screen = Screen(cast.player, hero)
    screen.follow(heard)
    odds_of_studying_it = screen.document.find("cards").text()
    monkeypatch.setattr(execution, "notify", heard.append)

    cast.referee.do("raise_trait", character=hero, trait="brains")
    screen.follow(heard)

    assert [from_topic(topic)[1].creatures for topic in heard] == [{hero}]
    assert screen.document.find("cards").text() != odds_of_studying_it
