"""Who becomes the owner, and who gets the first account, on a server whose sign-up is closed."""

import pytest
from django.test import Client

from campaigns.accounts import ownership, users
from campaigns.models import Account
from campaigns.web import network
from tests.factories import PASSWORD, AccountFactory

LAN = "192.168.1.20"
HOST = {"name": "Host", "password": PASSWORD}


@pytest.fixture(autouse=True)
def closed(db, settings, monkeypatch):
    settings.KIWF_SIGN_UP, settings.KIWF_HOSTS, settings.KIWF_PHONES = "closed", ["*"], "always"
    monkeypatch.setattr(network, "adapters", lambda: (network.Adapter("Wi-Fi", LAN),))


def browser(at="192.168.1.99", asking=LAN, **headers):
    return Client(REMOTE_ADDR=at, headers={"Host": f"{asking}:8000", **headers})


def referees():
    return [account.name for account in Account.objects.filter(may_referee=True)]


def test_the_printed_link_makes_one_account_and_then_no_more():
    path, host = ownership.claim_path(), browser()

    assert f'action="{path}"' in host.get(path).text
    assert "Open it as referee" in host.post(path, HOST, follow=True).text
    assert browser().post(path, HOST | {"name": "Eve"}).status_code == 403
    assert (referees(), ownership.claim_path()) == (["Host"], "")
    assert ownership.owner().name == "Host"


@pytest.mark.parametrize("path", ["/", "/sign-up", "/sign-up?key=", "/sign-up?key=guessé"])
def test_a_stranger_who_gets_there_first_gets_nothing(path):
    page = browser().post(path, HOST)

    assert (page.status_code, Account.objects.count()) == (403, 0)
    assert "key=" not in page.text


@pytest.mark.parametrize(
    ("how", "let_in"),
    [
        ({"at": "127.0.0.1", "asking": "127.0.0.1"}, True),
        ({"at": "127.0.0.1", "asking": "localhost"}, True),
        ({"at": LAN}, True),
        ({"asking": "127.0.0.1"}, False),
        ({"at": "127.0.0.1", "asking": "localhost.example.org"}, False),
        ({"at": "127.0.0.1", "asking": "127.0.0.1", "X-Forwarded-For": "192.0.2.1"}, False),
    ],
)
def test_the_laptops_own_browser_needs_no_link(how, let_in):
    browser(**how).post("/sign-up", HOST)
    browser(**how).post("/sign-up", HOST | {"name": "Second"})

    assert referees() == (["Host"] if let_in else [])
    # A tunnel that adds no header looks just the same.
    assert ownership.owner() is None


def test_where_a_proxy_may_stand_in_front_no_address_is_the_hosts(settings):
    settings.KIWF_PHONES = ""

    assert browser("127.0.0.1", "127.0.0.1").post("/sign-up", HOST).status_code == 403


def test_the_sample_campaigns_referee_is_not_the_first_account():
    AccountFactory(handle=users.DEMO, may_referee=True)

    assert browser().post(ownership.claim_path(), HOST).status_code == 302


def test_a_referee_from_before_it_closed_plays_on_and_becomes_the_owner_by_the_link(
    settings, request
):
    settings.KIWF_SIGN_UP = "open"
    cast = request.getfixturevalue("cast")
    settings.KIWF_SIGN_UP = "closed"

    cast.referee.do("start_session")
    assert "Invite players" in cast.referee.page("/people")
    path = ownership.claim_path()
    assert "Do you run this server" in cast.referee.client.get(path).text
    assert ownership.owner() is None
    cast.referee.client.post(path)
    cast.player.client.post(path)

    assert referees() == [cast.referee.account.name]
    assert ownership.owner() == cast.referee.account


def test_whoever_else_signed_up_while_it_was_open_keeps_no_right_to_open_campaigns(settings):
    settings.KIWF_SIGN_UP = "open"
    for name in ("Host", "Passer-by"):
        browser().post("/sign-up", HOST | {"name": name})

    assert (Account.objects.count(), referees()) == (2, ["Host"])
