import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from campaigns.accounts import tokens
from campaigns.accounts.views import account
from campaigns.models import Account, Token
from tests.campaigns.api.scripts import refusal
from tests.processes import kiwf
from tests.server import environment

PAGE = "/account/tokens"


def games(secret):
    return Client().get("/api/v1/games", headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_works_until_revoked(cast):
    browser = cast.player.client
    assert PAGE in browser.get("/account").text
    made = browser.post(PAGE, {"name": "<b>Bot"})
    secret = re.search(r"kiwf_[0-9a-f]{40}", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert secret[5:] not in str(Token.objects.values().get())

    listed = browser.get(PAGE).text
    assert secret not in listed
    assert "&lt;b&gt;Bot" in listed
    assert "never used" in listed
    assert games(secret).status_code == 200
    assert "last used just now" in browser.get(PAGE).text

    browser.post(f"{PAGE}/{Token.objects.get().id}/revoke")
    assert "revoked" in refusal(games(secret), 401)


def test_a_later_use_is_noted(player):
    Token.objects.update(used_at=timezone.now() - timedelta(days=3))
    player.read("/games")
    assert timezone.now() - Token.objects.get().used_at < timedelta(days=1)


def test_tokens_are_their_owners_alone(cast, player):
    token = Token.objects.get()
    assert token.id not in cast.referee.client.get(PAGE).text
    cast.referee.client.post(f"{PAGE}/{token.id}/revoke")
    assert games(player.token).status_code == 200
    refusal(games(token.digest), 401)
    # A token opens no page, so it cannot make more of its kind.
    assert player.client.get(PAGE).url.startswith("/sign-in")


def test_a_token_needs_a_name_and_room(cast, monkeypatch):
    monkeypatch.setattr(account, "MAX_TOKENS", 1)
    statuses = [cast.player.client.post(PAGE, {"name": n}).status_code for n in (" ", "A", "B")]
    assert statuses == [422, 200, 422]
    assert [token.name for token in Token.objects.all()] == ["A"]


def test_the_command_prints_only_a_token(transactional_db, tmp_path):
    def run(name):
        return kiwf("token", name, env=environment(tmp_path))

    printed = run("Ada").stdout
    assert re.fullmatch(r"kiwf_\w+\n", printed)
    assert tokens.account_for(printed.strip()) == Account.objects.get(handle="ada")
    refused = run(" ")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr == "Name cannot be empty.\n"
