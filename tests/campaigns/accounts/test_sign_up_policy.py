"""A server whose host has closed sign-up."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.accounts import one_time_links, tokens, users
from campaigns.archives import export
from campaigns.models import Account, Campaign
from tests.factories import PASSWORD

CAMPAIGN = {"name": "Mine", "game": "kiwf"}


def opens(account):
    """Whether the API lets this account open a campaign."""
    bearer = {"Authorization": f"Bearer {tokens.issue(account, name='Test')}"}
    answer = Client().post("/api/v1/campaigns", CAMPAIGN, "application/json", headers=bearer)
    return {201: True, 403: False}[answer.status_code]


@pytest.mark.parametrize("setting", ["invited", "closed"])
def test_only_an_invite_or_a_seat_makes_an_account(cast, settings, setting):
    settings.KIWF_SIGN_UP = setting
    before = Account.objects.count()

    for path in ("/", "/sign-up", "/solo"):
        answer = Client().post(path, {"name": "Eve", "password": PASSWORD, "game": "kiwf"})
        assert answer.status_code == 403
        assert "Sign-up is closed" in answer.text
    for path in ("/", "/sign-in"):
        assert "/sign-up" not in Client().get(path).text
    assert Account.objects.count() == before

    assert Client().post(f"/join/{cast.campaign.invite}", {"name": "Ada"}).status_code == 302
    assert Client().post(one_time_links.issue(member=cast.player.member)).status_code == 302
    assert Account.objects.count() == before + 2
    assert opens(Account.objects.get(name="Ada")) == (setting == "invited")


def test_who_may_open_a_campaign_once_sign_up_is_closed(cast, settings):
    early, guest = Client(), Client()
    early.post("/sign-up", {"name": "Early", "password": PASSWORD})
    guest.post(f"/join/{cast.campaign.invite}", {"name": "Ada"})
    settings.KIWF_SIGN_UP = "closed"

    assert opens(Account.objects.get(name="Early"))
    assert opens(users.find_or_make("From the shell"))

    # Neither a password, nor being let back in after losing it, makes a referee of a guest.
    guest.post("/account", {"name": "Ada", "password": PASSWORD})
    assert not opens(users.find_or_make("Ada"))
    assert guest.post("/solo", {"game": "kiwf"}).status_code == 302
    assert not Campaign.objects.filter(
        members__account__name="Ada", members__founder=True, solo=False
    )

    assert "Open it as referee" in early.get("/").text
    assert "Open it as referee" not in guest.get("/").text

    archive = io.BytesIO()
    export.write_campaign(cast.referee.viewer, archive)

    def imports():
        return guest.post("/import", {"archive": SimpleUploadedFile("a.zip", archive.getvalue())})

    for answer in (guest.post("/", CAMPAIGN), imports()):
        assert answer.status_code == 403
        assert "needs its owner’s permission" in answer.text
    assert Campaign.objects.filter(name=cast.campaign.name).count() == 1

    assert opens(users.let_referee(users.find_or_make("ADA"), allowed=True))
    assert imports().status_code == 302
    assert not opens(users.let_referee(users.find_or_make("Ada"), allowed=False))
