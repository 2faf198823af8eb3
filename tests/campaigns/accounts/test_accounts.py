import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.accounts import one_time_links
from campaigns.models import Account, Attempt, Member, OneTimeLink
from tests.factories import PASSWORD, AccountFactory

pytestmark = pytest.mark.django_db


def link_in(response):
    return re.search(r'value="http://testserver(/enter/\w+)"', response.text)[1]


def signed_in_as(client):
    return client.session.get("_auth_user_id")


def test_a_referee_signs_up_with_a_name_and_password_and_opens_a_campaign(client):
    client.post("/sign-up", {"name": "Éowyn Ash", "password": PASSWORD})
    page = client.post("/", {"name": "The Salt Road", "game": "kiwf"}, follow=True)

    assert "Invite players" in page.text
    assert Member.objects.get().founder
    again = Client()
    again.post("/sign-in", {"name": " ÉOWYN  ash ", "password": PASSWORD})
    assert signed_in_as(again) == signed_in_as(client)


@pytest.mark.parametrize(
    ("name", "password", "sentence"),
    [
        ("SAM", PASSWORD, "That name is taken"),
        ("Noor", "short", "too short"),
        ("Noor", "password1", "too common"),
        ("", PASSWORD, "Name cannot be empty"),
        ("n" * 81, PASSWORD, "at most 80"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(client, name, password, sentence):
    AccountFactory(name="Sam")

    page = client.post("/sign-up", {"name": name, "password": password})

    assert (page.status_code, Account.objects.count()) == (422, 1)
    assert sentence in page.text
    assert not name or f'value="{name}"' in page.text


def test_guessing_a_password_is_stopped_but_its_owner_elsewhere_is_not(client):
    AccountFactory(name="Sam")
    guess, right = {"name": "sam", "password": "guess"}, {"name": "Sam", "password": PASSWORD}

    assert [client.post("/sign-in", guess).status_code for _ in range(9)] == [422] * 8 + [429]
    assert client.post("/sign-in", right).status_code == 429
    assert Client(REMOTE_ADDR="127.0.0.2").post("/sign-in", right).status_code == 302

    Attempt.objects.update(made_at=timezone.now() - timedelta(minutes=16))
    assert client.post("/sign-in", right).status_code == 302


def test_guessing_invites_is_stopped_and_using_a_real_one_is_not(client, cast):
    real = f"/join/{cast.campaign.invite}"
    assert {client.get(real).status_code for _ in range(25)} == {200}
    assert [client.get(f"/join/guess{n}").status_code for n in range(21)] == [404] * 20 + [429]
    assert client.get(real).status_code == 429


@pytest.mark.parametrize("onward", ["//elsewhere.test/", "https://elsewhere.test", "home"])
def test_signing_in_leads_only_to_this_site(client, onward):
    AccountFactory(name="Sam")

    response = client.post(f"/sign-in?next={onward}", {"name": "Sam", "password": PASSWORD})

    assert response.url == "/"


def test_two_guests_may_both_be_sam(cast):
    new = {"name": "Sam", "new": ""}
    for _ in range(2):
        page = Client().post(f"/join/{cast.campaign.invite}", new, follow=True)
        assert "Who will you be?" in page.text

    assert cast.campaign.members.filter(name="Sam").count() == 3


def test_a_guest_sets_a_password_later_and_signs_in_to_their_sheet(client, cast):
    client.post(f"/join/{cast.campaign.invite}", {"name": "Ida"})
    made = client.post(f"{cast.player.root}/do", {"tap": "command=create_character&name=Wren"})
    client.post("/account", {"name": "Ida", "password": PASSWORD})

    page = Client().post("/sign-in", {"name": "ida", "password": PASSWORD}, follow=True)

    assert page.request["PATH_INFO"] == made.url
    assert client.get(made.url).status_code == 200


def test_a_device_link_survives_a_preview_and_works_once(cast):
    link = link_in(cast.player.client.post("/account/device"))
    preview, tablet, latecomer = Client(), Client(), Client()

    assert preview.get(link).status_code == 200
    tablet.post(link)

    assert (signed_in_as(preview), signed_in_as(tablet)) == (None, cast.player.account.id)
    assert latecomer.post(link).status_code == 404


def test_a_link_runs_out_and_is_not_stored(cast):
    link = one_time_links.issue(account=cast.player.account)
    assert link.rpartition("/")[2] not in str(list(OneTimeLink.objects.values()))

    OneTimeLink.objects.update(expires_at=timezone.now())

    assert Client().post(link).status_code == 404


def test_a_link_from_the_shell_signs_in_at_once_but_never_signs_anyone_out_unasked(cast):
    link = one_time_links.issue(account=cast.referee.account, from_shell=True)

    assert "will not be afterwards" in cast.player.client.get(link).text
    assert Client().get(link, follow=True).request["PATH_INFO"] == cast.referee.root


NEW_PASSWORD = {"name": "Sam", "password": "another quiet road"}


def signs_in_with(account, password):
    return Account.objects.get(id=account.id).check_password(password)


@pytest.mark.parametrize("given", [{}, {"current_password": "a guess"}])
def test_a_password_changes_only_with_the_old_one(cast, given):
    sam = cast.player

    assert sam.client.post("/account", NEW_PASSWORD | given).status_code == 422
    assert signs_in_with(sam.account, PASSWORD)

    sam.client.post("/account", NEW_PASSWORD | {"current_password": PASSWORD})
    assert signs_in_with(sam.account, "another quiet road")


def test_guessing_the_old_password_is_stopped(cast):
    for guess in [*["a guess"] * 8, PASSWORD]:
        page = cast.player.client.post("/account", NEW_PASSWORD | {"current_password": guess})

    assert "Too many tries" in page.text
    assert signs_in_with(cast.player.account, PASSWORD)


def test_only_a_link_from_the_shell_replaces_a_lost_password_and_only_once(cast):
    account, borrowed, own = cast.player.account, Client(), Client()
    borrowed.post(link_in(cast.player.client.post("/account/device")))
    own.get(one_time_links.issue(account=account, from_shell=True))

    assert borrowed.post("/account", NEW_PASSWORD).status_code == 422
    assert own.post("/account", NEW_PASSWORD).status_code == 302
    assert own.post("/account", NEW_PASSWORD | {"password": "a third road"}).status_code == 422
    assert signs_in_with(account, "another quiet road")


def test_a_new_password_voids_the_sign_in_links_made_before_it(cast):
    link = link_in(cast.player.client.post("/account/device"))

    cast.player.client.post("/account", NEW_PASSWORD | {"current_password": PASSWORD})

    assert Client().post(link).status_code == 404
