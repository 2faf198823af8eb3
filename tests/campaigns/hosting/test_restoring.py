"""Restoring on a real server, while people play."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from zipfile import ZipFile

import httpx
import pytest

from campaigns.accounts import one_time_links, ownership, tokens
from campaigns.models import Entry
from tests.campaigns.hosting.laptop import running_laptop
from tests.cast import Person, make_cast


@pytest.fixture
def cast(transactional_db):
    cast = make_cast()
    ownership.make_owner(cast.referee.account)
    return cast


@pytest.fixture
def server(cast, tmp_path):
    with running_laptop(tmp_path) as laptop:
        yield laptop


@pytest.fixture
def owner(cast, server):
    options = {"follow_redirects": True, "trust_env": False, "timeout": 120}
    with httpx.Client(base_url=server.url, cookies=server.cookies(cast.referee), **options) as own:
        own.headers["X-CSRFToken"] = own.get("/server").cookies["kiwf_csrf"]
        yield own


def back_up(owner):
    """The address that restores it."""
    return re.search(r"/server/restore\?backup=[^\"]+", owner.post("/server/backups").text)[0]


def test_a_used_link_stays_used_and_a_later_browser_stays_signed_in(cast, server, owner):
    link = server.url + one_time_links.issue(account=cast.referee.account, from_shell=True)
    restore = back_up(owner)
    assert httpx.get(link, trust_env=False).status_code == 302
    later = server.cookies(Person(cast.player.account, cast.campaign))

    assert "Restored" in owner.post(restore).text

    assert httpx.get(link, trust_env=False).status_code == 404
    assert httpx.get(f"{server.url}/account", cookies=later, trust_env=False).status_code == 200


def test_every_tap_that_was_answered_is_in_the_database_or_the_copy(cast, server, owner, tmp_path):
    headers = {"Authorization": f"Bearer {tokens.issue(cast.player.account, name='Taps')}"}
    commands = f"{server.url}/api/v1/campaigns/{cast.campaign.id}/commands"
    restore, answered = back_up(owner), []

    with ThreadPoolExecutor() as pool, httpx.Client(headers=headers, trust_env=False) as player:
        restoring = pool.submit(owner.post, restore)
        for at in takewhile(lambda _: not restoring.done(), count()):
            sent = player.post(commands, json={"command": "note", "text": f"{at}"}, timeout=60)
            answered += [sent.json()["entry"]] if sent.is_success else []

    assert "Restored" in restoring.result().text
    (copy,) = tmp_path.glob("backups/*/before-restore-*.zip")
    with ZipFile(copy) as kept:
        known = kept.read("campaigns.entry.jsonl").decode() + str([*Entry.objects.values("id")])
    assert answered
    assert [entry for entry in answered if entry not in known] == []
