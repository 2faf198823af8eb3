"""`kiwf login`, `token` and `allow`, and the ways in that `kiwf serve` prints."""

import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from django.test import Client

from campaigns.accounts.commands.membership import join, open_campaign
from campaigns.accounts.users import make_guest
from campaigns.models import Account
from kiwf_site.cli import kiwf
from kiwf_site.commands import accounts
from rules.refusal import Refusal
from tests.cast import Person
from tests.server import environment

# `kiwf serve` with no socket. In place of serving, it prints who may sign up.
_UNSERVED = """
import sys
from campaigns.web import network
from kiwf_site.commands import serve
def run(*where):
    from campaigns.accounts.sign_up_policy import policy
    print("Sign-up is", policy())
serve._refuse_if_taken = lambda *where: None
network.adapters = lambda: (network.Adapter("Wi-Fi", "192.168.1.20"),)
serve._run = run
serve.serve(sys.argv[1:])
"""


@pytest.fixture
def shell(db, monkeypatch):
    monkeypatch.setattr(accounts, "start_django", lambda: None)
    return lambda *args: CliRunner().invoke(kiwf, args, catch_exceptions=False)


def guest(cast, name, character):
    person = Person(make_guest(name), cast.campaign)
    join(cast.campaign, person.account, name=name)
    person.create(character)
    return person


def opened_by(done):
    browser = Client()
    browser.get(re.fullmatch(r"http://[^/]+(/enter/\w+)\n", done.stdout)[1])
    return browser.session["_auth_user_id"]


def test_a_guests_name_leads_to_the_guest_and_says_so(shell, cast):
    mira = guest(cast, "Mira", "Wren")
    before = Account.objects.count()

    done = shell("login", "MIRA")
    shell("token", "Mira")
    shell("allow", "Mira")

    assert opened_by(done) == mira.account.id
    assert "Mira, who plays Wren in The Salt Road" in done.stderr
    assert (Account.objects.count(), mira.account.tokens.count()) == (before, 1)
    assert Account.objects.get(may_referee=True) == mira.account


def test_a_name_at_a_table_counts_too(shell, cast):
    assert opened_by(shell("login", "Sam")) == cast.player.account.id


def test_namesakes_are_listed_and_one_is_picked_by_id(shell, cast):
    first, second = guest(cast, "Mira", "Wren"), guest(cast, "Mira", "Oak")

    with pytest.raises(Refusal, match=f"{first.account.id}.*Wren.*{second.account.id}.*Oak"):
        shell("login", "Mira")

    assert opened_by(shell("login", second.account.id)) == second.account.id


def test_a_second_account_of_a_name_is_made_on_purpose_and_points_to_the_first(shell, cast):
    mira = guest(cast, "Mira", "Wren")

    made = opened_by(shell("login", "--new", "Mira"))
    again = shell("login", "Mira")

    assert opened_by(again) == made != mira.account.id
    assert mira.account.id in again.stderr
    with pytest.raises(Refusal, match="already signs in as Mira"):
        shell("login", "--new", "Mira")


def test_nobody_is_allowed_by_a_name_that_nobody_has(shell):
    with pytest.raises(Refusal, match="Nobody here goes by Ada"):
        shell("allow", "Ada")


def test_whoever_may_open_campaigns_is_listed(shell, cast):
    shell("login", "Ada")
    shell("allow", "Sam")
    shell("allow", "--no-longer", "Sam")

    assert re.fullmatch(r"\w+ is Ada, who is at no table\n", shell("allow").stdout)


def test_only_the_owner_flag_makes_an_owner_and_there_is_one(shell):
    shell("login", "Ada")
    with pytest.raises(Refusal, match="no owner yet"):
        shell("login", "--owner")

    shell("login", "--owner", "Ada")
    ida = opened_by(shell("login", "--owner", "Ida"))

    assert opened_by(shell("login", "--owner")) == Account.objects.get(is_owner=True).id == ida


def started(folder, *flags, **more):
    command = [sys.executable, "-c", _UNSERVED, *flags]
    return subprocess.check_output(command, env=environment(folder) | more, text=True)


@pytest.mark.parametrize(
    ("flags", "more", "sign_up"),
    [
        ((), {}, "open"),
        (("--lan",), {}, "closed"),
        (("--host", "0.0.0.0"), {}, "closed"),
        ((), {"KIWF_URL": "http://table.example"}, "closed"),
        (("--lan",), {"KIWF_SIGN_UP": "open"}, "open"),
    ],
)
def test_sign_up_closes_once_others_can_reach_the_server(
    transactional_db, tmp_path, flags, more, sign_up
):
    said = started(tmp_path, *flags, **more)

    assert f"Sign-up is {sign_up}\n" in said
    assert "/sign-up?key=" in said


def test_a_referee_with_no_password_is_given_a_link_when_the_laptop_moves(
    transactional_db, tmp_path
):
    referee = open_campaign(make_guest("Ida"), name="The Salt Road", game="kiwf").account

    moved, stayed = (started(tmp_path, "--lan", "--port", "8123") for _ in range(2))

    browser = Client()
    browser.get(re.search(r"Ida: +http://192.168.1.20:8123(/enter/\w+)", moved)[1])
    assert browser.session["_auth_user_id"] == referee.id
    assert "/enter/" not in stayed
