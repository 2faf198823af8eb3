"""Whatever is done, and whichever process does it, a push or a poll equals a reload."""

import io
import os
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest
from django.test import Client

from campaigns.archives.backups import backup
from campaigns.live.panels import PAGES
from campaigns.web import request_limits
from rules.refusal import Refusal
from tests.caches import Process, evict_some
from tests.campaigns.live.errands import ERRANDS
from tests.campaigns.live.walking import Walk
from tests.pushes import Screen, outdated_panels, push_to
from tests.server import Server

SEEDS = range(*map(int, os.environ.get("KIWF_SEEDS", "0:1").split(":")))
PRESSES = 40


def backed_up():
    file = io.BytesIO()
    backup.write_backup(file)
    return file


class Lost(Exception):
    pass


class TwoProcesses:
    """Each serves some of the pages, and gives some of the commands."""

    def __init__(self, walk):
        self.walk, self.random = walk, walk.random
        self.screens = {Process(): {}, Process(): {}}
        self.kinds_opened = set()
        # Twins of the pages, which only ever poll. A generator of their own picks them.
        self.polling, self._pollers = {}, Random(0)
        walk.send, walk.after_each = self.send, self.push

    @property
    def everyone(self):
        return [screen for screens in self.screens.values() for screen in screens.values()]

    def open_pages(self):
        for address in self.walk.addresses():
            person, path = address
            process = self.random.choice(list(self.screens))
            if not any(address in screens for screens in self.screens.values()):
                with process.running(), suppress(PermissionError):
                    screen = Screen(person.client if person else Client(), path)
                    self.screens[process][address] = screen
                    self.kinds_opened.add(screen.subscription.page.name)
                    if address not in self.polling:
                        self.polling[address] = Screen(person.client if person else Client(), path)

    def send(self, person, name, args):
        with self.random.choice(list(self.screens)).running():
            if self.random.random() < 0.15:
                # As late as it can fail: all has been written, read back and kept.
                with patch("campaigns.engine.lock.notify", side_effect=Lost), suppress(Lost):
                    return person.do(name, **args)
                self.push()
            return person.do(name, **args)

    def push(self):
        for process, screens in self.screens.items():
            with process.running():
                if self.random.random() < 0.1:
                    evict_some(self.random)
                for address, update in zip([*screens], push_to([*screens.values()]), strict=True):
                    if update.leave_for:
                        del screens[address]
        assert not outdated_panels(self.everyone), self.walk.history[-3:]
        if self.random.random() < 0.25:
            self._check_one()
        if self._pollers.random() < 0.25:
            self.poll(self._pollers.choice(list(self.polling)))

    def poll(self, address):
        screen = self.polling[address]
        with self._pollers.choice(list(self.screens)).running():
            response = screen.poll()
            if response.status_code == 404 or b'{"leave"' in response.content:
                del self.polling[address]
                return
            assert screen.poll().status_code == 204, screen.path
        screen.assert_as_reloaded()

    def _check_one(self):
        """Against a reload, and then by reloading it or reconnecting it to either process."""
        screens = self.random.choice(list(self.screens.values()))
        screen = screens.pop(address := self.random.choice(list(screens)))
        screen.assert_as_reloaded()
        process = self.random.choice(list(self.screens))
        with process.running():
            if self.random.random() < 0.3:
                screen.document = screen.load()
                screen.assert_as_reloaded()
            update = screen.connect()
        assert (update.panels, update.entries) == ([], []), screen.path
        self.screens[process][address] = screen


@pytest.mark.parametrize("seed", SEEDS)
def test_every_command_reaches_every_page(transactional_db, monkeypatch, seed):
    monkeypatch.setattr(request_limits, "BURST", 10**6)
    monkeypatch.setattr("sheets.ids.secrets", Random(seed))
    walk = Walk(seed)
    servers = TwoProcesses(walk)

    for errand in walk.random.sample(ERRANDS, len(ERRANDS)):
        servers.open_pages()
        errand(walk)
    saved = backed_up()
    for count in range(PRESSES):
        if count % 10 == 0:
            servers.open_pages()
        if count == PRESSES // 2:
            backup.Backup(saved).load(replace=True)
            for person in walk.people:
                person.client.force_login(person.account)
            # Unheard of, until the log has grown past where the screens had got to.
            for _ in range(PRESSES // 2 + 1):
                walk.cast.player.do("note", text="Again")
            servers.push()
        walk.press_something([screen.subscription for screen in servers.everyone])

    for screen in servers.everyone:
        screen.assert_as_reloaded()
    for address in list(servers.polling):
        servers.poll(address)
    assert not walk.never_given
    assert servers.kinds_opened == {page.name for page in PAGES}


@pytest.mark.postgresql
def test_two_servers_follow_each_other_through_a_restore_and_a_restart(server, device, tmp_path):
    walk, second = Walk(0), Server(tmp_path)
    cast = walk.cast
    paths = ("", f"/characters/{cast.wren}", "/pack", "/party")
    scouts = [Screen(one.client, one.root + path) for one in walk.people[:2] for path in paths]
    second.start()
    try:
        devices = {one: [device(one), device(one, second)] for one in walk.people}
        pages = [walk.random.choice(devices[cast.player]).open(path) for path in paths[:3]]
        pages += [one.open() for one in devices[cast.referee]]
        saved = backed_up()

        def send(person, name, args):
            if walk.random.choice(devices[person]).tap(name, **args) >= 400:
                raise Refusal(name)

        walk.send = send
        for upset in (None, "restore", "restart"):
            if upset == "restore":
                backup.Backup(saved).load(replace=True)
            elif upset == "restart":
                second.stop()
                cast.referee.do("add_gold", character=cast.wren, amount=1)
                second.start()
            for _ in range(10):
                walk.press_something([scout.subscription for scout in scouts])
            for page in pages:
                page.equals_a_reload()
    finally:
        second.stop()
    assert "Traceback" not in second.output(), second.output()
